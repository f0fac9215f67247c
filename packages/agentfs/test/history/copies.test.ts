import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { backends } from "@agentfs/test-servers";
import { AgentFS, AgentFSError } from "agentfs";
import { sqlite } from "agentfs/sqlite";
import { afterAll, expect, it } from "vitest";
import { observe, random, randomWrite } from "./model.js";

const scratch = mkdtempSync(join(tmpdir(), "agentfs-copies-"));
afterAll(() => rmSync(scratch, { recursive: true }));

async function fill(afs, writes) {
  const dice = random(5);
  const states = [{}];
  while (states.length <= writes) {
    const { run, after } = randomWrite(dice, states.at(-1));
    await afs.track("write", { n: states.length }, () => run(afs));
    states.push(after);
  }
  return states;
}

it.each(backends.filter(({ shared }) => shared))("a workspace goes from SQLite to $name and back", async (backend) => {
  const database = await backend.create();
  await using source = await AgentFS.open({ db: ":memory:" });
  const states = await fill(source, 30);
  const large = randomBytes(5 << 20);
  await source.fs.writeFile("/large", large);
  await source.transfer(database.url);
  const middle = await AgentFS.open({ db: database.url });
  const home = join(scratch, `${backend.name}.db`);
  await middle.transfer(home);
  await middle.close();
  await database.drop();

  await using back = await AgentFS.open({ db: home });
  for (const [revision, state] of states.entries())
    expect(await observe(await back.history.at(revision))).toEqual(state);
  expect(large.equals(await back.fs.readFile("/large"))).toBe(true);
  expect(await back.history.log()).toEqual(await source.history.log());
  expect(await back.tools.recent()).toEqual(await source.tools.recent());
  expect(await back.check()).toEqual({ ok: true, problems: [] });
});

it("a transfer that breaks off leaves no workspace, and the next clears what it left", async () => {
  await using source = await AgentFS.open({ db: ":memory:" });
  await source.fs.writeFile("/large", randomBytes(9 << 20));
  const db = sqlite(":memory:");
  let stored = false;
  const breaking = new Proxy(db, {
    get: (_, name) => (name in db && typeof db[name] === "function" ? (...args) => forward(name, args) : db[name]),
  });
  const chunks = { name: "fs_chunk", columns: { family: { type: "integer" } }, primaryKey: ["family"] };
  const count = async () => (await db.query(chunks, {}))[0]?.count ?? 0;
  let failures = 2;
  async function forward(name, args) {
    stored ||= name === "transaction" && (await count()) > 0;
    if (stored && name === "transaction" && failures-- > 0) throw new AgentFSError("EUNAVAILABLE", "gone");
    return db[name](...args);
  }
  await expect(source.transfer(breaking)).rejects.toMatchObject({ code: "EUNAVAILABLE" });
  await expect(AgentFS.open({ db, create: false })).rejects.toMatchObject({ code: "ENOENT" });
  expect(await count()).toBeGreaterThan(0);
  await source.transfer(db);
  const families = await db.query(chunks, { groupBy: [{ column: "family" }] });
  expect(families).toHaveLength(1);
});

it("a backup taken beside a writer holds one whole revision", async () => {
  await using afs = await AgentFS.open({ db: join(scratch, "live.db") });
  await afs.fs.writeFile("/ballast", randomBytes(8 << 20));
  const step = () => afs.transaction(async ({ fs, kv }) => fs.writeFile("/n", `${await kv.increment("n")}`));
  await step();
  let done = false;
  const backup = afs.backup(join(scratch, "backup.db")).finally(() => {
    done = true;
  });
  while (!done) await step();
  await backup;
  await using copy = await AgentFS.open({ db: join(scratch, "backup.db"), readOnly: true });
  expect(await copy.fs.readFile("/n", "utf8")).toBe(`${await copy.kv.get("n")}`);
  expect((await copy.check()).ok).toBe(true);
});

it("after a purge, no byte of the secret is left in SQLite's files", async () => {
  const folder = mkdtempSync(join(scratch, "purge"));
  await using afs = await AgentFS.open({ db: join(folder, "agent.db") });
  const found = () => readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes("hunter2"));
  await afs.fs.writeFile("/.env", "KEY=hunter2\n".repeat(2000));
  await afs.kv.set("token", "hunter2");
  await fill(afs, 40);
  await afs.fs.appendFile("/.env", "AGAIN=hunter2\n");
  await afs.kv.set("token", "rotated");
  await afs.history.purge({ path: "/.env" });
  expect(found()).toBe(true);
  await afs.history.purge({ key: "token" });
  expect(found()).toBe(false);
});

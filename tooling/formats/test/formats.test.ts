import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { backends, runSql } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { workspacesIn } from "agentfs/internal";
import { createCheckpointer, createStore } from "agentfs/langgraph";
import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished } from "vitest";
import { load } from "../dist/dump.js";
import { bucketOver, lines, NOISE } from "../dist/fill.js";

const fixtures = new URL("../fixtures/", import.meta.url);
const PLAN = "/docs/plán 🐢.md";

const shared = backends.filter((backend) => backend.shared);

const unpack = (name) => JSON.parse(gunzipSync(readFileSync(new URL(`${name}.json.gz`, fixtures))));

async function loaded(format, backend) {
  const { url, drop } = await backend.create();
  onTestFinished(drop);
  await load(url, unpack(`${format}/${backend.name}`));
  return url;
}

/** Reads all that the fixture holds, and gives its calls by name. */
async function expectWhole(afs) {
  await using deep = await afs.workspaces.open("deep");
  const { fs, kv, history, tools } = afs;

  expect(await fs.readFile("/link/plán 🐢.md", "utf8")).toBe("ONE\ntwo\nthree\nfour\n");
  expect((await fs.stat(PLAN)).mode & 0o777).toBe(0o755);
  expect(await fs.readdir("/many")).toHaveLength(130);
  expect(await afs.search("four")).toMatchObject([{ path: PLAN, line: 4, snippet: "four" }]);
  expect(await kv.get("json")).toEqual({ list: [1, "\0"] });
  expect(await kv.namespace("shared").getEntry("bytes")).toMatchObject({
    value: Buffer.of(0, 255),
    expiresAt: expect.any(Number),
  });

  const calls = Object.fromEntries((await tools.recent()).map((call) => [call.name, call]));
  expect(calls).toMatchObject({
    edit: { status: "success", params: { path: "/docs" } },
    nested: { parentId: calls.edit.id, externalId: "call_1", result: "done" },
    fails: { status: "error", error: "no luck" },
    pending: { status: "pending" },
  });
  expect(calls.edit).toMatchObject({ runId: null, exitCode: null, abandoned: false });
  expect([calls.pending.abandoned, await afs.runs.list(), await afs.runs.get(calls.edit.id)]).toEqual([
    false,
    [],
    undefined,
  ]);
  expect([await tools.recent({ failed: true }), await tools.recent({ run: calls.edit.id })]).toEqual([
    [calls.fails],
    [],
  ]);
  const [first, , , last] = await history.blame(PLAN);
  expect([first.callId, (await tools.get(last.callId)).name]).toEqual([calls.edit.id, "extend"]);
  expect(await (await history.at("first")).fs.readFile("/pruned", "utf8")).toBe("early");
  await expect(history.at(2)).rejects.toMatchObject({ code: "EPRUNED" });
  expect((await history.diff(5, 6)).files).toHaveLength(132);

  expect((await afs.workspaces.list()).slice(0, 3).map(({ name, parent }) => [name, parent])).toEqual([
    ["deep", "fork"],
    ["fork", "main"],
    ["main", null],
  ]);
  expect((await deep.fs.readdir("/")).map(({ name }) => name)).toEqual(["large", "link", "papers"]);
  const large = Buffer.concat([Buffer.alloc(300_000, "chunks"), Buffer.alloc(100_000), Buffer.from("patch")]);
  expect(large.equals(await deep.fs.readFile("/large"))).toBe(true);
  return calls;
}

async function storedVersions(url) {
  const sql = "select version from agentfs_format order by layer";
  if (url.includes("://")) return runSql(url, sql);
  const db = new Database(url, { readonly: true });
  onTestFinished(() => db.close());
  return db.prepare(sql).all();
}

describe.each(readdirSync(fixtures))("a database of %s", (format) => {
  it.each(shared)("is read whole, and left as it is, by a read-only handle on $name", async (backend) => {
    const url = await loaded(format, backend);
    const before = await storedVersions(url);
    await using afs = await AgentFS.open({ db: url, agent: "writer", readOnly: true });
    const calls = await expectWhole(afs);
    expect((await afs.history.undo(calls.edit.id, { dryRun: true })).keys).toHaveLength(1);
    expect((await afs.merge("deep", { dryRun: true })).conflicts).toEqual([]);
    expect(await afs.history.log({ call: calls.edit.id })).toHaveLength(2);
    expect(await afs.check()).toEqual({ ok: true, problems: [] });
    expect([await afs.audit.log(), await afs.audit.verify()]).toEqual([[], { ok: true, problems: [] }]);
    expect(await afs.transfer(":memory:")).toMatchObject({ files: 3 });
    expect(await workspacesIn(url)).toHaveLength(format === "format-1" ? 3 : 4);
    await expect(afs.kv.set("k", 1)).rejects.toMatchObject({ code: "EROFS" });
    expect(await storedVersions(url)).toEqual(before);
  });

  it.each(shared)("is still read rightly once another connection has migrated it, on $name", async (backend) => {
    const url = await loaded(format, backend);
    await using reader = await AgentFS.open({ db: url, agent: "writer", readOnly: true });
    const calls = await expectWhole(reader);
    await using writer = await AgentFS.open({ db: url });
    // From now on, only a table that format 1 lacks says that one call was nested in the other.
    await writer.tools.prune({ before: Date.now() });
    expect(await reader.history.log({ call: calls.edit.id })).toHaveLength(2);
  });

  it.each(shared)("opens whole, and takes writes, on $name", async (backend) => {
    await using afs = await AgentFS.open({ db: await loaded(format, backend), agent: "writer", create: false });
    await using deep = await afs.workspaces.open("deep");
    const { fs, history } = afs;
    const calls = await expectWhole(afs);
    expect(await afs.withLock("job", ({ token }) => token)).toBe(2);

    const checkpoint = await afs.audit.seal();
    await history.undo(calls.edit.id);
    const run = await afs.runs.track("request", {}, ({ id }) =>
      afs.track("write", {}, () => fs.writeFile("/docs/new", "new").then(() => id)),
    );
    expect((await history.diff({ run })).files).toEqual([{ path: "/docs/new", change: "added" }]);
    await afs.merge("deep");
    expect(await fs.readFile("/papers/plán 🐢.md", "utf8")).toBe("one\ntwo\nthree\nfour\n");
    await history.prune({ before: await history.head() });
    for (const each of [afs, deep]) expect(await each.check()).toEqual({ ok: true, problems: [] });
    expect(await afs.audit.verify({ checkpoint })).toEqual({ ok: true, problems: [] });
  });
});

describe.each(readdirSync(fixtures).filter((format) => format !== "format-1"))(
  "what %s has beyond format 1",
  (format) => {
    it.each(shared)("opens whole, and is shared with new writes, on $name", async (backend) => {
      const { objects, checkpoint } = unpack(`${format}/${backend.name}.outside`);
      const db = await loaded(format, backend);
      await using afs = await AgentFS.open({ db, workspace: "second", create: false, content: bucketOver(objects) });
      const { fs, history } = afs;
      const log = Array.from({ length: 62 }, (_, i) => `${i}`.padStart(30)).join("");
      expect(await Promise.all(["/cut", "/object", "/log"].map((path) => fs.readFile(path, "utf8")))).toEqual([
        lines(5001),
        "object ".repeat(20_000),
        log,
      ]);
      expect([await fs.readFile("/noise"), Object.keys(objects).length]).toEqual([NOISE, 1]);
      expect(await afs.search("walnut")).toMatchObject([{ path: "/note.md" }]);

      const [run] = await afs.runs.list({ thread: "chat" });
      expect(run).toMatchObject({ name: "request", input: lines(300) });
      expect(await afs.tools.recent({ run: run.id })).toMatchObject([
        { params: { content: lines(5000) }, exitCode: 3 },
      ]);
      const [mistake] = await afs.tools.recent({ name: "mistake" });
      expect((await history.undo(mistake.id, { dryRun: true })).files).toEqual([]);
      expect(await createCheckpointer(afs).getTuple({ configurable: { thread_id: "chat" } })).toMatchObject({
        checkpoint: { channel_values: { text: lines(2000) } },
        pendingWrites: [["task", "text", "pending"]],
      });
      expect(await createStore(afs).get(["users"], "diet")).toMatchObject({ value: { avoids: "nuts" } });

      const { storedBytes } = await afs.usage();
      await fs.writeFile("/again", NOISE);
      expect((await afs.usage()).storedBytes).toBe(storedBytes);
      await history.undo({ run: run.id });
      await history.prune({ before: await history.head() });
      expect([await fs.exists("/cut"), await afs.check()]).toEqual([false, { ok: true, problems: [] }]);
      expect(await afs.audit.verify({ checkpoint })).toEqual({ ok: true, problems: [] });
    });
  },
);

describe.each(shared)("the upgrade from format 1, on $name", (backend) => {
  const script = fileURLToPath(new URL("killed-upgrade.js", import.meta.url));
  const upgrade = (url, killedAt) => spawnSync(process.execPath, [script, url, killedAt], { encoding: "utf8" });

  it("loses nothing when it is killed", { timeout: 240_000 }, async () => {
    const statements = Number(upgrade(await loaded("format-1", backend), 1e6).stdout);
    for (const share of [0.5, 0.8, 1]) {
      const url = await loaded("format-1", backend);
      expect(upgrade(url, Math.floor(share * statements)).signal).toBe("SIGKILL");
      expect((await storedVersions(url)).filter(({ version }) => version > 1)).toEqual([]);
      await using reader = await AgentFS.open({ db: url, agent: "writer", readOnly: true });
      await expectWhole(reader);
      await using afs = await AgentFS.open({ db: url, agent: "writer" });
      await expectWhole(afs);
      await afs.track("write", {}, () => afs.fs.writeFile("/new", "new ".repeat(20_000)));
      await afs.history.prune({ before: await afs.history.head() });
      expect(await afs.check()).toEqual({ ok: true, problems: [] });
    }
  });
});

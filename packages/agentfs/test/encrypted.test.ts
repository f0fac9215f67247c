import { execFileSync, fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { AgentFS } from "agentfs";
import { sqlite } from "agentfs/sqlite";
import { expect, it, onTestFinished } from "vitest";

const PHRASE = 'it\'s "open"; sésame 芝麻';
const RAW = `raw:${"c3".repeat(32)}`;
const MARK = "zebrafinch";
const CLEAN = { ok: true, problems: [] };

function scene() {
  const folder = mkdtempSync(join(tmpdir(), "agentfs-encrypted-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const at = (name) => join(folder, name);
  const adapter = (name, key, options = {}) => {
    const db = sqlite(at(name), { key, ...options });
    onTestFinished(() => db.close());
    return db;
  };
  const open = async (name, key, options = {}) => {
    const db = adapter(name, key, options);
    const afs = await AgentFS.open({ db, ...options });
    return { afs, close: () => afs.close().then(() => db.close()) };
  };
  // By another process, since closing a descriptor here would drop SQLite's locks.
  const readable = () => {
    const script = `grep -l -a -e ${MARK} -e agentfs_format -e "SQLite format" * || true`;
    return execFileSync("sh", ["-c", script], { cwd: folder, encoding: "utf8" }).split("\n").filter(Boolean);
  };
  return { folder, at, adapter, open, readable };
}

async function fill(afs) {
  await afs.track(MARK, { MARK }, () => afs.fs.writeFile(`/${MARK}/a.txt`, MARK));
  await afs.kv.set(MARK, MARK);
  await afs.fs.writeFile(`/${MARK}/a.txt`, `${MARK} 2`);
}

async function expectFilled(afs) {
  expect(await afs.fs.readFile(`/${MARK}/a.txt`, "utf8")).toBe(`${MARK} 2`);
  expect(await (await afs.history.at(1)).fs.readFile(`/${MARK}/a.txt`, "utf8")).toBe(MARK);
  expect(await afs.tools.recent()).toMatchObject([{ params: { MARK } }]);
  expect(await afs.check()).toEqual(CLEAN);
}

function start(file, ...args) {
  const env = { ...process.env, WORKER_KEY: PHRASE };
  const child = fork(new URL("./worker.js", import.meta.url), [file, ...args], { execArgv: [], env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exit = once(child, "exit").then(([code]) => code);
  return { child, exit, ready: Promise.race([once(child, "message"), exit]) };
}

it("shows nothing in the file, its log or a backup, where a plain one shows all", async () => {
  const { at, open, readable } = scene();
  const plain = await open("plain.db");
  await fill(plain.afs);
  await plain.afs.backup(at("plain-backup.db"));
  const secret = await open("secret.db", PHRASE);
  await fill(secret.afs);
  await secret.afs.backup(at("backup.db"));
  await expect(secret.afs.backup(at("backup.db"))).rejects.toMatchObject({ code: "EEXIST" });
  expect(statSync(at("secret.db-wal")).size).toBeGreaterThan(0);
  expect(readable()).toEqual(["plain-backup.db", "plain.db", "plain.db-wal"]);

  await secret.close();
  const reading = await open("secret.db", PHRASE, { readOnly: true });
  await reading.afs.backup(at("second.db"));
  expect(readable()).toEqual(["plain-backup.db", "plain.db", "plain.db-wal"]);
  await expectFilled(reading.afs);
  for (const name of ["backup.db", "second.db"]) {
    const { afs } = await open(name, PHRASE);
    await expectFilled(afs);
    await afs.kv.set("goes", "on");
  }
});

it.skipIf(process.platform !== "linux")("makes no temporary file as a purge rewrites a large database", () => {
  // SQLite unlinks such a file at once, so it shows only in the time of its folder.
  const usesTemporaryFile = (key) => {
    const [{ at }, { folder }] = [scene(), scene()];
    const before = statSync(folder, { bigint: true }).mtimeNs;
    const env = { ...process.env, WORKER_KEY: key, SQLITE_TMPDIR: folder };
    execFileSync(process.execPath, [join(import.meta.dirname, "purge-large.js"), at("a.db")], { env });
    return statSync(folder, { bigint: true }).mtimeNs !== before;
  };
  expect([usesTemporaryFile(undefined), usesTemporaryFile(RAW)]).toEqual([true, false]);
});

it("tells a wrong key from a missing one, a plain file and a stranger's, and changes none of them", async () => {
  const { at, open, folder } = scene();
  for (const [name, key] of [["secret.db", PHRASE], ["plain.db"]]) await (await open(name, key)).close();
  writeFileSync(at("notes.txt"), "no database\n".repeat(500));
  const bytes = () => readdirSync(folder).map((name) => [name, readFileSync(at(name), "base64")]);
  const before = bytes();
  for (const [name, key, code, reason] of [
    ["secret.db", `${PHRASE} `, "EACCES", /the key is wrong/],
    ["secret.db", undefined, "EACCES", /encrypted, and no key was given/],
    ["plain.db", PHRASE, "EINVAL", /not encrypted; transfer/],
    ["notes.txt", PHRASE, "EFORMAT", /not a SQLite database/],
  ]) {
    for (const readOnly of [false, true]) {
      const error = await open(name, key, { readOnly }).catch((thrown) => thrown);
      expect(error).toMatchObject({ code, reason: expect.stringMatching(reason) });
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain("sésame");
    }
  }
  expect(bytes()).toEqual(before);
});

it("refuses a key that would protect nothing, and never shows one", () => {
  for (const key of ["", null, 5, Buffer.from("k"), "a\0b", "raw:", RAW.slice(0, -1), `${RAW}0`])
    expect(() => sqlite("a.db", { key })).toThrow(/EINVAL.*key/);
  expect(() => sqlite(":memory:", { key: "k" })).toThrow(/in memory cannot have a key/);
  expect(inspect(sqlite("a.db", { key: MARK }), { depth: null, showHidden: true })).not.toContain(MARK);
});

it("takes a raw key with a line break or in capitals for the same key", async () => {
  const { open } = scene();
  await fill((await open("a.db", `${RAW}\r\n`)).afs);
  for (const key of [RAW, RAW.toUpperCase()]) await expectFilled((await open("a.db", key)).afs);
});

it("says which package to install where it is missing", () => {
  const hooks = `export const resolve = (specifier, context, next) =>
    next(specifier.endsWith("-ciphers") ? "absent-package" : specifier, context);`;
  const program = `(await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hooks)}`)});
    const [{ AgentFS }, { sqlite }] = [await import("agentfs"), await import("agentfs/sqlite")];
    await AgentFS.open({ db: sqlite(process.argv[1], { key: "k" }) }).catch((error) => console.log(error.message));`;
  const { at, folder } = scene();
  const options = { cwd: import.meta.dirname, encoding: "utf8" };
  const said = execFileSync(process.execPath, ["--input-type=module", "-e", program, at("a.db")], options);
  expect(said).toMatch(/ENOTSUP.*npm install better-sqlite3-multiple-ciphers@12/);
  expect(readdirSync(folder)).toEqual([]);
});

it("notices a changed byte", async () => {
  const { at, open } = scene();
  const { afs, close } = await open("a.db", RAW);
  await afs.fs.writeFile("/big", randomBytes(1 << 20));
  await close();
  const bytes = readFileSync(at("a.db"));
  bytes[bytes.length - 300_000] ^= 1;
  writeFileSync(at("a.db"), bytes);
  await expect((await open("a.db", RAW)).afs.fs.readFile("/big")).rejects.toMatchObject({ code: "EIO" });
});

it("transfer encrypts a database, and changes its key", async () => {
  const { adapter, open, readable } = scene();
  const plain = await open("plain.db");
  await fill(plain.afs);
  await plain.afs.transfer(adapter("first.db", RAW));
  await plain.close();
  await (await open("first.db", RAW)).afs.transfer(adapter("second.db", PHRASE));
  expect(readable()).toEqual(["plain.db"]);
  await expectFilled((await open("second.db", PHRASE)).afs);
});

it("an adapter that first saw the file empty reads what another then writes", async () => {
  const { at, adapter, open } = scene();
  writeFileSync(at("a.db"), "");
  const early = adapter("a.db", PHRASE);
  await expect(AgentFS.open({ db: early, create: false })).rejects.toMatchObject({ code: "ENOENT" });
  await fill((await open("a.db", PHRASE)).afs);
  await expectFilled(await AgentFS.open({ db: early }));
});

it("processes create one file at once, and share it", async () => {
  const { at, open } = scene();
  const workers = [..."0123"].map((name) => start(at("a.db"), "create", name));
  await Promise.all(workers.map(({ ready }) => ready));
  for (const { child } of workers) child.send("go");
  expect(await Promise.all(workers.map(({ exit }) => exit))).toEqual([0, 0, 0, 0]);
  const { afs } = await open("a.db", PHRASE);
  expect([(await afs.fs.readdir("/d")).length, await afs.kv.get("count"), await afs.check()]).toEqual([200, 4, CLEAN]);
});

it("a try with the wrong key, or none, spares the log of a writer that was killed", async () => {
  const { at, open } = scene();
  const { child, ready, exit } = start(at("a.db"), "writeForever");
  await ready;
  child.kill("SIGKILL");
  await exit;
  for (const key of [undefined, RAW]) await expect(open("a.db", key)).rejects.toMatchObject({ code: "EACCES" });
  const { afs } = await open("a.db", PHRASE);
  expect(await afs.kv.get("size")).toBeGreaterThanOrEqual(5);
  expect([(await afs.fs.stat("/log")).size, await afs.check()]).toEqual([await afs.kv.get("size"), CLEAN]);
});

it("a try without the key does not cost this process its locks", async () => {
  const { at, open } = scene();
  const { afs } = await open("a.db", PHRASE);
  await afs.kv.set("mine", 1);
  await expect(open("a.db")).rejects.toThrow(/no key was given/);
  await expect(open("a.db", RAW)).rejects.toThrow(/key is wrong/);
  // Were they lost, this one would think itself the last to close, and remove the log.
  const { child, ready, exit } = start(at("a.db"), "create", "other");
  await ready;
  child.send("go");
  expect([await exit, existsSync(at("a.db-wal")), await afs.kv.get("count")]).toEqual([0, true, 1]);
});

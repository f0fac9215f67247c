import { join } from "node:path";
import { scanAll } from "@agentfs/db/internal";
import { backends } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { SCHEMAS } from "../../core/dist/internal.js";
import { heads, workspaceSchema } from "../../workspace/dist/internal.js";
import { connect } from "../dist/connect.js";
import { hostFolder } from "./fixtures.js";

const TABLES = [workspaceSchema, ...SCHEMAS].flatMap(({ tables }) => tables);
const MIB = 1 << 20;
const CLEAN = { ok: true, problems: [] };

/** A database with a backup tool. Each handle has a connection of its own, as a process would. */
async function site(backend) {
  const { url, drop } = await backend.create();
  const { db: admin } = await connect(url);
  const handles = [];
  onTestFinished(async () => {
    await Promise.all([...handles, admin].map((each) => each.close()));
    await drop();
  });
  const open = async (workspace = "main", db = url) => {
    handles.push(await AgentFS.open({ db, workspace }));
    return handles.at(-1);
  };
  await (await open()).fs.writeFile("/kept", "kept");
  const backUp = async () => {
    const saved = await Promise.all(TABLES.map((table) => scanAll(admin, table, {})));
    return () =>
      admin.transaction(async (tx) => {
        for (const [i, table] of TABLES.entries()) {
          const keys = (await scanAll(tx, table, {}, [])).map((row) => table.primaryKey.map((name) => row[name]));
          await tx.delete(table, keys);
          await tx.put(table, saved[i]);
        }
      });
  };
  return { open, backUp, admin };
}

const NAMES = ["0", "1", "2", "3", "4"];

async function writeFive({ fs }, prefix) {
  for (const name of NAMES) await fs.writeFile(`/${prefix}${name}`, `${prefix}${name}`);
}

async function expectFive(afs, prefix) {
  for (const name of NAMES) expect(await afs.fs.readFile(`/${prefix}${name}`, "utf8")).toBe(`${prefix}${name}`);
  expect(await afs.check()).toEqual(CLEAN);
}

/** Megabytes of one letter, with `interruption` run before the one at `at`. */
async function* interrupted(letter, megabytes, at, interruption) {
  for (let i = 0; i < megabytes; i++) {
    if (i === at) await interruption();
    yield Buffer.alloc(MIB, letter);
  }
  if (at === megabytes) await interruption();
}

it("SQLite's own backup, restored under an open handle, gives no id out twice", async () => {
  const [live, copy] = ["agent.db", "backup.db"].map((name) => join(hostFolder(), name));
  await using first = await AgentFS.open({ db: live });
  await first.backup(copy);
  await using afs = await AgentFS.open({ db: live });
  await writeFive(afs, "lost");
  const backup = new Database(copy);
  await backup.backup(live).finally(() => backup.close());
  await writeFive(afs, "f");
  await writeFive(first, "g");
  await expectFive(afs, "f");
  await expectFive(afs, "g");
  expect(await afs.fs.exists("/lost0")).toBe(false);
});

describe.each(backends.filter(({ shared }) => shared))("a backup restored under open handles, on $name", (backend) => {
  it("gives no id out twice", async () => {
    const { open, backUp } = await site(backend);
    const restore = await backUp();
    const afs = await open();
    await afs.fs.writeFile("/lost", "lost");
    const { ino } = await afs.fs.stat("/lost");
    await restore();
    await writeFive(afs, "f");
    await expectFive(afs, "f");
    await expectFive(await open(), "f");
    expect((await afs.fs.stat("/f0")).ino).toBeGreaterThan(ino);
  });

  it.each([false, true])("leaves a search none of the words that were lost, pruned: %s", async (isPruned) => {
    const { open, backUp } = await site(backend);
    const restore = await backUp();
    const searcher = await open();
    await (await open()).fs.writeFile("/a", "lost");
    expect(await searcher.search("lost")).toHaveLength(1);
    await restore();
    const writer = await open();
    await writer.fs.writeFile("/a", "anew");
    await writer.kv.set("k", 1);
    if (isPruned) await writer.history.prune({ before: await writer.history.head() });
    expect([await searcher.search("lost"), await searcher.search("anew")]).toMatchObject([[], [{ path: "/a" }]]);
  });

  it.each([
    ["is still below its old revision", 1],
    ["is at its old revision again", 5],
    ["has passed its old revision", 8],
    ["is far past its old revision", 300],
  ])("trusts neither its ids nor its cache when the head %s", async (_, writes) => {
    const { open, backUp } = await site(backend);
    const restore = await backUp();
    const [writer, reader] = [await open(), await open()];
    await writeFive(writer, "a");
    await expectFive(reader, "a");
    await restore();
    const other = await open();
    await Promise.all(Array.from({ length: writes }, (_, i) => other.fs.writeFile(`/b${i}`, `b${i}`)));
    expect([await reader.fs.exists("/a0"), await reader.fs.readFile("/b0", "utf8")]).toEqual([false, "b0"]);
    await writeFive(writer, "c");
    await writeFive(other, "d");
    for (const prefix of "cd") await expectFive(reader, prefix);
    expect((await writer.fs.readdir("/")).length).toBe(writes + 11);
  });

  it("drops a lost block although its own workspace did not go back", async () => {
    const { open, backUp } = await site(backend);
    await (await (await open()).fork("fork")).close();
    const restore = await backUp();
    const fork = await open("fork");
    await expect(fork.fs.remove("/missing")).rejects.toMatchObject({ code: "ENOENT" });
    await restore();
    const main = await open();
    await writeFive(main, "a");
    await writeFive(fork, "b");
    await expectFive(await open(), "a");
    await expectFive(fork, "b");
  });

  it("keeps a block that the backup holds, and an upload under way with it", async () => {
    const { open, backUp } = await site(backend);
    const afs = await open();
    await afs.fs.writeFile("/first", "");
    await afs.fs.writeFile(
      "/big",
      interrupted("a", 6, 4, async () => {
        const restore = await backUp();
        await afs.fs.writeFile("/lost", "");
        await restore();
        await afs.fs.writeFile("/after", "");
      }),
    );
    expect((await afs.fs.readFile("/big")).equals(Buffer.alloc(6 * MIB, "a"))).toBe(true);
    expect(await afs.check()).toEqual(CLEAN);
  });

  it.each([
    ["before its first part is stored", 6, 1],
    ["between its parts", 10, 5],
    ["before it is published", 6, 6],
    ["while it is all in memory", 1, 1],
  ])("refuses an upload whose ids are lost %s, and spares their new owner", async (_, megabytes, at) => {
    const { open, backUp } = await site(backend);
    const restore = await backUp();
    const [afs, other] = [await open(), await open()];
    const theirs = Buffer.alloc(6 * MIB, "b");
    const data = interrupted("a", megabytes, at, () => restore().then(() => other.fs.writeFile("/theirs", theirs)));
    await expect(afs.fs.writeFile("/mine", data)).rejects.toMatchObject({ code: "ECONFLICT" });
    expect((await afs.fs.readFile("/theirs")).equals(theirs)).toBe(true);
    expect([await afs.fs.exists("/mine"), await afs.check()]).toEqual([false, CLEAN]);
  });

  it.each([9, 14])("refuses an upload that lost only its later parts, after %i MiB", async (at) => {
    const { open, backUp } = await site(backend);
    const afs = await open();
    let restore = async () => {};
    async function* data() {
      yield* interrupted("a", at, 5, async () => (restore = await backUp()));
      await restore();
      yield Buffer.alloc((14 - at) * MIB);
    }
    await expect(afs.fs.writeFile("/mine", data())).rejects.toMatchObject({ code: "ECONFLICT" });
    expect([await afs.fs.exists("/mine"), await afs.check()]).toEqual([false, CLEAN]);
  });

  it("runs a transaction again if the state that it read is lost", async () => {
    const { open, backUp } = await site(backend);
    const [afs, other] = [await open(), await open()];
    await afs.kv.set("n", 0);
    const restore = await backUp();
    await afs.kv.set("n", 10);
    const seen = [];
    await afs.transaction(async ({ kv }) => {
      if (seen.push(await kv.get("n")) === 1) await restore().then(() => other.kv.set("n", 20));
      await kv.set("n", seen.at(-1) + 1);
    });
    expect([seen, await other.kv.get("n")]).toEqual([[10, 20], 21]);
  });

  it("runs a transaction again if it only read, but from both sides of the restore", async () => {
    const { open, backUp } = await site(backend);
    const [afs, other] = [await open(), await open()];
    const restore = await backUp();
    const setBoth = (value) => other.transaction(({ kv }) => Promise.all([kv.set("a", value), kv.set("b", value)]));
    await setBoth("lost");
    let runs = 0;
    const pair = await afs.transaction(async ({ kv }) => {
      const a = await kv.get("a");
      if (++runs === 1) await restore().then(() => setBoth("new"));
      return [a, await kv.get("b")];
    });
    expect(pair).toEqual(["new", "new"]);
  });

  it("refuses an atomic call whose ids are lost", async () => {
    const { open, backUp } = await site(backend);
    await (await (await open()).fork("fork")).close();
    const [fork, main] = [await open("fork"), await open()];
    const work = async () => {
      const restore = await backUp();
      await writeFive(fork, "a");
      await restore();
      await writeFive(main, "b");
    };
    await expect(fork.track("t", {}, work, { atomic: true })).rejects.toMatchObject({ code: "ECONFLICT" });
    await expectFive(await open(), "b");
  });

  it("ends a stream, a walk and a past view of a lost state with EPRUNED", async () => {
    const { open, backUp } = await site(backend);
    const restore = await backUp();
    const fill = async ({ fs }, letter) => {
      await fs.writeFile("/big", Buffer.alloc(4 * MIB, letter));
      await Promise.all(Array.from({ length: 300 }, (_, i) => fs.writeFile(`/many/${letter}${i}`, letter)));
    };
    await fill(await open(), "a");
    const afs = await open();
    const past = await afs.history.at(await afs.history.head());
    const started = [afs.fs.createReadStream("/big")[Symbol.asyncIterator](), afs.fs.walk("/many")];
    for (const items of started) await items.next();
    await restore();
    await fill(await open(), "b");
    for (const items of started) {
      const finish = async () => {
        while (!(await items.next()).done);
      };
      await expect(finish()).rejects.toMatchObject({ code: "EPRUNED" });
    }
    await expect(past.fs.readFile("/big")).rejects.toMatchObject({ code: "EPRUNED" });
  });

  it("ends a watch that has seen a lost revision with EPRUNED", async () => {
    const { open, backUp } = await site(backend);
    const [afs, restore] = [await open(), await backUp()];
    const revisions = afs.history.watch({ since: 1 });
    await afs.fs.writeFile("/lost", "lost");
    expect((await revisions.next()).value.paths).toEqual(["/lost"]);
    await restore();
    await writeFive(await open(), "f");
    await expect(revisions.next()).rejects.toMatchObject({ code: "EPRUNED" });
  });

  it("keeps a handle on a lost workspace out of the stranger that takes its id", async () => {
    const { open, backUp, admin } = await site(backend);
    const restore = await backUp();
    const alice = await open("alice", admin);
    await writeFive(alice, "a");
    await restore();
    const bob = await open("bob", admin);
    await writeFive(bob, "b");
    const uses = [
      () => alice.fs.readdir("/"),
      () => alice.fs.writeFile("/x", "x"),
      () => alice.history.log(),
      () => alice.fork("copy"),
      () => alice.track("t", {}, () => {}),
    ];
    for (const use of uses) await expect(use(), String(use)).rejects.toMatchObject({ code: "ENOENT" });
    await expect(alice.fs.writeFile("/x", Buffer.alloc(5 * MIB))).rejects.toMatchObject({ code: "ENOENT" });
    await alice.close();
    await expectFive(bob, "b");
    expect(await bob.history.head()).toBe(5);
  });

  it("stops a prune whose raised floor is lost, before it deletes what is history again", async () => {
    const { open, backUp, admin } = await site(backend);
    const afs = await open("main", admin);
    await afs.fs.writeFile("/kept", "second");
    const transaction = admin.transaction.bind(admin);
    const spy = vi.spyOn(admin, "transaction").mockImplementation(async (work, options) => {
      const restore = await backUp();
      const result = await transaction(work, options);
      if ((await admin.get(heads, [[1]]))[0].floor === 0) return result;
      spy.mockRestore();
      await restore();
      return result;
    });
    await expect(afs.history.prune({ before: 2 })).rejects.toMatchObject({ code: "ECONFLICT" });
    expect(await (await afs.history.at(1)).fs.readFile("/kept", "utf8")).toBe("kept");
  });

  it("gives an earlier holder of a lock a larger token than any that was lost", async () => {
    const { open, backUp } = await site(backend);
    const afs = await open();
    const restore = await backUp();
    await afs.withLock("job", () => {});
    const other = await open();
    const lost = await other.withLock("job", ({ token }) => token);
    await restore();
    const next = await afs.withLock("job", ({ token }) => token);
    expect(next).toBeGreaterThan(lost);
    expect(await other.withLock("job", ({ token }) => token)).toBe(next + 1);
  });
});

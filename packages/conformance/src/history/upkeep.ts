import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentFS } from "@agentfs/core";
import { MIB, noise } from "../helpers.js";
import { rejectsWith, signal } from "../store/fixtures.js";
import { call, contents, everyKindOfWrite, exactly, historyCase, seed, writeAll } from "./fixtures.js";

async function pruneAll(afs: AgentFS) {
  return afs.history.prune({ before: await afs.history.head() });
}

/** More than an upload ever keeps in memory. */
const STALLS_AT = 21 * MIB;

/** A stream that stops once a part of it has been stored. */
async function stalledUpload(afs: AgentFS, path: string, seed = 1) {
  const [stalled, resumed] = [signal(), signal()];
  async function* data() {
    yield noise(STALLS_AT, seed);
    stalled.fire();
    await resumed.fired;
  }
  const written = afs.fs.writeFile(path, data());
  await stalled.fired;
  return () => {
    resumed.fire();
    return written;
  };
}

async function contentUsage(afs: AgentFS) {
  const { files, liveBytes, historyBytes, storedBytes } = await afs.usage();
  return { files, liveBytes, historyBytes, storedBytes };
}

export const upkeepCases = [
  historyCase("prune frees what no snapshot needs, and a pruned ref says so", async (afs) => {
    const id = await call(afs, () => afs.fs.writeFile("/f", "1".repeat(100)));
    await afs.fs.writeFile("/f", "2".repeat(100));
    await afs.history.snapshot("kept");
    await afs.fs.writeFile("/f", "3".repeat(100));
    await afs.fs.writeFile("/f", "4\n");
    const old = await afs.history.at(1);
    assert.equal((await afs.usage()).historyBytes, 300);
    assert.deepEqual(await pruneAll(afs), { revisions: 2, expiredKeys: 0, bytes: 200 });
    for (const ref of [1, 3, { before: id }, new Date(0)]) await rejectsWith("EPRUNED", afs.history.at(ref));
    await rejectsWith("EPRUNED", old.fs.readFile("/f"));
    await rejectsWith("EPRUNED", afs.history.undo(id));
    await rejectsWith("EPRUNED", afs.history.watch({ since: 0 }).next());
    assert.equal((await afs.tools.get(id))?.status, "success");
    assert.deepEqual(await afs.history.blame("/f"), [{ line: 1, text: "4", revision: 4, agent: null, callId: null }]);
    assert.deepEqual((await afs.history.diff("kept")).files, [{ path: "/f", change: "modified" }]);
    await afs.history.restore("kept");
    assert.equal(await afs.fs.readFile("/f", "utf8"), "2".repeat(100));
    await afs.history.dropSnapshot("kept");
    await pruneAll(afs);
    assert.deepEqual(await contentUsage(afs), { files: 1, liveBytes: 100, historyBytes: 0, storedBytes: 100 });
  }),

  historyCase("a call whose first writes were pruned is not half undone", async (afs) => {
    const id = await call(afs, () =>
      writeAll(afs, { "/a": "" })
        .then(() => writeAll(afs, { "/b": "" }))
        .then(() => afs.kv.set("k", 1)),
    );
    await afs.history.prune({ before: 2 });
    await rejectsWith("EPRUNED", afs.history.undo(id));
  }),

  historyCase("prune frees expired keys", async (afs) => {
    await afs.kv.set("stays", "x");
    await afs.kv.set("goes", "x".repeat(100), { ttlMs: 1 });
    while (await afs.kv.exists("goes")) await sleep(2);
    assert.equal((await pruneAll(afs)).expiredKeys, 1);
    assert.equal((await afs.usage()).historyBytes, 0);
    assert.deepEqual(await afs.kv.scan(), ["stays"]);
  }),

  historyCase("prune spares an upload in progress, and frees an abandoned one", async (afs) => {
    const finish = await stalledUpload(afs, "/slow");
    assert.equal((await afs.history.prune()).bytes, 0);
    await finish();
    const before = await afs.usage();
    const late = await stalledUpload(afs, "/late", 2);
    const uploaded = (await afs.usage()).storedBytes - before.storedBytes;
    assert.ok(uploaded > MIB);
    assert.equal((await afs.history.prune({ abandonedAfterMs: 0 })).bytes, uploaded);
    await rejectsWith("ETIMEDOUT", late());
    assert.deepEqual(await afs.usage(), before);
    assert.deepEqual([before.liveBytes, before.historyBytes], [STALLS_AT, 0]);
  }),

  historyCase("prune is safe beside writers, readers and forks", async (afs, { open, unique }) => {
    const pruner = await open({ connection: "own" });
    await afs.fs.writeFile("/f", "0".repeat(50));
    let busy = true;
    const repeat = async (work: (round: number) => Promise<unknown>) => {
      for (let round = 0; busy; round++) await work(round).then(() => sleep(1));
    };
    const background = Promise.all([
      repeat(() => pruneAll(pruner)),
      repeat(async () => assert.match(await afs.fs.readFile("/f", "utf8"), /^(\d)\1{49}$/)),
      repeat(async (round) => {
        await using fork = await afs.fork(unique(`fork${round}`));
        await fork.fs.copy("/f", "/copy");
        assert.deepEqual((await fork.check()).problems, []);
        await afs.workspaces.delete(fork.workspace);
      }),
    ]);
    const writing = (async () => {
      for (let i = 0; i < 25; i++)
        await afs.fs.writeFile("/g", `${i % 10}`.repeat(50)).then(() => afs.fs.copy("/g", "/f"));
    })().finally(() => {
      busy = false;
    });
    await Promise.all([writing, background]);
  }),

  historyCase("retention prunes by count and by age, by itself", async (afs, { open }) => {
    for (let i = 0; i < 6; i++) await afs.kv.set("k", i);
    const oldest = async (retention: object) => {
      // The first round starts with the handle, and closing waits for it.
      await (await open({ retention })).close();
      return (await afs.history.log()).at(-1)?.revision;
    };
    assert.equal(await oldest({ maxRevisions: 2 }), 1);
    assert.equal(await oldest({ maxAgeMs: 3_600_000, graceMs: 0 }), 1);
    assert.equal(await oldest({ maxRevisions: 2, graceMs: 0 }), 4);
    await open({ retention: { maxAgeMs: 0, graceMs: 0 } });
    await afs.kv.set("k", "later");
    while ((await afs.history.log()).length > 1) await sleep(50);
    await rejectsWith("EINVAL", open({ retention: {} }));
  }),

  historyCase(
    "purge erases a file from history, snapshots, forks and other connections",
    async (afs, { open, unique }) => {
      const id = await call(afs, () => afs.fs.writeFile("/dir/draft", "SECRET"));
      await afs.fs.rename("/dir/draft", "/dir/secret");
      await afs.fs.appendFile("/dir/secret", " MORE");
      await afs.fs.writeFile("/dir/other", "other");
      await afs.history.snapshot("before");
      await using fork = await afs.fork(unique("fork"));
      await fork.fs.rename("/dir/secret", "/hidden");
      await afs.fs.remove("/dir/secret");
      await afs.fs.writeFile("/dir/secret", "SECOND");
      const warm = await open({ connection: "own", workspace: fork.workspace });
      await warm.fs.readFile("/hidden");

      assert.deepEqual((await afs.history.purge({ path: "/dir/secret" })).calls, [id]);
      await using late = await afs.fork(unique("late"), { at: "before" });
      for (const each of [afs, fork, warm, late, await afs.history.at("before")]) {
        assert.deepEqual(await contents(each), { "/dir/other": "other" });
      }
      assert.deepEqual(await contents(await afs.history.at(1)), { "/dir": "(empty)" });
      assert.deepEqual(await contentUsage(late), { files: 1, liveBytes: 5, historyBytes: 0, storedBytes: 5 });
      assert.deepEqual((await fork.check()).problems, []);
      await afs.merge(fork.workspace);
      await afs.history.undo(id);
      assert.deepEqual(await contents(afs), { "/dir/other": "other" });
    },
  ),

  historyCase("purge takes a folder, and spares a file that has left it", async (afs) => {
    await writeAll(afs, { "/d/a": "a", "/d/sub/b": "b", "/d/left": "left" });
    await afs.fs.remove("/d/a");
    await afs.fs.rename("/d/left", "/left");
    assert.deepEqual((await afs.history.purge({ path: "/d" })).kept, ["/left"]);
    assert.deepEqual(await contents(afs), { "/left": "left" });
    assert.equal((await afs.usage()).storedBytes, 4);
  }),

  historyCase("purge erases a key, and a call's record", async (afs, { unique }) => {
    const id = await afs.track("login", { token: "SECRET" }, ({ id }) => afs.kv.set("token", "SECRET").then(() => id));
    await afs.kv.namespace("other").set("token", "fine");
    await using fork = await afs.fork(unique("fork"));
    await fork.kv.set("token", "SECRET 2");
    await afs.history.purge({ key: "token" });
    for (const { kv } of [afs, fork, await afs.history.at(2)]) {
      assert.deepEqual([await kv.get("token"), await kv.namespace("other").get("token")], [undefined, "fine"]);
    }
    await afs.history.purge({ call: id });
    assert.doesNotMatch(JSON.stringify(await afs.tools.get(id)), /SECRET/);
    await rejectsWith("EINVAL", afs.history.purge({ path: "/a", key: "b" } as never));
  }),

  historyCase(
    "transfer copies a fork with its inherited past, snapshots and calls",
    async (afs, { unique, open, connect }) => {
      await seed(afs);
      await using fork = await afs.fork(unique("fork"));
      await afs.fs.remove("/src");
      await fork.history.snapshot("start");
      const id = await call(fork, () => everyKindOfWrite(fork));
      const { revision } = await fork.transfer(await connect(), { workspace: unique("copy") });
      const copy = await open({ workspace: unique("copy") });
      for (let at = 0; at <= revision; at++) {
        assert.deepEqual(await exactly(await copy.history.at(at)), await exactly(await fork.history.at(at)));
      }
      assert.deepEqual(await copy.history.log(), await fork.history.log());
      assert.equal((await copy.tools.recent())[0]?.id, id);
      await copy.history.undo(id);
      await copy.fs.writeFile("/fresh/file", "new ids do not collide");
      await copy.fs.remove("/fresh");
      assert.deepEqual(await contents(copy), await contents(await copy.history.at("start")));
      assert.deepEqual((await copy.check()).problems, []);
      await rejectsWith("EEXIST", fork.transfer(await connect(), { workspace: unique("copy") }));
    },
  ),

  historyCase(
    "transfer keeps a snapshot older than a prune, or leaves history and calls out",
    async (afs, { unique, open, connect }) => {
      await seed(afs);
      await afs.history.snapshot("old");
      await call(afs, () => everyKindOfWrite(afs));
      await pruneAll(afs);
      await afs.transfer(await connect(), { workspace: unique("full") });
      const full = await open({ workspace: unique("full") });
      assert.deepEqual(await exactly(await full.history.at("old")), await exactly(await afs.history.at("old")));
      await afs.transfer(await connect(), { workspace: unique("bare"), history: false, calls: false });
      const bare = await open({ workspace: unique("bare") });
      assert.deepEqual(await exactly(bare), await exactly(afs));
      assert.deepEqual([await bare.history.snapshots(), await bare.tools.recent()], [[], []]);
      await rejectsWith("EPRUNED", bare.history.at(1));
    },
  ),

  historyCase("transfer brings the inherited calls, so that nested ones are undone too", async (afs, database) => {
    const { unique, open, connect } = database;
    const id = await call(afs, () => call(afs, () => afs.fs.writeFile("/nested", "")));
    await using fork = await afs.fork(unique("fork"));
    await fork.transfer(await connect(), { workspace: unique("copy") });
    const copy = await open({ workspace: unique("copy") });
    assert.equal((await copy.tools.recent()).length, 2);
    await copy.history.undo(id);
    assert.deepEqual(await contents(copy), {});
  }),

  historyCase("purge follows a link to a folder that is gone, and finds what a link has replaced", async (afs) => {
    await writeAll(afs, { "/real/gone/secret": "1", "/was/secret": "2", "/real/stays": "stays" });
    await afs.fs.remove("/real/gone");
    await afs.fs.remove("/was");
    await afs.fs.symlink("/real", "/was");
    await afs.history.purge({ path: "/was/gone/secret" });
    await afs.history.purge({ path: "/was/secret" });
    assert.equal((await afs.usage()).storedBytes, "stays".length);
  }),

  historyCase("purge spares a relative's own file that only passed through the path", async (afs, { unique }) => {
    await using fork = await afs.fork(unique("fork"));
    await afs.fs.writeFile("/tmp", "report");
    await afs.fs.rename("/tmp", "/report");
    await fork.fs.writeFile("/tmp", "SECRET");
    assert.deepEqual((await fork.history.purge({ path: "/tmp" })).kept, ["/report"]);
    assert.deepEqual([await contents(afs), await contents(fork)], [{ "/report": "report" }, {}]);
  }),

  historyCase("purge under a mount point takes no file outside it from a fork", async (afs, { unique, open }) => {
    await afs.fs.writeFile("/home/f", "f");
    await using fork = await afs.fork(unique("fork"));
    await fork.fs.rename("/home/f", "/outside");
    assert.deepEqual((await (await open({ mountPoint: "/home" })).history.purge({ path: "/f" })).kept, ["/f"]);
    assert.equal(await fork.fs.readFile("/outside", "utf8"), "f");
  }),
];

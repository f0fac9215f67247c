import assert from "node:assert/strict";
import type { AgentFS, Outcome } from "@agentfs/core";
import { rejectsWith } from "../store/fixtures.js";
import { call, collides, contents, historyCase, writeAll } from "./fixtures.js";

const pathsOf = ({ files }: Outcome) => files.map(({ path }) => path);

/** A case on a workspace and a fork of it. */
function forkCase(name: string, work: (afs: AgentFS, fork: AgentFS) => Promise<void>) {
  return historyCase(name, async (afs, { unique }) => {
    await writeAll(afs, { "/src/a": "1\n2\n3\n", "/src/b": "b", "/docs/c": "c" });
    await using fork = await afs.fork(unique("fork"));
    await work(afs, fork);
  });
}

export const choosingCases = [
  historyCase("an undo takes only the chosen paths, and the rest later", async (afs) => {
    await writeAll(afs, { "/src/a": "", "/srcs": "", "/gone/x": "x", "/gone/y": "y" });
    const id = await call(afs, async () => {
      for (const path of ["/src/a", "/srcs"]) await afs.fs.appendFile(path, "tick\n");
      await afs.fs.remove("/gone");
      await afs.kv.set("k", 1);
    });
    await afs.fs.appendFile("/src/a", "tick\n");
    for (const _ of [1, 2]) await afs.history.undo(id, { paths: ["/src/", "gone/x"] });
    assert.deepEqual(await contents(afs), { "/gone/x": "x", "/src/a": "tick\n", "/srcs": "tick\n" });
    assert.deepEqual([await afs.kv.get("k"), (await afs.history.undoStatus(id)).undone], [1, "partly"]);
    await afs.history.undo(id);
    assert.deepEqual(await contents(afs), { "/gone/x": "x", "/gone/y": "y", "/src/a": "tick\n", "/srcs": "" });
    assert.deepEqual([await afs.kv.get("k"), (await afs.history.undoStatus(id)).undone], [undefined, "wholly"]);
  }),

  forkCase("keys go with the chosen paths on request, and only once", async (afs, fork) => {
    const id = await call(fork, async () => {
      await writeAll(fork, { "/x": "x", "/y": "y" });
      await fork.kv.set("k", 1);
    });
    const now = async () => [await afs.fs.exists("/x"), await afs.fs.exists("/y"), await afs.kv.get("k")];
    await rejectsWith("EINVAL", afs.merge(fork.workspace, { withKeys: false }));
    await afs.merge(fork.workspace, { paths: ["/x"], withKeys: true });
    assert.deepEqual(await now(), [true, false, 1]);
    await afs.history.undo(id, { paths: [], withKeys: true });
    assert.deepEqual([await now(), (await afs.history.undoStatus(id)).undone], [[true, false, undefined], "partly"]);
    await afs.merge(fork.workspace);
    assert.deepEqual(await now(), [true, true, undefined]);
    await afs.kv.set("k", 1);
    await afs.history.undo(id);
    assert.deepEqual([await now(), (await afs.history.undoStatus(id)).undone], [[false, false, 1], "wholly"]);
  }),

  historyCase("a call whose files were all undone one by one stands wholly undone", async (afs) => {
    await afs.fs.mkdir("/d");
    const id = await call(afs, () => writeAll(afs, { "/d/a": "a", "/d/b": "b" }));
    for (const path of ["/d/a", "/d/b"]) await afs.history.undo(id, { paths: [path] });
    assert.equal((await afs.history.undoStatus(id)).undone, "wholly");
  }),

  historyCase("a chosen path may be spelt as it was or as it is, and a misspelt one is refused", async (afs) => {
    await writeAll(afs, { "/old/f": "1", "/old/g": "1" });
    const id = await call(afs, () => writeAll(afs, { "/old/f": "2", "/old/g": "2" }));
    await afs.fs.rename("/old", "/new");
    await rejectsWith("ENOENT", afs.history.undo(id, { paths: ["/new/f", "/nwe/g"] }));
    await rejectsWith("EINVAL", afs.history.undo(id, { paths: "/new/f" as never }));
    assert.deepEqual(pathsOf(await afs.history.undo(id, { paths: [] })), []);
    assert.deepEqual(pathsOf(await afs.history.undo(id, { paths: ["/old/f"] })), ["/new/f"]);
    assert.deepEqual(pathsOf(await afs.history.undo(id, { paths: ["/new/g"] })), ["/new/g"]);
  }),

  historyCase("a file stays chosen through the renames of the calls that are undone", async (afs) => {
    await writeAll(afs, { "/a": "1", "/other": "1" });
    const edit = await call(afs, () => writeAll(afs, { "/a": "2", "/other": "2" }));
    await afs.fs.mkdir("/dir");
    const move = await call(afs, () => afs.fs.rename("/a", "/dir/b"));
    await afs.history.undo([edit, move], { paths: ["/dir"] });
    assert.deepEqual(await contents(afs), { "/a": "1", "/dir": "(empty)", "/other": "2" });
  }),

  forkCase("a merge takes only the chosen paths, and the rest later", async (afs, fork) => {
    await writeAll(fork, { "/src/a": "one\n2\n3\n", "/docs/c": "theirs", "/new/x": "x", "/new/y": "y" });
    await fork.fs.remove("/src/b");
    await fork.kv.set("k", 1);
    await afs.fs.writeFile("/docs/c", "ours");
    assert.deepEqual(pathsOf(await afs.merge(fork.workspace, { paths: ["/src", "/new/x"] })), [
      "/new/x",
      "/src/a",
      "/src/b",
    ]);
    assert.equal(await afs.kv.get("k"), undefined);
    assert.deepEqual(pathsOf(await afs.merge(fork.workspace, { resolve: "theirs" })), ["/docs/c", "/new/y"]);
    assert.deepEqual([await contents(afs), await afs.kv.get("k")], [await contents(fork), 1]);
  }),

  forkCase("what a partial merge took is the base of later merges, both ways", async (afs, fork) => {
    const take = (...paths: string[]) => afs.merge(fork.workspace, { paths });
    await writeAll(fork, { "/src/a": "v1\n2\n3\nextra\n", "/new": "n", "/docs/c": "later" });
    await take("/src/a", "/new");
    await fork.fs.writeFile("/src/a", "v2\n2\n3\n");
    await take("/src/a");
    await afs.fs.remove("/new");
    await afs.history.prune({ before: await afs.history.head() });
    await fork.fs.writeFile("/src/a", "v3\n2\n3\n");
    const expected = { "/docs/c": "later", "/src/a": "v3\n2\n3\n", "/src/b": "b" };
    assert.deepEqual(pathsOf(await afs.merge(fork.workspace, { dryRun: true })), ["/docs/c", "/src/a"]);
    await fork.merge(afs.workspace);
    await afs.merge(fork.workspace);
    assert.deepEqual([await contents(afs), await contents(fork)], [expected, expected]);
  }),

  forkCase("a call that came in two merges stands until both are undone", async (afs, fork) => {
    const before = await contents(afs);
    const id = await call(fork, () => writeAll(fork, { "/src/b": "new", "/docs/c": "new" }));
    await afs.merge(fork.workspace, { paths: ["/src"] });
    await afs.history.undo((await afs.merge(fork.workspace)).revision);
    assert.deepEqual(pathsOf(await afs.history.undo(id)), ["/src/b"]);
    assert.deepEqual(await contents(afs), before);
  }),

  forkCase("a file that only we moved into a chosen folder is brought once", async (afs, fork) => {
    await fork.fs.appendFile("/src/a", "4\n");
    await afs.fs.rename("/src/a", "/docs/a");
    await afs.merge(fork.workspace, { paths: ["/docs"] });
    await afs.fs.writeFile("/docs/a", "1\n2\n3\n");
    assert.deepEqual(pathsOf(await afs.merge(fork.workspace)), []);
  }),

  forkCase("what a partial merge took by way of another fork is brought once", async (afs, fork) => {
    await using between = await afs.fork(`${fork.workspace}-between`);
    await fork.fs.writeFile("/new", "n");
    await between.merge(fork.workspace);
    await afs.merge(between.workspace, { paths: ["/new"] });
    await afs.fs.remove("/new");
    assert.deepEqual(pathsOf(await afs.merge(fork.workspace)), []);
  }),

  forkCase("merges in one transaction bring each change once", async (afs, fork) => {
    await writeAll(fork, { "/x": "x", "/y": "y", "/z": "z" });
    await afs.transaction(async ({ fs }) => {
      for (const paths of [["/x"], ["/y"], undefined, undefined]) {
        for (const path of pathsOf(await afs.merge(fork.workspace, { paths }))) await fs.rename(path, `/docs${path}`);
        await fs.remove("/docs/x", { force: true });
      }
    });
    assert.deepEqual(Object.keys(await contents(afs)), ["/docs/c", "/docs/y", "/docs/z", "/src/a", "/src/b"]);
  }),

  forkCase("a conflict that a partial merge settled is not asked about again", async (afs, fork) => {
    await writeAll(fork, { "/src/b": "theirs", "/docs/c": "theirs" });
    await afs.fs.writeFile("/src/b", "ours");
    await afs.merge(fork.workspace, { paths: ["/src/b"], resolve: "ours" });
    assert.deepEqual(pathsOf(await afs.merge(fork.workspace)), ["/docs/c"]);
  }),

  forkCase("blame and undo reach a call as far as it was merged", async (afs, fork) => {
    const id = await call(fork, () => writeAll(fork, { "/src/a": "one\n2\n3\n", "/src/b": "same" }));
    await afs.fs.writeFile("/src/b", "same");
    await afs.merge(fork.workspace, { paths: ["/src/a"] });
    assert.equal((await afs.history.blame("/src/a"))[0]?.callId, id);
    assert.deepEqual(pathsOf(await afs.history.undo(id)), ["/src/a"]);
  }),

  forkCase("ifPlan refuses a merge whose effect is no longer the one shown", async (afs, fork) => {
    const preview = async () => ({ ifPlan: (await afs.merge(fork.workspace, { dryRun: true })).plan });
    await fork.fs.writeFile("/src/a", "one\n2\n3\n");
    await afs.fs.writeFile("/src/a", "1\n2\nthree\n");
    for (const change of [
      () => fork.fs.remove("/docs"),
      () => fork.fs.writeFile("/src/a", "ONE\n2\n3\n"),
      () => fork.fs.chmod("/src/b", 0o755),
      () => fork.fs.rename("/src/b", "/src/c"),
      () => fork.kv.set("k", 1),
      () => fork.kv.set("k", 2),
      () => afs.fs.writeFile("/src/a", "1\n2\nTHREE\n"),
    ]) {
      const shown = await preview();
      await change();
      await collides(afs, () => afs.merge(fork.workspace, shown));
    }
    const shown = await preview();
    await afs.fs.writeFile("/src/unrelated", "u");
    await afs.kv.set("unrelated", 1);
    await fork.fs.utimes("/src/a", 5, 5);
    await afs.merge(fork.workspace, shown);
    assert.equal(await afs.fs.readFile("/src/a", "utf8"), "ONE\n2\nTHREE\n");
  }),

  historyCase("ifPlan guards an undo and a restore", async (afs) => {
    await afs.fs.writeFile("/d/f", "1\n2\n");
    const id = await call(afs, () => afs.fs.writeFile("/d/f", "one\n2\n"));
    const { history } = afs;
    for (const go of [
      (options: object) => history.undo(id, options),
      (options: object) => history.restore(2, { ...options, path: "/d" }),
      (options: object) => history.restore(1, options),
    ]) {
      const stale = (await go({ dryRun: true })).plan;
      await afs.fs.appendFile("/d/f", "more\n");
      await collides(afs, () => go({ ifPlan: stale }));
      await rejectsWith("EINVAL", go({ ifPlan: null }));
      const { plan, files } = await go({ dryRun: true });
      assert.deepEqual((await go({ ifPlan: plan })).files, files);
    }
    assert.deepEqual(await contents(afs), { "/d/f": "1\n2\n" });
  }),
];

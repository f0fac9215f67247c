import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { rejectsWith } from "../store/fixtures.js";
import { call, contents, everyKindOfWrite, exactly, historyCase, seed, writeAll } from "./fixtures.js";

export const pastCases = [
  historyCase("at and restore give back exactly the earlier state", async (afs) => {
    await seed(afs);
    const before = await exactly(afs);
    await afs.history.snapshot("seeded");
    await everyKindOfWrite(afs);
    const [after, head] = [await exactly(afs), await afs.history.head()];
    const past = await afs.history.at("seeded");
    assert.deepEqual(await exactly(past), before);
    await rejectsWith("EROFS", past.fs.writeFile("/x", ""));
    await rejectsWith("EROFS", past.kv.set("x", 1));
    assert.equal((await afs.history.restore("seeded")).revision, head + 1);
    assert.deepEqual(await exactly(afs), before);
    await afs.history.restore(head);
    assert.deepEqual(await exactly(afs), after);
    await afs.history.restore(0);
    assert.deepEqual(await exactly(afs), [{}, []]);
  }),

  historyCase("restoring a path changes nothing outside it", async (afs) => {
    await writeAll(afs, { "/d/kept": "1", "/d/moved": "2", "/d/sub/gone": "3", "/deep/er/f": "4", "/other": "5" });
    await writeAll(afs, { "/d/kept": "changed", "/d/added": "new", "/other": "changed" });
    await afs.fs.rename("/d/moved", "/outside");
    await afs.fs.remove("/d/sub");
    await afs.fs.remove("/deep");
    await afs.kv.set("k", 1);
    for (const path of ["/d", "/deep/er/f"]) await afs.history.restore(1, { path });
    const restored = { "/d/kept": "1", "/d/moved": "2", "/d/sub/gone": "3", "/deep/er/f": "4", "/other": "changed" };
    assert.deepEqual(await contents(afs), { ...restored, "/outside": "2" });
    assert.equal(await afs.kv.get("k"), 1);
    await afs.history.restore(1, { path: "/outside" });
    assert.deepEqual(await contents(afs), restored);
    await rejectsWith("ENOENT", afs.history.restore(1, { path: "/never" }));
  }),

  historyCase("a ref is a revision, a snapshot, a time, or a side of a call", async (afs) => {
    const read = async (ref: Parameters<typeof afs.history.at>[0]) => (await afs.history.at(ref)).kv.get("k");
    await afs.kv.set("k", 1);
    await sleep(5);
    const id = await call(afs, () => afs.kv.set("k", 2).then(() => afs.kv.set("k", 3)));
    const idle = await call(afs, async () => {});
    await afs.kv.set("k", 4);
    await afs.history.snapshot("two", { at: 2 });
    const first = (await afs.history.log()).at(-1)?.at as number;
    const refs = [0, 1, "two", { before: id }, { after: id }, { before: idle }, new Date(first), new Date(first - 1)];
    assert.deepEqual(await Promise.all(refs.map(read)), [undefined, 1, 2, 1, 3, 3, 1, undefined]);
    for (const ref of [5, "nope"]) await rejectsWith("ENOENT", read(ref));
    for (const ref of [-1, 1.5, new Date(Number.NaN), {}, null, true, ""])
      await rejectsWith("EINVAL", read(ref as never));
  }),

  historyCase("snapshots are named once, listed in order, and dropped", async (afs) => {
    await afs.history.snapshot("z");
    await afs.kv.set("k", 1);
    await afs.history.snapshot("a");
    await rejectsWith("EEXIST", afs.history.snapshot("a"));
    await rejectsWith("EINVAL", afs.history.snapshot("123"));
    await rejectsWith("ENAMETOOLONG", afs.history.snapshot("x".repeat(256)));
    const listed = (await afs.history.snapshots()).map(({ name, revision }) => `${name}@${revision}`);
    assert.deepEqual(listed, ["z@0", "a@1"]);
    await afs.history.dropSnapshot("a");
    await rejectsWith("ENOENT", afs.history.at("a"));
    await rejectsWith("ENOENT", afs.history.dropSnapshot("a"));
    assert.equal(await afs.history.head(), 1);
  }),

  historyCase("a past view judges expiry at its own time", async (afs) => {
    const { version } = await afs.kv.set("k", 1, { ttlMs: 20 });
    while (await afs.kv.exists("k")) await sleep(10);
    await afs.history.snapshot("expired");
    assert.equal(await (await afs.history.at(version)).kv.get("k"), 1);
    assert.equal(await (await afs.history.at("expired")).kv.get("k"), undefined);
    assert.equal(await afs.history.head(), version);
  }),

  historyCase("diff names what was added, modified, removed and renamed", async (afs) => {
    await seed(afs);
    const from = await afs.history.head();
    await everyKindOfWrite(afs);
    await afs.fs.writeFile("/passing", "");
    await afs.fs.remove("/passing");
    assert.deepEqual(await afs.history.diff(from), {
      files: [
        { path: "/empty", type: "directory", change: "added" },
        { path: "/lib", type: "directory", change: "renamed", from: "/src" },
        { path: "/lib/a.txt", change: "modified", from: "/src/a.txt" },
        { path: "/lib/b.txt", change: "modified", from: "/src/b.txt" },
        { path: "/link", change: "modified" },
        { path: "/log", change: "modified" },
        { path: "/new/copy/a.txt", change: "added" },
        { path: "/new/copy/b.txt", change: "added" },
        { path: "/old/deep/x", change: "removed" },
        { path: "/old/y", change: "removed" },
        { path: "/run.sh", change: "modified" },
      ],
      keys: [
        { namespace: "default", key: "added", change: "added" },
        { namespace: "default", key: "changed", change: "modified" },
        { namespace: "default", key: "removed", change: "removed" },
      ],
    });
    const back = await afs.history.diff(await afs.history.head(), from, { path: "/old/deep" });
    assert.deepEqual(back, { files: [{ path: "/old/deep/x", change: "added" }], keys: [] });
  }),

  historyCase("writing the same bytes again is no difference", async (afs) => {
    await afs.fs.writeFile("/f", "same");
    await afs.fs.remove("/f");
    await afs.fs.writeFile("/f", "sa");
    await afs.fs.appendFile("/f", "me");
    assert.deepEqual(await afs.history.diff(1), { files: [], keys: [] });
    assert.equal(await afs.history.patch(1), "");
  }),

  historyCase("log filters by path, call and agent, and follows renames", async (afs, { open }) => {
    const other = await open({ agent: "other" });
    await afs.fs.writeFile("/a/f", "1");
    await other.fs.writeFile("/unrelated", "");
    const id = await call(afs, () => afs.fs.rename("/a/f", "/a/g").then(() => afs.kv.set("k", 1)));
    await afs.fs.rename("/a", "/b");
    await other.fs.appendFile("/b/g", "2");
    await afs.fs.chmod("/", 0o700);
    const log = async (options: object) => (await afs.history.log(options)).map(({ revision }) => revision);
    assert.deepEqual(await log({ path: "/b/g" }), [6, 3, 1]);
    assert.deepEqual(await log({ path: "/b" }), [6, 5, 3, 1]);
    assert.deepEqual(await log({ path: "/b/g", agent: "other" }), [6]);
    assert.deepEqual(await log({ agent: "other" }), [6, 2]);
    assert.deepEqual(await log({ before: 4, limit: 2 }), [3, 2]);
    assert.deepEqual(await log({ path: "/never/was" }), []);
    await afs.fs.remove("/b");
    assert.deepEqual(await log({ path: "/b/g" }), [8, 6, 3, 1]);
    const ofCall = (await afs.history.log({ call: id })).map(({ at: _, ...rest }) => rest);
    assert.deepEqual(ofCall, [
      { revision: 4, agent: "default", callId: id, paths: [], keys: [{ namespace: "default", key: "k" }] },
      { revision: 3, agent: "default", callId: id, paths: ["/a/f", "/a/g"], keys: [] },
    ]);
    assert.equal((await afs.history.log({ limit: 1 }))[0]?.callId, null);
  }),

  historyCase("blame names the call behind each line, across appends, edits and renames", async (afs, { open }) => {
    const other = await open({ agent: "other" });
    const first = await call(afs, () => afs.fs.writeFile("/f", "a\r\nb\nc\nha"));
    const second = await call(other, () => other.fs.appendFile("/f", "lf\né\n"));
    await afs.fs.rename("/f", "/g");
    await afs.fs.writeFile("/g", "new\na\r\nc\nhalf\né\n");
    assert.deepEqual(await afs.history.blame("/g"), [
      { line: 1, text: "new", revision: 4, agent: "default", callId: null },
      { line: 2, text: "a", revision: 1, agent: "default", callId: first },
      { line: 3, text: "c", revision: 1, agent: "default", callId: first },
      { line: 4, text: "half", revision: 2, agent: "other", callId: second },
      { line: 5, text: "é", revision: 2, agent: "other", callId: second },
    ]);
    assert.equal((await afs.history.blame("/f", { at: 1 })).length, 4);
    await afs.fs.writeFile("/binary", Buffer.of(0));
    await rejectsWith("EINVAL", afs.history.blame("/binary"));
    await rejectsWith("EISDIR", afs.history.blame("/"));
  }),

  historyCase("watch sees another connection's writes in order, and resumes with no gap", async (afs, { open }) => {
    const writer = await open({ connection: "own" });
    const take = async (from: AsyncIterable<{ revision: number }>, count: number) => {
      const seen: number[] = [];
      for await (const { revision } of from) if (seen.push(revision) === count) break;
      return seen;
    };
    await writer.kv.set("early", 0);
    const watching = take(afs.history.watch({ since: 1 }), 3);
    for (let i = 0; i < 6; i++) await writer.kv.set("k", i);
    assert.deepEqual(await watching, [2, 3, 4]);
    assert.deepEqual(await take(afs.history.watch({ since: 4 }), 3), [5, 6, 7]);

    const stop = new AbortController();
    const idle = [take(afs.history.watch({ signal: stop.signal }), 1), take(writer.history.watch(), 1)];
    stop.abort();
    await writer.close();
    assert.deepEqual(await Promise.all(idle), [[], []]);
  }),

  historyCase("under a mount point, history covers that subtree only", async (afs, { open, unique }) => {
    const inside = await open({ mountPoint: "/home" });
    await writeAll(afs, { "/home/f": "1", "/secret": "1" });
    const start = await afs.history.head();
    const both = await call(afs, () => writeAll(afs, { "/home/f": "2", "/secret": "2" }));
    await afs.fs.writeFile("/secret", "3");
    assert.deepEqual((await inside.history.diff(start)).files, [{ path: "/f", change: "modified" }]);
    assert.deepEqual((await inside.history.log({ limit: 1 }))[0]?.paths, ["/f"]);
    assert.doesNotMatch(await inside.history.patch(0), /secret|home/);
    assert.deepEqual(await contents(await inside.history.at(start)), { "/f": "1" });
    await rejectsWith("EACCES", inside.history.undo(both));
    await rejectsWith("EACCES", inside.backup("never-written.db"));
    await rejectsWith("EACCES", inside.history.undo(await afs.history.head(), { dryRun: true }));
    await inside.history.restore(start);
    assert.deepEqual(await contents(afs), { "/home/f": "1", "/secret": "3" });

    await using narrow = await inside.fork(unique("narrow"));
    await narrow.fs.writeFile("/g", "g");
    assert.deepEqual(await contents(narrow), { "/f": "1", "/g": "g" });
    await inside.merge(narrow.workspace);
    await using wide = await afs.fork(unique("wide"));
    await wide.fs.remove("/secret");
    await rejectsWith("EACCES", inside.merge(wide.workspace));
    await inside.history.undo(await call(inside, () => inside.fs.remove("/f")));
    assert.deepEqual(await contents(afs), { "/home/f": "1", "/home/g": "g", "/secret": "3" });
    await inside.history.restore(0);
    assert.deepEqual(await contents(afs), { "/home": "(empty)", "/secret": "3" });
  }),

  historyCase("a watch ends when it is left while it waits, and refuses a false signal", async (afs) => {
    const watching = afs.history.watch();
    const step = watching.next();
    await watching.return?.();
    assert.equal((await step).done, true);
    await rejectsWith("EINVAL", afs.history.watch({ signal: new AbortController() as never }).next());
  }),
];

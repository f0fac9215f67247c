import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { assertClean, collect, KIB, pathsOf } from "../helpers.js";
import { rejectsWith, times } from "../store/fixtures.js";
import type { TestCase } from "../test-case.js";

export const handleCases: readonly TestCase[] = [
  {
    name: "16 connections create 50 files each",
    async run({ open }) {
      const handles = await Promise.all(times(16, () => open({ connection: "own" })));
      await Promise.all(handles.flatMap(({ fs }, i) => times(50, (n) => fs.writeFile(`/d/${i}-${n}`, `${i} ${n}`))));
      const afs = await open();
      assert.equal((await afs.fs.readdir("/d")).length, 800);
      await assertClean(afs);
    },
  },
  {
    name: "8 connections open one empty database at once, and share one root",
    fresh: true,
    async run({ open }) {
      await Promise.all(times(8, async (i) => (await open({ connection: "own" })).fs.writeFile(`/${i}`, "")));
      const afs = await open();
      assert.deepEqual(
        await pathsOf(afs.fs),
        times(8, (i) => `/${i}`),
      );
      assert.equal((await afs.workspaces.list()).length, 1);
      await assertClean(afs);
    },
  },
  {
    name: "workspaces share nothing, and a wrong option creates none",
    async run({ open, unique, workspace }) {
      const afs = await open({ durability: "relaxed" });
      await Promise.all([afs.fs.writeFile("/a", ""), afs.kv.set("k", 1)]);
      for (const name of [workspace.toUpperCase(), `${workspace} `, workspace.padEnd(255, "x")]) {
        const { fs, kv } = await open({ workspace: name });
        assert.deepEqual([await pathsOf(fs), await kv.scan()], [[], []]);
      }
      const never = unique("never");
      const wrong = [
        { agent: "" },
        { readonly: true },
        { quota: { maxBytes: -1 } },
        { mountPoint: "/.." },
        { create: "no" },
      ];
      for (const options of wrong) await rejectsWith("EINVAL", open({ workspace: never, ...(options as object) }));
      await rejectsWith("ENAMETOOLONG", open({ workspace: never, agent: "é".repeat(128) }));
      await rejectsWith("ENAMETOOLONG", open({ workspace: "é".repeat(128) }));
      await rejectsWith("ENOENT", open({ workspace: never, readOnly: true }));
      await rejectsWith("ENOENT", open({ workspace: never, create: false }));
    },
  },
  {
    name: "a mount point is a folder of the workspace, and is never reached through a link",
    async run({ open }) {
      const [whole, inside] = [await open(), await open({ mountPoint: "/agents/one/" })];
      await inside.fs.writeFile("/a", "mine");
      await inside.kv.set("k", "not confined");
      assert.deepEqual(
        [await whole.fs.readFile("/agents/one/a", "utf8"), await whole.kv.get("k")],
        ["mine", "not confined"],
      );
      await rejectsWith("ENOTDIR", open({ mountPoint: "/agents/one/a" }));
      await whole.fs.rename("/agents/one", "/secret");
      await rejectsWith("ENOENT", inside.fs.readFile("/a"));
      await whole.fs.symlink("/secret", "/agents/one");
      await rejectsWith("ENOTDIR", inside.fs.readFile("/a"));
      await rejectsWith("ENOTDIR", inside.fs.writeFile("/b", ""));
      await assertClean(whole);
    },
  },
  {
    name: "a quota refuses every kind of growth, and still lets a workspace be tidied",
    async run({ open }) {
      const afs = await open({ quota: { maxBytes: 10, maxFiles: 3 }, mountPoint: "/m" });
      const { fs } = afs;
      const free = await open();
      await free.fs.writeFile("/outside", "12");
      await fs.writeFile("/a", "12345678");
      function* endless() {
        for (;;) yield Buffer.alloc(64 * KIB);
      }
      const growth = [
        () => fs.appendFile("/a", "x"),
        () => fs.write("/a", "x", { offset: 8 }),
        () => fs.truncate("/a", 9),
        () => fs.copy("/a", "/b"),
        () => fs.writeFile("/b", endless()),
        () => afs.transaction(() => fs.writeFile("/b", "x")),
      ];
      for (const grow of growth) await assert.rejects(grow, { code: "EDQUOT", message: /maxBytes/ }, String(grow));
      await afs.transaction(() => fs.copy("/a", "/b").then(() => fs.remove("/a")));
      await fs.symlink("b", "/l");
      await assert.rejects(fs.writeFile("/c", ""), { code: "EDQUOT", message: /maxFiles/ });
      await free.fs.appendFile("/outside", "over the quota");
      await fs.truncate("/b", 1);
      const { files, liveBytes } = await afs.usage();
      assert.deepEqual([files, liveBytes], [3, 17]);
      await assertClean(free);
    },
  },
  {
    name: "writers at once cannot pass a quota together",
    async run({ open }) {
      const handles = await Promise.all(times(3, () => open({ quota: { maxFiles: 7 }, connection: "own" })));
      const outcomes = await Promise.allSettled(
        handles.flatMap(({ fs }, i) => times(5, (n) => fs.writeFile(`/${i}${n}`, ""))),
      );
      assert.deepEqual(
        outcomes.flatMap((each) => (each.status === "rejected" ? each.reason.code : [])),
        times(8, () => "EDQUOT"),
      );
    },
  },
  {
    name: "a read-only handle reads, and refuses every write with EROFS",
    async run({ open, unique }) {
      const writer = await open();
      const afs = await open({ readOnly: true });
      const { fs, kv } = afs;
      const { version } = await writer.fs.writeFile("/a", "a");
      assert.equal(await afs.transaction((tx) => tx.fs.readFile("/a", "utf8")), "a");
      const never = () => assert.fail("it must not run");
      const writes = [
        () => fs.writeFile("/a", ""),
        () => fs.writeFile("/a", ["a", "stream"]),
        () => fs.update("/a", never),
        () => fs.mkdir("/"),
        () => fs.remove("/missing", { force: true }),
        () => kv.set("k", 1),
        () => kv.delete("k"),
        () => kv.update("k", never),
        () => afs.tools.start("tool"),
        () => afs.track("tool", {}, never),
        () => afs.withLock("job", never),
        () => afs.transaction((tx) => tx.kv.increment("k")),
        () => afs.importDirectory("."),
        () => afs.fork(unique("never")),
        () => afs.workspaces.delete(afs.workspace),
      ];
      for (const write of writes) await assert.rejects(write, { code: "EROFS" }, String(write));
      assert.equal(await afs.history.head(), version);
    },
  },
  {
    name: "close waits for pending work, and later calls give ECLOSED",
    async run({ open }) {
      const [afs, other] = [await open(), await open()];
      await rejectsWith(
        "EINVAL",
        afs.transaction(() => afs.close()),
      );
      const pending = [
        afs.fs.writeFile("/a", ""),
        afs.track("slow", {}, () => sleep(20).then(() => afs.fs.writeFile("/b", ""))),
        afs.transaction(() => sleep(20).then(() => afs.fs.writeFile("/c", ""))),
      ];
      await afs[Symbol.asyncDispose]();
      assert.deepEqual(await pathsOf(other.fs), ["/a", "/b", "/c"]);
      assert.equal((await other.tools.recent())[0]?.status, "success");
      await Promise.all(pending);
      const late = [afs.fs.stat("/"), collect(afs.fs.walk()), afs.kv.set("k", 1), afs.tools.recent(), afs.check()];
      await Promise.all(late.map((call) => rejectsWith("ECLOSED", call)));
      await other.kv.set("k", "the other handle goes on");
    },
  },
];

import assert from "node:assert/strict";
import { collect, LOOKALIKES, pathsOf } from "../helpers.js";
import type { SceneCase } from "../scene.js";
import { rejectsWith, times } from "../store/fixtures.js";

export const treeCases: readonly SceneCase[] = [
  {
    name: "stat and readdir describe files, folders and links",
    given: { "/d/k": "four" },
    async run({ fs }) {
      await fs.symlink("d/k", "/l");
      const before = await fs.stat("/d/k");
      await fs.chmod("/l", 0o751);
      await fs.utimes("/d/k", 0, new Date(1_234_567));
      const stats = await fs.stat("/l");
      const entry = { name: "k", type: "file", size: 4, mode: 0o100751, mtimeMs: 1_234_567 };
      assert.deepEqual(await fs.readdir("/d"), [entry]);
      assert.deepEqual({ ...stats }, { ...before, ...entry, ctimeMs: stats.ctimeMs, version: stats.version });
      assert.ok(stats.version > before.version && stats.nlink === 1 && stats.birthtimeMs > 0);
      const kinds = [stats, await fs.stat("/d"), await fs.lstat("/l")];
      assert.deepEqual(
        kinds.map((each) => `${each.type} ${[each.isFile(), each.isDirectory(), each.isSymbolicLink()]}`),
        ["file true,false,false", "directory false,true,false", "symlink false,false,true"],
      );
      const paths = ["/", "/l", "/d/", "/a", "/d/k/", "/d/k/x"];
      assert.deepEqual(await Promise.all(paths.map((path) => fs.exists(path))), [
        true,
        true,
        true,
        false,
        false,
        false,
      ]);
    },
  },
  {
    name: "names that differ in case, accents or spaces are six entries, in byte order",
    given: Object.fromEntries(LOOKALIKES.slice(2).map((name) => [`/d/${name}`, name])),
    async run({ fs, apart }) {
      for (const name of ["plan", "Plan"]) await fs.writeFile(`/d/${name}`, name, { flag: "wx" });
      const other = (await apart()).fs;
      const names = async (paging = {}) => (await other.readdir("/d", paging)).map(({ name }) => name);
      for (const name of LOOKALIKES) assert.equal(await other.readFile(`/d/${name}`, "utf8"), name);
      assert.deepEqual(await names(), LOOKALIKES);
      assert.deepEqual(await names({ after: "plan", limit: 3 }), LOOKALIKES.slice(2, 5));
    },
  },
  {
    name: "a folder longer than a page is listed, copied and removed whole",
    given: Object.fromEntries(times(520, (i) => [`/d/${1000 + i}`, ""])),
    async run({ fs }) {
      await fs.remove("/d/1499");
      const kept = times(520, (i) => String(1000 + i)).filter((name) => name !== "1499");
      assert.deepEqual(
        (await fs.readdir("/d")).map(({ name }) => name),
        kept,
      );
      await fs.copy("/d", "/e");
      await fs.remove("/d");
      assert.deepEqual(await pathsOf(fs), ["/e", ...kept.map((name) => `/e/${name}`)]);
    },
  },
  {
    name: "mkdir and remove are recursive unless told otherwise",
    given: { "/d/k": "", "/a": "" },
    async run({ fs }) {
      await fs.mkdir("/d/e/f");
      await fs.mkdir("/d/e");
      await rejectsWith("EEXIST", fs.mkdir("/d", { recursive: false }));
      await rejectsWith("ENOENT", fs.mkdir("/x/y", { recursive: false }));
      await rejectsWith("ENOTEMPTY", fs.remove("/d", { recursive: false }));
      await fs.remove("/d/e/f", { recursive: false });
      await fs.remove("/missing/too", { force: true });
      assert.deepEqual(await pathsOf(fs), ["/a", "/d", "/d/e", "/d/k"]);
      await fs.remove("/d");
      await fs.mkdir("/d");
      assert.deepEqual(await pathsOf(fs), ["/a", "/d"]);
    },
  },
  {
    name: "rename moves a tree, replaces a file, and leaves alone what is renamed to itself",
    given: { "/d/k": "k", "/d/e/f": "f", "/a": "a", "/b": "b" },
    async run({ fs }) {
      await fs.rename("/d/k", "/d//k");
      await fs.rename("/d", "/d/e/../../d/");
      const { ino } = await fs.stat("/d/k");
      await fs.mkdir("/empty");
      await fs.rename("/d", "/empty");
      await fs.rename("/a", "/b");
      assert.deepEqual(await pathsOf(fs), ["/b", "/empty", "/empty/e", "/empty/e/f", "/empty/k"]);
      assert.deepEqual([await fs.readFile("/b", "utf8"), await fs.readFile("/empty/k", "utf8")], ["a", "k"]);
      assert.equal((await fs.stat("/empty/k")).ino, ino);
    },
  },
  {
    name: "a copy stores no content, adds to a folder that is there, and goes its own way",
    given: { "/d/k": "new", "/d/e/f": "f", "/to/k": "old", "/to/own": "own" },
    async run({ afs, fs }) {
      await fs.symlink("k", "/d/l");
      await fs.chmod("/d/k", 0o700);
      const { storedBytes } = await afs.usage();
      await fs.copy("/d", "/to");
      await fs.copy("/d/l", "/x/y");
      assert.equal((await afs.usage()).storedBytes, storedBytes);
      await fs.appendFile("/d/k", "er");
      assert.deepEqual(await pathsOf(fs, "/to"), ["/to/e", "/to/e/f", "/to/k", "/to/l", "/to/own"]);
      assert.deepEqual([await fs.readFile("/to/l", "utf8"), await fs.readFile("/x/y", "utf8")], ["new", "new"]);
      assert.deepEqual([await fs.readlink("/to/l"), (await fs.lstat("/x/y")).mode], ["k", 0o100700]);
    },
  },
  {
    name: "a wrong call gives its POSIX code with the operation and path, and changes nothing",
    given: { "/a": "a", "/d/k": "k", "/e/k/x": "x" },
    async run({ afs, fs }) {
      const head = await afs.history.head();
      const error = { name: "AgentFSError", code: "ENOENT", operation: "readFile", path: "/b" };
      await assert.rejects(fs.readFile("/b"), error);
      const wrong = {
        ENOENT: [() => fs.stat(""), () => fs.remove("/b"), () => fs.rename("/a", "/x/a"), () => fs.truncate("/b")],
        ENOTDIR: [() => fs.readdir("/a"), () => fs.writeFile("/a/b", ""), () => fs.rename("/d", "/a")],
        EISDIR: [
          () => fs.readFile("/d"),
          () => fs.writeFile("/", ""),
          () => fs.writeFile("/new/folder/", ""),
          () => fs.rename("/a", "/d"),
          () => fs.copy("/d", "/e"),
        ],
        EEXIST: [() => fs.mkdir("/a"), () => fs.symlink("x", "/a")],
        ENOTEMPTY: [() => fs.rename("/d", "/e")],
        EBUSY: [() => fs.remove("/"), () => fs.rename("/", "/x")],
        ENOTSUP: [() => fs.link("/a", "/b")],
        EINVAL: [
          () => fs.rename("/d", "/d/in"),
          () => fs.copy("/d", "/d/in/deep"),
          () => fs.copy("/", "/x"),
          () => fs.remove("/d/.."),
          () => fs.readlink("/a"),
          () => fs.readFile(7 as never),
          () => fs.readFile("/a", "utf9" as never),
          () => fs.writeFile("/a", {} as never),
          () => fs.writeFile("/a", [1] as never),
          () => fs.writeFile("/a", "", { flag: "r" as never }),
          () => fs.writeFile("/a", "", { ifversion: 1 } as never),
          () => fs.remove("/d", { recursive: "false" as never }),
          () => fs.write("/a", "x", { offset: -1 }),
          () => fs.read("/a", { length: 1.5 }),
          () => fs.chmod("/a", -1),
          () => fs.utimes("/a", 0, new Date(Number.NaN)),
        ],
      };
      for (const [code, calls] of Object.entries(wrong)) {
        for (const call of calls) await assert.rejects(call, { code }, String(call));
      }
      assert.equal(await afs.history.head(), head);
    },
  },
  {
    name: "a name with a lone surrogate or NUL, or past a limit, gives an error that says so",
    async run({ fs }) {
      await assert.rejects(fs.writeFile("/\ud83d", ""), { code: "EINVAL", message: /lone surrogate/ });
      await assert.rejects(fs.mkdir("/a\0b"), { code: "EINVAL", message: /NUL/ });
      await assert.rejects(fs.symlink("\0", "/l"), { code: "EINVAL", message: /NUL/ });
      const name = "雪".repeat(85);
      const path = `/${name}`.repeat(16);
      await assert.rejects(fs.writeFile(`/${name}x`, ""), { code: "ENAMETOOLONG", message: /255 bytes/ });
      await assert.rejects(fs.writeFile(`/${path}`, ""), { code: "ENAMETOOLONG", message: /4,096 bytes/ });
      // The name may also come from a link's target.
      await fs.symlink(`${name}x`, "/l");
      await rejectsWith("ENAMETOOLONG", fs.writeFile("/l", ""));
      await fs.remove("/l");
      assert.deepEqual(await pathsOf(fs), []);
      await fs.writeFile(path, "deep");
      assert.deepEqual(await collect(fs.grep("deep")), [{ path, line: 1, text: "deep" }]);
    },
  },
];

import assert from "node:assert/strict";
import { collect, MIB, pathsOf } from "../helpers.js";
import type { SceneCase } from "../scene.js";
import { rejectsWith } from "../store/fixtures.js";

export const searchCases: readonly SceneCase[] = [
  {
    name: "a walk gives each folder before what it holds, all from one revision",
    given: { "/d/k": "k", "/d/e/f": "", "/d-": "", "/a": "" },
    async run({ fs }) {
      const shallow = await collect(fs.walk("/d", { maxDepth: 1 }));
      assert.deepEqual(
        shallow.map(({ path, type, size }) => [path, type, size]),
        [
          ["/d/e", "directory", 0],
          ["/d/k", "file", 1],
        ],
      );
      const seen: string[] = [];
      for await (const { path } of fs.walk("/")) if (seen.push(path) === 1) await fs.remove("/d");
      assert.deepEqual(seen, ["/a", "/d", "/d/e", "/d/e/f", "/d/k", "/d-"]);
      await rejectsWith("ENOENT", pathsOf(fs, "/d"));
      await rejectsWith("ENOTDIR", pathsOf(fs, "/a"));
    },
  },
  {
    name: "each glob has one answer",
    given: { "/top.md": "", "/x/y/deep.md": "", "/x/.dot": "", "/x/[1].MD": "" },
    async run({ fs }) {
      const answers: [pattern: string, paths: string[], cwd?: string][] = [
        ["**/*.md", ["/top.md", "/x/y/deep.md"]],
        ["x/**/*.md", ["/x/y/deep.md"]],
        ["*.md", ["/top.md"]],
        ["*", ["/x/.dot", "/x/[1].MD", "/x/y"], "/x"],
        ["/*.md", ["/top.md"], "/x"],
        ["**/", ["/x", "/x/y"]],
        ["x/y/**", ["/x/y/deep.md"]],
        ["{top,x/y/deep}.m?", ["/top.md", "/x/y/deep.md"]],
        ["./[s-u]o[!a-o].*", ["/top.md"]],
        ["x[+-9]y/*", []],
        ["{x[+-9]y,no/no}", []],
        ["x/\\[1\\].*", ["/x/[1].MD"]],
        ["missing/*", []],
      ];
      for (const [pattern, paths, cwd] of answers)
        assert.deepEqual(await collect(fs.glob(pattern, { cwd })), paths, pattern);
      await rejectsWith("ENOENT", collect(fs.glob("*", { cwd: "/missing" })));
      await rejectsWith("EINVAL", collect(fs.glob("../*")));
    },
  },
  {
    name: "grep finds literal text or a regular expression, by line, in text files",
    given: { "/a": "one\r\na.c 9%\r\nABC\r\nlast", "/d/k.ts": "abc\n", "/binary": "\0abc" },
    async run({ fs }) {
      await fs.symlink("d/k.ts", "/l");
      const found = async (...args: Parameters<typeof fs.grep>) =>
        (await collect(fs.grep(...args))).map(({ path, line, text }) => `${path}:${line}:${text}`);
      assert.deepEqual(await found("a.c"), ["/a:2:a.c 9%"]);
      assert.deepEqual(await found("^a.c$", { regex: true, ignoreCase: true }), ["/a:3:ABC", "/d/k.ts:1:abc"]);
      assert.deepEqual(await found("ABC", { ignoreCase: true, glob: "*.ts" }), ["/d/k.ts:1:abc"]);
      assert.deepEqual(await found("last", { path: "/a" }), ["/a:4:last"]);
      assert.deepEqual(await found("decoy"), []);
      assert.deepEqual(await collect(fs.grep("ABC", { context: 2 })), [
        { path: "/a", line: 3, text: "ABC", before: ["one", "a.c 9%"], after: ["last"] },
      ]);
      await rejectsWith("ENOENT", found("x", { path: "/missing" }));
      await rejectsWith("EINVAL", found("(", { regex: true }));
    },
  },
  {
    name: "grep finds a match that lies across two pieces of a large file",
    given: { "/a": `${"1234567\n".repeat(MIB / 8 - 1)}1234 雪雪\nend 雪雪` },
    async run({ fs }) {
      assert.deepEqual(await collect(fs.grep("雪雪")), [
        { path: "/a", line: MIB / 8, text: "1234 雪雪" },
        { path: "/a", line: MIB / 8 + 1, text: "end 雪雪" },
      ]);
    },
  },
];

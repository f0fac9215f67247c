import { describe, expect, it } from "vitest";
import { databases, kinds, openKit, openStore, start, turnOf } from "./helpers.js";

const numbered = (length, path, content = "") =>
  Object.fromEntries(Array.from({ length }, (_, i) => [path(i), content]));

describe.each(kinds)("searching on $name", (kind) => {
  it("gives one answer to each glob", async () => {
    const { json, fails } = await start(kind, { "/top.md": "", "/x/y/deep.md": "" });
    expect(await json("glob", { pattern: "**/*.md" })).toEqual(["/top.md", "/x/y/deep.md"]);
    expect(await json("glob", { pattern: "x/**/*.md" })).toEqual(["/x/y/deep.md"]);
    expect(await json("glob", { pattern: "*.md" })).toEqual(["/top.md"]);
    expect(await json("glob", { pattern: "*", path: "/x" })).toEqual(["/x/y/"]);
    expect(await json("glob", { pattern: "/x/*/*.md" })).toEqual(["/x/y/deep.md"]);
    expect(await fails("glob", { pattern: "../*", path: "/x" })).toContain('cannot hold ".."');
  });

  it("greps literally unless told otherwise", async () => {
    const { ok, fails } = await start(kind, { "/a.ts": "a.c\nabc\nABC\nx\ny\n", "/d/b.md": "abc" });
    expect(await ok("grep", { pattern: "a.c" })).toBe("/a.ts:1:a.c");
    expect(await ok("grep", { pattern: "^a.c$", regex: true, glob: "*.md" })).toBe("/d/b.md:1:abc");
    expect(await ok("grep", { pattern: "abc", path: "/a.ts", ignore_case: true, context: 1 })).toBe(
      "/a.ts-1-a.c\n/a.ts:2:abc\n/a.ts:3:ABC\n/a.ts-4-x",
    );
    expect(await ok("grep", { pattern: "x|y" })).toMatch(/^No matches\..*set regex to true/s);
    expect(await fails("grep", { pattern: "(", regex: true })).toContain("not valid");
  });

  it("finds literal text in either Unicode form", async () => {
    const { ok } = await start(kind, { "/a": "caf\u00e9 (1.)\ncafe\u0301 (1.)\ncaf\u00e9 12" });
    expect(await ok("grep", { pattern: "caf\u00e9 (1.)" })).toBe("/a:1:caf\u00e9 (1.)\n/a:2:cafe\u0301 (1.)");
  });

  it("never hides why grep found less", async () => {
    const { ok, fails } = await start(kind, { "/blob": Buffer.from("hit\0"), "/many": "hit\n".repeat(101) });
    expect(await fails("grep", { pattern: "hit", path: "/missing" })).toContain("does not exist");
    expect(await fails("grep", { pattern: "hit", path: "/blob" })).toContain("is binary");
    const text = await ok("grep", { pattern: "hit" });
    expect(text.match(/^\/many:/gm)).toHaveLength(100);
    expect(text).toContain('[Not searched, being no text: "/blob".]\n[There are more matches than the 100 shown.');
  });

  it("shows the part of a long line that matches, cut between characters", async () => {
    const { ok } = await start(kind, { "/a": `${"🐢".repeat(5000)}needle${"🐢".repeat(5000)}` });
    expect(await ok("grep", { pattern: "needle" })).toMatch(
      /^\/a:1:…(🐢){63}needle(🐢){184}… \[of 20,006 characters\]$/u,
    );
  });

  it("searches only the mount that is named", async () => {
    const [one, two] = [await kind.create(), await kind.create()];
    await one.put({ "/n.md": "same", "/node_modules/n.md": "", "/.git/n.md": "" });
    await two.put({ "/n.md": "same" });
    const mounts = [
      { name: "docs", ...one.mount },
      { name: "docs2", ...two.mount },
    ];
    const { json, fails } = turnOf(await openKit({ mounts }));
    expect(await json("fs_search", { path: "docs", pattern: "**/*.md" })).toEqual({
      matches: ["docs/n.md"],
      truncated: false,
    });
    expect((await json("fs_search", { path: ".", pattern: "**/*.md" })).matches).toEqual(["docs/n.md", "docs2/n.md"]);
    expect(await fails("fs_search", { path: "docs/../docs2", pattern: "*" })).toContain("outside its mount");
    expect(await fails("fs_search", { path: "doc", pattern: "*" })).toContain('Begin the path with "docs" or "docs2"');
    const { ok } = turnOf(await openKit({ mounts, toolset: "files" }));
    expect(await ok("grep", { pattern: "same", path: "/docs2" })).toBe("/docs2/n.md:1:same");
    expect(await ok("grep", { pattern: "same" })).toBe("/docs/n.md:1:same\n/docs2/n.md:1:same");
  });

  it("gives 100 results of fs_search, and at most 1,000", async () => {
    const { json } = await start(
      kind,
      numbered(1001, (i) => `/f${i}`),
      { toolset: "mounts" },
    );
    const search = (maxResults) => json("fs_search", { path: "", pattern: "*", maxResults });
    expect(await search()).toMatchObject({ matches: { length: 100 }, truncated: true });
    expect(await search(5000)).toMatchObject({ matches: { length: 1000 }, truncated: true });
  });
});

describe.each(databases)("the cost of reading on $name", (kind) => {
  async function counted(files) {
    const { db, afs, put } = await kind.create();
    await put(files);
    const cost = { reads: 0, bytes: 0 };
    const counting = new Proxy(db, {
      get(target, key) {
        if (key !== "get" && key !== "scan") return target[key]?.bind?.(target) ?? target[key];
        return async (...args) => {
          const rows = await target[key](...args);
          cost.reads++;
          for (const value of rows.flat().flatMap((row) => Object.values(row ?? {})))
            cost.bytes += value?.byteLength ?? 0;
          return rows;
        };
      },
    });
    const kit = await openKit({ filesystem: await openStore({ db: counting, workspace: afs.workspace }) });
    return { cost: Object.assign(cost, { reads: 0, bytes: 0 }), ...turnOf(kit) };
  }

  it("grows with batches, not files, for grep", async () => {
    const { ok, cost } = await counted({ ...numbered(2000, (i) => `/d${i % 40}/f${i}`, "hay\n"), "/z": "needle" });
    expect(await ok("grep", { pattern: "needle" })).toBe("/z:1:needle");
    expect(cost.reads).toBeGreaterThan(0);
    expect(cost.reads).toBeLessThan(50);
  });

  it("is not the whole file for one page", async () => {
    const { ok, cost } = await counted({ "/big": "a line of text\n".repeat(1_200_000) });
    expect(await ok("read_file", { path: "/big", limit: 1 })).toContain("17,999,985 more bytes");
    expect(cost.bytes).toBeGreaterThan(0);
    expect(cost.bytes).toBeLessThan(5_000_000);
  });
});

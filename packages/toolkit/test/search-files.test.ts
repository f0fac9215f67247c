import { describe, expect, it } from "vitest";
import { databases, disk, openKit, openStore, start, turnOf } from "./helpers.js";

const NOTES = {
  "/notes/dana.md": "# Dana\n\nShe has allergies, so no Thai restaurants.\n",
  "/notes/lunch.txt": "A restaurant by the pond.\n",
  "/src/a.ts": "parseConfig();\n",
};
const hitsIn = (text) => JSON.parse(text.split("\n\n[")[0]);
const pathsIn = (text) => hitsIn(text).map(({ path }) => path);

describe.each(databases)("search_files on $name", (kind) => {
  it("finds what a tool has just written, best first, and is recorded", async () => {
    const { ok, json, afs } = await start(kind, NOTES, { search: true });
    expect(await json("search_files", { query: "allergy restaurant" })).toEqual([
      { path: "/notes/dana.md", line: 3, snippet: "She has allergies, so no Thai restaurants." },
      { path: "/notes/lunch.txt", line: 1, snippet: "A restaurant by the pond." },
    ]);
    await ok("edit_file", { path: "/notes/lunch.txt", old_string: "pond", new_string: "lake" });
    expect(await ok("search_files", { query: "pond" })).toMatch(/^\[\]\n\n\[No file holds/);
    expect(await ok("search_files", { query: "pond", glob: "*.py" })).toMatch(/No file within that path and glob/);
    expect((await afs.tools.recent())[0]).toMatchObject({ name: "search_files", params: { query: "pond" } });
  });
});

describe("search_files", () => {
  const [kind] = databases;

  it("is offered only when asked for, to each trust, and needs a workspace", async () => {
    const names = async (options) =>
      turnOf((await start(kind, {}, options)).kit, "public").turn.tools.map((t) => t.name);
    expect(await names({})).not.toContain("search_files");
    expect(await names({ search: true })).toContain("search_files");
    await expect(start(disk, {}, { search: true })).rejects.toThrow(/search needs files in a workspace/);
  });

  it.each([
    [{ query: "restaurant", path: "/notes/", glob: "*.md, *.ts" }, ["/notes/dana.md"]],
    [{ query: "restaurant", path: "/notes", glob: "notes/*.txt" }, ["/notes/lunch.txt"]],
    [{ query: "restaurant", path: "/notes/dana.md" }, ["/notes/dana.md"]],
    [{ q: "allergy restaurant", top_k: "1", path: null, glob: "" }, ["/notes/dana.md"]],
    [{ pattern: "parse_config", limit: 5000, recursive: true }, ["/src/a.ts"]],
    [{ query: ["allergy pond"], glob: "!*.txt" }, ["/notes/dana.md"]],
    [{ keywords: '"pond" AND (' }, ["/notes/lunch.txt"]],
  ])("takes %j", async (input, paths) => {
    const { ok } = await start(kind, NOTES, { search: true });
    expect(pathsIn(await ok("search_files", input))).toEqual(paths);
  });

  it("says what is wrong with a call", async () => {
    const { fails } = await start(kind, NOTES, { search: true });
    expect(await fails("search_files", {})).toMatch(/query/);
    expect(await fails("search_files", { query: "a", path: "/note" })).toMatch(/"\/note"/);
    expect(await fails("search_files", { query: "a ".repeat(6000) })).toMatch(/10,000 characters/);
  });

  it("neither shows, weighs nor embeds what is denied, also after a rename or through a link", async () => {
    const sent = [];
    const embed = (texts) => texts.map((text) => [sent.push(text) && 0]);
    const afs = await openStore({ search: { embed, model: "m" } });
    const files = { "/a": "apple", "/b": "berry", "/open/c": "apple cherry", "/private/d": "apple damson" };
    for (const [path, text] of Object.entries({ ...files, "/x.env": "apple elder" }))
      await afs.fs.writeFile(path, text);
    await afs.fs.symlink("/private", "/link");
    const { ok, fails } = turnOf(await openKit({ filesystem: afs, search: true, deny: ["private/", "*.env"] }));
    expect(pathsIn(await ok("search_files", { query: "apple" }))).toEqual(["/a", "/open/c"]);
    await afs.fs.rename("/open", "/private/open");
    // If the hidden files counted, "apple" would be the commoner word, and weigh less.
    expect(pathsIn(await ok("search_files", { query: "berry apple" }))).toEqual(["/a", "/b"]);
    for (const path of ["/private", "/link", "/x.env"])
      expect(await fails("search_files", { query: "apple", path })).toBe(await fails("ls", { path }));
    expect(sent.join()).not.toMatch(/damson|elder/);
  });

  it("shows a saved output only to turns of its trust or higher", async () => {
    const { kit, turn, ok } = await start(kind, {}, { search: true });
    const { path } = await turn.evict("call_1", "turtle\n".repeat(20_000));
    expect(pathsIn(await ok("search_files", { query: "turtle" }))).toEqual([path]);
    expect(pathsIn(await turnOf(kit, "agent").ok("search_files", { query: "turtle" }))).toEqual([]);
  });

  it("searches each mount that is a workspace, and names those on disk", async () => {
    const [one, two, folder] = [await kind.create(), await kind.create(), await disk.create()];
    await one.put({ "/a": "turtle", "/b": "turtle pond", "/hidden": "turtle" });
    await two.put({ "/c": "a turtle" });
    const mounts = [
      { name: "one", ...one.mount, deny: ["hidden"] },
      { name: "two", ...two.mount },
      { name: "disk", ...folder.mount },
    ];
    const { ok, fails } = turnOf(await openKit({ mounts, search: true }));
    const text = await ok("search_files", { query: "turtle" });
    expect(pathsIn(text).slice(0, 2).sort()).toEqual(["one/a", "two/c"]);
    expect([pathsIn(text).slice(2), text]).toEqual([["one/b"], expect.stringMatching(/on a disk: .*disk/)]);
    expect(pathsIn(await ok("search_files", { query: "turtle", glob: "two/**" }))).toEqual(["two/c"]);
    expect(await fails("search_files", { query: "turtle", path: "disk" })).toMatch(/has no index/);
  });

  it("keeps to a page, and tells of a failed embedder without its message", async () => {
    const afs = await openStore({ search: { model: "m", embed: () => Promise.reject(new Error("internal.example")) } });
    for (let i = 0; i < 20; i++) await afs.fs.writeFile(`/${i}`, "turtle ".repeat(50));
    const { ok } = turnOf(await openKit({ filesystem: afs, search: true, limits: { pageChars: 2000 } }));
    const text = await ok("search_files", { query: "turtle" });
    expect(text).toMatch(/Only the best \d fit.*words alone/s);
    expect(text).not.toContain("internal.example");
  });
});

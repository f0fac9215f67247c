import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { kinds, start, turnOf } from "./helpers.js";

const edit = (old_string, new_string, more = {}) => ({ path: "/a", old_string, new_string, ...more });
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const latin1 = (text) => Buffer.from(text, "latin1");
const slots = (word) => Array.from({ length: 20 }, (_, i) => `${word} ${i};\n`).join("");

describe.each(kinds)("changing files on $name", (kind) => {
  it("creates parents, and replaces a file only when told to", async () => {
    const { ok, fails, text, chmod, mode, names } = await start(kind);
    await ok("write_file", { path: "/x/y/a", content: "one" });
    expect(await fails("write_file", { path: "/x/y/a", content: "two" })).toMatch(/edit_file.*overwrite: true/);
    expect(await text("/x/y/a")).toBe("one");
    await chmod("/x/y/a", 0o751);
    await ok("write_file", { path: "/x/y/a", content: "two", overwrite: true });
    await ok("edit_file", edit("two", "2", { path: "/x/y/a" }));
    expect([await text("/x/y/a"), await mode("/x/y/a"), await names("/x/y")]).toEqual(["2", 0o751, ["a"]]);
    expect(await fails("write_file", { path: "/x", content: "", overwrite: true })).toContain("is a directory");
    expect(await fails("write_file", { path: "/new/", content: "" })).toContain("names a directory");
    expect(await fails("write_file", { path: "/new/a", content: "\ud83d" })).toContain("surrogate");
    expect(await names("/")).toEqual(["x"]);
  });

  it("lets one of several parallel creations of a file win", async () => {
    const { turn, text } = await start(kind);
    const results = await Promise.all(
      [..."01234"].map((content) => turn.call("write_file", { path: "/d/a", content })),
    );
    expect(results.flatMap(({ isError }, i) => (isError ? [] : String(i)))).toEqual([await text("/d/a")]);
  });

  it.each([
    ["dollar signs", "price: TBD", "TBD", "$$5 [$&]", "price: $$5 [$&]"],
    ["LF typed for CRLF", "one\r\ntwo\r\n", "one\ntwo", "uno\ndos", "uno\r\ndos\r\n"],
    ["CRLF as it was read", "one\r\ntwo\r\n", "one\r\ntwo", "uno\r\ndos", "uno\r\ndos\r\n"],
    ["a line added to CRLF", "one\r\ntwo", "two", "two\nthree", "one\r\ntwo\r\nthree"],
    ["a line taken from CRLF", "one\r\ntwo\r\n", "\ntwo", "", "one\r\n"],
    ["mixed endings", "a\r\nb\nc\r\nd\ne\r\n", "b\nc\nd\n", "new\nb\nc\nD\n", "a\r\nnew\nb\nc\r\nD\ne\r\n"],
    ["a byte-order mark", "\ufeffone\n", "one", "uno", "\ufeffuno\n"],
    ["a typed byte-order mark", "\ufeffone\n", "\ufeffone", "\ufeffuno", "\ufeffuno\n"],
    ["Latin-1", latin1("café \x80\x81 old"), "café €", "thé “", latin1("thé \x93\x81 old")],
    ["UTF-16LE", utf16("one\r\n🐢"), "one\n", "雪\n", utf16("雪\r\n🐢")],
    ["UTF-16BE", utf16("one 🐢").swap16(), "one", "雪", utf16("雪 🐢").swap16()],
  ])("changes no byte outside the match: %s", async (_, before, old, replacement, after) => {
    const { ok, bytes } = await start(kind, { "/a": before });
    await ok("edit_file", edit(old, replacement));
    expect(await bytes("/a")).toEqual(Buffer.from(after));
  });

  it("reads and searches Latin-1 and UTF-16, however large", async () => {
    const filler = "plain\n".repeat(200_000);
    const files = { "/l": latin1("un café\n"), "/late": latin1(`${filler}café`), "/u": utf16("le café\r\n") };
    const { ok } = await start(kind, { ...files, "/v": utf16(`${filler}café`).swap16() });
    expect(await ok("read_file", { path: "/l" })).toMatch(/^un café\n.*Latin-1/s);
    expect(await ok("read_file", { path: "/late", line_offset: 200_000 })).toMatch(/^café\n.*Latin-1/s);
    expect(await ok("read_file", { path: "/u" })).toBe("le café\r\n");
    expect(await ok("grep", { pattern: "café" })).toBe("/l:1:un café\n/late:200001:café\n/u:1:le café\n/v:200001:café");
  });

  it.each([
    ["a tab", "x\n\tindented\n", edit("    indented", "y"), /Line 2 .*a tab.*\\tindented/],
    ["a no-break space", "a\u00a0b", edit("a b", "y"), /Line 1 .*whitespace.*\\u00a0/],
    ["bare CR endings", "one\rtwo", edit("one\ntwo", "y"), /end in a bare "\\r"/],
    ["an empty file", "", edit("x", "y"), /file is empty/],
    ["another middle", "first\nmiddle\nlast\n", edit("first\nother\nlast", "y"), /not found\. Read the file/],
    ["an empty old_string", "x", edit("", "y"), /must not be empty/],
    ["several matches", "x\n\nx x\n", edit("x", "y"), /3 matches, at lines 1, 3\. .*replace_all/],
    ["overlapping matches", "aaa", edit("aa", "y"), /2 matches/],
    ["half a character", "🐢", edit("\ud83d", "y"), /surrogate/],
    ["no new_string", "x", { path: "/a", old_string: "x" }, /either old_string and new_string, or edits/],
    ["a character that Latin-1 lacks", latin1("café"), edit("caf", "雪"), /Latin-1.*"雪"/],
    ["damaged UTF-8", Buffer.concat([Buffer.from("é é x"), Buffer.of(0xff)]), edit("x", "y"), /not valid UTF-8/],
    ["an unknown encoding", Buffer.of(0xcf, 0xf0, 0xe8, 0xe2, 0xe5, 0xf2, 0x78), edit("x", "y"), /cannot be told/],
  ])("refuses, and says why: %s", async (_, before, input, message) => {
    const { fails, bytes } = await start(kind, { "/a": before });
    expect(await fails("edit_file", input)).toMatch(message);
    expect(await bytes("/a")).toEqual(Buffer.from(before));
  });

  it("makes several edits, all or none", async () => {
    const { ok, fails, text } = await start(kind, { "/a": "x x y" });
    const first = { old_string: "x", new_string: "xx", replace_all: true };
    const edits = (old_string) => ({ path: "/a", edits: [first, { old_string, new_string: "z" }] });
    expect(await fails("edit_file", edits("nowhere"))).toContain("Edit 2 of 2 failed, so none was made");
    expect(await text("/a")).toBe("x x y");
    expect(await ok("edit_file", edits("xx y"))).toContain("3 replacements");
    expect(await text("/a")).toBe("xx z");
  });

  it("lands 20 edits of one file made at once", async () => {
    const { kit, text } = await start(kind, { "/a": slots("todo") });
    await Promise.all(
      Array.from({ length: 20 }, (_, i) => turnOf(kit).ok("edit_file", edit(`todo ${i};`, `done ${i};`))),
    );
    expect(await text("/a")).toBe(slots("done"));
  });

  if (kind.name !== "memory") {
    it("lands 20 edits of one file from two processes", async () => {
      const { location, afs, text } = await start(kind, { "/a": slots("todo") });
      const script = fileURLToPath(new URL("./editor.js", import.meta.url));
      const where = [kind.adapter ?? "disk", location, afs?.workspace ?? ""];
      await Promise.all(["0", "10"].map((from) => promisify(execFile)(process.execPath, [script, from, ...where])));
      expect(await text("/a")).toBe(slots("done"));
    });
  }

  it("moves onto an existing file only when told to", async () => {
    const { ok, fails, text, names } = await start(kind, { "/a": "A", "/b": "B", "/d/f": "F" });
    expect(await fails("move_file", { source: "/a", destination: "/b" })).toContain("overwrite: true");
    expect(await fails("move_file", { source: "/a", destination: "//a", overwrite: true })).toContain("is the source");
    expect(await fails("move_file", { source: "/a", destination: "/d", overwrite: true })).toContain("whole new path");
    expect(await fails("move_file", { source: "/d", destination: "/d/x/y" })).toContain("lies inside it");
    expect([await text("/a"), await text("/b"), await names("/d")]).toEqual(["A", "B", ["f"]]);
    await ok("move_file", { source: "/a", destination: "/b", overwrite: true });
    await ok("move_file", { source: "/d", destination: "/x/y" });
    expect([await names("/"), await text("/b"), await text("/x/y/f")]).toEqual([["b", "x"], "A", "F"]);
  });

  it("deletes a full directory only when told to, and never through a link", async () => {
    const { ok, fails, link, names } = await start(kind, { "/keep/a": "", "/d/a": "" });
    await link("../keep", "/d/link");
    await link("keep", "/link");
    expect(await fails("delete_file", { path: "/d" })).toContain("recursive: true");
    expect(await fails("delete_file", { path: "/", recursive: true })).toContain("is a mount");
    expect(await fails("delete_file", { path: "/nothing" })).toContain("does not exist");
    await ok("delete_file", { path: "/d", recursive: true });
    await ok("delete_file", { path: "/link", recursive: true });
    expect([await names("/"), await names("/keep")]).toEqual([["keep"], ["a"]]);
  });

  it("edits the file that a link leads to, and keeps the link", async () => {
    const { ok, fails, link, text } = await start(kind, { "/real": "old" });
    await link("real", "/a");
    await link("loop", "/loop");
    await ok("edit_file", edit("old", "new"));
    expect(await text("/real")).toBe("new");
    expect(await fails("read_file", { path: "/loop" })).toContain("loop of links");
  });
});

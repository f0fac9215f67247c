import { applyEdits, openTurn } from "@agentfs/toolkit/internal";
import fc from "fast-check";
import { expect, it } from "vitest";
import { disk, pages, start } from "./helpers.js";

const text = (constraints) => fc.string({ unit: fc.constantFrom("a", "b", "é", "🐢", "\n", "\r\n"), ...constraints });
const encodings = {
  "UTF-8": (content) => Buffer.from(content),
  "UTF-16LE": (content) => Buffer.from(`\ufeff${content}`, "utf16le"),
  "UTF-16BE": (content) => Buffer.from(`\ufeff${content}`, "utf16le").swap16(),
};

it("gives pages that join to the file, whatever their size", async () => {
  const request = fc.oneof(
    fc.record({ limit: fc.integer({ min: 1, max: 4 }) }),
    fc.record({ max_chars: fc.integer({ min: 1, max: 9 }) }),
  );
  const { ok, put } = await start(disk, {}, { limits: { pageChars: 7 } });
  const encoding = fc.constantFrom(...Object.values(encodings));
  const property = fc.asyncProperty(
    text({ minLength: 1, maxLength: 40 }),
    encoding,
    request,
    async (content, encode, first) => {
      await put({ "/a": encode(content) });
      expect((await pages(ok, "read_file", { path: "/a", ...first })).join("")).toBe(content);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it.each(Object.keys(encodings))("reads a character that lies across two reads of a %s file", async (encoding) => {
  const content = `${"a".repeat(131_070)}🐢\n${"b".repeat(131_068)}🐢\nend`;
  const { kit, ok } = await start(disk, { "/a": encodings[encoding](content) });
  expect((await pages(ok, "read_file", { path: "/a" })).join("")).toBe(content);
  const page = await openTurn(kit, { trust: "public" }).run("read", {}, ({ files }) =>
    files.readPage("/a", { lineOffset: 2, maxChars: 1 }),
  );
  expect(page).toMatchObject({ text: "e", encoding, remainingBytes: encoding === "UTF-8" ? 2 : 4 });
});

it("changes nothing around a match, whichever line endings were typed", () => {
  const property = fc.property(text(), text(), text(), text(), fc.boolean(), (before, old, given, after, asLf) => {
    const lf = (some) => some.replaceAll("\r\n", "\n");
    const edit = { oldString: asLf ? lf(`<${old}>`) : `<${old}>`, newString: `(${lf(given)})` };
    const edited = applyEdits(`${before}<${old}>${after}`, [edit]).text.split(/[()]/);
    expect([edited[0], lf(edited[1]), edited[2]]).toEqual([before, lf(given), after]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("copes with a million matches on one line", () => {
  const line = "a".repeat(1_000_000);
  expect(applyEdits(line, [{ oldString: "a", newString: "b", replaceAll: true }]).replacements).toBe(1_000_000);
  expect(() => applyEdits(line, [{ oldString: "a".repeat(100_000), newString: "b" }])).toThrow("50 or more matches");
});

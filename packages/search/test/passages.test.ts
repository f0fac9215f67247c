import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { expect, it } from "vitest";
import { hashOf, passagesOf } from "../src/text/passages.js";
import { snippetOf } from "../src/text/snippet.js";

const SEEDED = { seed: 1, numRuns: 200 };
const piece = fc.constantFrom("word ", "x", "\n", "\r\n", "\n\n", "\n\n# Title\n", "过敏", "。", "😀", "é", "a,b");
const texts = fc
  .array(fc.tuple(piece, fc.constantFrom(1, 2, 90, 700)), { maxLength: 20 })
  .map((runs) => runs.map(([text, count]) => text.repeat(count)).join(""));

it("cuts any text into whole characters, with no gap, and knows each passage's line", () => {
  const check = (text) => {
    const bytes = Buffer.from(text);
    let before = "";
    for (const { start, end, line } of passagesOf(bytes)) {
      const passage = bytes.subarray(start, end);
      expect([isUtf8(passage), passage.length <= 2000, line]).toEqual([true, true, before.split("\n").length]);
      before += passage;
    }
    expect(before).toBe(text);
  };
  fc.assert(fc.property(texts, check), SEEDED);
});

it("leaves the other sections' passages as they were when one section grows", () => {
  const sections = Array.from({ length: 20 }, (_, i) => `# Part ${i}\n\n${`Sentence ${i}. `.repeat(40)}\n\n`);
  const hashesOf = (parts) => {
    const bytes = Buffer.from(parts.join(""));
    return Array.from(passagesOf(bytes), ({ start, end }) => hashOf(bytes.toString("utf8", start, end)));
  };
  const [before, after] = [hashesOf(sections), hashesOf(sections.with(3, `${sections[3]}One more line.\n\n`))];
  expect(before.flatMap((hash, i) => (hash === after[i] ? [] : i))).toEqual([3]);
});

it("gives a snippet that holds the word, and starts on the line that it names", () => {
  const check = (before, after) => {
    const passage = `${before} needle ${after}`;
    const { text, skipped } = snippetOf(passage, new Map([["needl", 1]]));
    expect([text.includes("needle"), text.length <= 300, text.isWellFormed()]).toEqual([true, true, true]);
    expect(passage.split("\n")[skipped]).toContain(text.split("\n")[0]);
  };
  fc.assert(fc.property(texts, texts, check), SEEDED);
});

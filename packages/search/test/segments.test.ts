import { Pace } from "@agentfs/tree";
import fc from "fast-check";
import { expect, it } from "vitest";
import { SegmentBuilder } from "../src/segment/builder.js";
import { PostingReader, termsIn } from "../src/segment/postings.js";
import { FULL_BYTES, worthMerging } from "../src/segment/segment.js";
import { merge } from "../src/stored/shelf.js";

async function segmentOf(files) {
  const builder = new SegmentBuilder(1, new Pace());
  for (const { ino, text } of files) {
    await builder.addFile({ node: { ino, edition: ino }, utf8: Buffer.from(text), isVerbatim: true });
  }
  return builder.finish();
}

/** All that a segment says, however its terms are spread over blocks. */
function contentsOf({ unsaved: [documents, ...blocks] }) {
  const terms = new Map();
  for (const [term, postings] of blocks.flatMap((block) => [...termsIn(block)])) {
    terms.set(term, []);
    for (const from = new PostingReader(postings); from.next(); ) terms.get(term).push([from.passage, from.count]);
  }
  return { documents, terms };
}

it("merges segments into just what their kept files would have made", async () => {
  const word = fc.oneof(fc.constantFrom("turtle", "parseConfig", "花生过敏", "\n\n"), fc.nat(5000));
  const text = fc.array(word, { maxLength: 500, size: "max" }).map((words) => words.join(" "));
  const file = fc.record({ ino: fc.maxSafeNat(), text, isKept: fc.boolean() });
  const check = async (groups) => {
    const keeps = groups.map((files) => files.map(({ isKept }) => isKept));
    const merged = await merge(undefined, await Promise.all(groups.map(segmentOf)), keeps, new Pace());
    const kept = groups.flat().filter(({ isKept }) => isKept);
    expect(merged.map(contentsOf)).toEqual(kept.length > 0 ? [contentsOf(await segmentOf(kept))] : []);
  };
  const groups = fc.array(fc.array(file, { maxLength: 4 }), { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(groups, check), { seed: 1, numRuns: 25 });
});

it("keeps segments few, and rewrites each byte only a few times", () => {
  const [count, size] = [4096, 2000];
  let [segments, rewritten, most] = [[], 0, 0];
  for (let i = 0; i < count; i++) {
    segments.push({ info: { bytes: size } });
    most = Math.max(most, segments.length);
    const parts = worthMerging(segments, 4);
    if (parts.length === 0) continue;
    const bytes = parts.reduce((sum, { info }) => sum + info.bytes, 0);
    expect(bytes).toBeLessThanOrEqual(FULL_BYTES);
    segments = [...segments.filter((each) => !parts.includes(each)), { info: { bytes } }];
    rewritten += bytes;
  }
  expect(Math.max(most, rewritten / (count * size))).toBeLessThan(2 * Math.log2(count));
});

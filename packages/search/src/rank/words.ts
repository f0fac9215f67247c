// A file's score is the mean of two BM25 scores: that of its best passage, which rewards words that stand together, and
// that of the whole file, which still finds words that stand apart. Every count is over the searched files alone, and
// terms are summed in the query's order, so a score does not depend on how the index happens to be cut into segments.
import type { Reader } from "@agentfs/db";
import type { File, Placement, Shard } from "../placement.js";
import { PostingReader } from "../segment/postings.js";
import { readPostings } from "../stored/blocks.js";
import { Best, type Match } from "./best.js";

const K1 = 1.2;
const B = 0.75;

export interface WordRanking {
  readonly matches: readonly Match[];
  /** How telling each term of the query is. */
  readonly weights: ReadonlyMap<string, number>;
}

/** Scores by passage and by document. All are 0 between searches, which spares each the cost of a new array. */
const scratch = { passages: new Float64Array(0), documents: new Float64Array(0) };

export async function rankByWords(db: Reader, placement: Placement, terms: readonly string[], limit: number) {
  const { shards, totals } = placement;
  const segments = shards.map(({ segment }) => segment);
  const postings = await readPostings(db, segments, terms);
  const weights = postings.map((lists) => {
    const holders = shards.reduce((sum, shard, i) => sum + filesHolding(shard, lists[i] as Uint8Array), 0);
    return Math.log(1 + (totals.files - holders + 0.5) / (holders + 0.5));
  });
  const best = new Best(limit);
  for (const [i, shard] of shards.entries()) {
    const found: number[] = [];
    for (const [term, lists] of postings.entries()) {
      addTerm(shard, lists[i] as Uint8Array, weights[term] as number, totals, found);
    }
    offerAll(shard, found, best);
  }
  return { matches: best.matches, weights: new Map(terms.map((term, i) => [term, weights[i] as number])) };
}

function filesHolding({ segment, files }: Shard, postings: Uint8Array): number {
  const { documentOf } = segment.documents;
  let [count, last] = [0, -1];
  for (const from = new PostingReader(postings); from.next(); ) {
    const document = documentOf[from.passage] as number;
    if (document !== last && files[document] !== undefined) count++;
    last = document;
  }
  return count;
}

function saturated(count: number, relativeLength: number): number {
  return (count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));
}

/** Adds one term's part to the scores in `scratch`, and lists in `found` each document that had none before. */
function addTerm(shard: Shard, postings: Uint8Array, weight: number, totals: Placement["totals"], found: number[]) {
  const { count, passageCount, documentOf, passageLength, documentLength } = shard.segment.documents;
  if (scratch.passages.length < passageCount) scratch.passages = new Float64Array(passageCount);
  if (scratch.documents.length < count) scratch.documents = new Float64Array(count);
  const { passages, documents } = scratch;
  const [perPassage, perFile] = [totals.passages / totals.length, totals.files / totals.length];
  const from = new PostingReader(postings);
  for (let hasMore = from.next(); hasMore; ) {
    const document = documentOf[from.passage] as number;
    const counts = shard.files[document] !== undefined;
    let inFile = 0;
    for (; hasMore && documentOf[from.passage] === document; hasMore = from.next()) {
      if (!counts) continue;
      const { passage } = from;
      const score = weight * saturated(from.count, (passageLength[passage] as number) * perPassage);
      passages[passage] = (passages[passage] as number) + score;
      inFile += from.count;
    }
    if (!counts) continue;
    if (documents[document] === 0) found.push(document);
    const score = weight * saturated(inFile, (documentLength[document] as number) * perFile);
    documents[document] = (documents[document] as number) + score;
  }
}

/** Leaves `scratch` at 0 again. */
function offerAll({ segment, files }: Shard, found: readonly number[], best: Best): void {
  const { passages, documents } = scratch;
  const { firstPassage } = segment.documents;
  for (const document of found) {
    let [passage, top] = [0, 0];
    for (let each = firstPassage[document] as number; each < (firstPassage[document + 1] as number); each++) {
      if ((passages[each] as number) > top) {
        passage = each;
        top = passages[each] as number;
      }
      passages[each] = 0;
    }
    const score = (top + (documents[document] as number)) / 2;
    documents[document] = 0;
    if (score >= best.threshold) best.offer({ file: files[document] as File, segment, passage, score });
  }
}

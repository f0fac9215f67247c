import { crc32 } from "node:zlib";
import type { Reader, Write } from "@agentfs/db";
import { LRUCache } from "lru-cache";
import { blockOf, postingsIn } from "../segment/postings.js";
import { Segment, type SegmentInfo } from "../segment/segment.js";
import { blocks, segments } from "../tables.js";
import { RULES } from "../text/terms.js";

/** A segment has been replaced since it was listed, or is damaged. Either way it is of no more use. */
export class SegmentLost extends Error {
  readonly info: SegmentInfo;

  constructor(info: SegmentInfo) {
    super("a part of the search index is gone");
    this.info = info;
  }
}

/** For the whole process. A segment never changes, so nothing in it goes stale. */
const cache = new LRUCache<string, Uint8Array>({
  maxSize: 16 << 20,
  sizeCalculation: (postings, key) => postings.length + 2 * key.length + 300,
});

async function readBlocks(db: Reader, wanted: readonly { info: SegmentInfo; block: number }[]): Promise<Uint8Array[]> {
  const keys = wanted.map(({ info, block }) => [info.workspace, info.segment, block]);
  const rows = keys.length > 0 ? await db.get(blocks, keys) : [];
  return wanted.map(({ info }, i) => {
    const row = rows[i];
    if (!row || crc32(row.data) !== row.checksum) throw new SegmentLost(info);
    return row.data;
  });
}

export async function loadSegment(db: Reader, info: SegmentInfo): Promise<Segment> {
  return new Segment(info, (await readBlocks(db, [{ info, block: 0 }]))[0] as Uint8Array);
}

const blockNumbers = (info: SegmentInfo) => Array.from({ length: info.blocks + 1 }, (_, block) => block);

export async function allBlocks(db: Reader, { info, unsaved }: Segment): Promise<readonly Uint8Array[]> {
  const wanted = blockNumbers(info).map((block) => ({ info, block }));
  return unsaved ?? readBlocks(db, wanted);
}

/** The postings of each term in each segment, by term and then by segment, in at most one statement. */
export async function readPostings(db: Reader, from: readonly Segment[], terms: readonly string[]) {
  // A long query has many terms in one block, which is read once for them all.
  const missing = new Map<string, { info: SegmentInfo; block: number; takers: ((block: Uint8Array) => void)[] }>();
  const found = terms.map((term) => {
    const bytes = Buffer.from(term);
    const lists: Uint8Array[] = [];
    for (const [i, { info, unsaved }] of from.entries()) {
      const block = blockOf(term, info.blocks);
      if (unsaved) {
        lists[i] = postingsIn(unsaved[block] as Uint8Array, bytes);
        continue;
      }
      const key = `${info.segment} ${term}`;
      const known = cache.get(key);
      const take = (data: Uint8Array) => {
        lists[i] = new Uint8Array(postingsIn(data, bytes));
        cache.set(key, lists[i]);
      };
      if (known) lists[i] = known;
      else {
        const wanted = missing.get(`${i} ${block}`) ?? { info, block, takers: [] };
        missing.set(`${i} ${block}`, wanted);
        wanted.takers.push(take);
      }
    }
    return lists;
  });
  const wanted = [...missing.values()];
  for (const [i, data] of (await readBlocks(db, wanted)).entries())
    for (const take of wanted[i]?.takers ?? []) take(data);
  return found;
}

export function writesToStore(family: number, { info, unsaved = [] }: Segment): Write[] {
  const { workspace, segment } = info;
  return [
    { table: segments, put: [{ family, ...info, rules: RULES }] },
    { table: blocks, put: unsaved.map((data, block) => ({ workspace, segment, block, checksum: crc32(data), data })) },
  ];
}

export function writesToDelete(family: number, info: SegmentInfo): Write[] {
  const { workspace, segment } = info;
  return [
    { table: segments, delete: [[family, workspace, segment]] },
    { table: blocks, delete: blockNumbers(info).map((block) => [workspace, segment, block]) },
  ];
}

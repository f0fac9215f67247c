// What keeps a content alive: the hold of an upload, a row of any state of the family, or a list.
import type { Filter, Reader, Row } from "@agentfs/db";
import { scanPages } from "@agentfs/db/internal";
import { familyOf, familyPages, type Versioned } from "@agentfs/workspace/internal";
import { inodes } from "../../tables.js";
import { damaged, MAX_FILE_BYTES, openChunk, strideOf } from "../stored/chunk.js";
import { type ChunkRow, chunks, extents, type HoldRow, holds } from "../tables.js";

export const CONTENTS_PER_READ = 200;
const MAX_SEARCHES = 8;
/** Ids that lie closer than this are searched for together. */
const MIN_GAP = 64;
const MAX_CONTENTS_SEARCHED_FOR = 1000;

/** The tables whose rows point to a content. */
export const POINTING_TABLES: readonly Versioned<{ content: number | null }>[] = [inodes, extents];

export function contentsOf(rows: readonly Readonly<Row>[]): number[] {
  return [...new Set(rows.flatMap(({ content }) => (typeof content === "number" ? content : [])))];
}

export function heldBy({ contents }: HoldRow): number[] {
  return JSON.parse(contents);
}

/** A range with all the rows of each content, a few at a time. It takes `contents` over. */
export function* rangesOf(contents: number[], prefix: readonly (number | string)[], index?: string) {
  while (contents.length > 0) {
    const some = contents.splice(-CONTENTS_PER_READ);
    yield some.map((content) => ({ index, prefix: [...prefix, content], limit: MAX_FILE_BYTES / strideOf(content) }));
  }
}

/** Nothing stands for a list that is damaged. */
export function chunksOf(list: ChunkRow): number[] | undefined {
  const opened = openChunk(list, list);
  return opened.kind === "list" ? opened.parts.map(([content]) => content) : undefined;
}

/** The chunks of those lists of a family that `wanted` picks. */
export async function* listedChunks(db: Reader, family: number, wanted: (list: number) => boolean) {
  for await (const rows of scanPages(db, chunks, { index: "encoding", prefix: [family, "list"], limit: 200 })) {
    for (const row of rows) if (wanted(row.content)) yield chunksOf(row);
  }
}

/**
 * Takes out of `candidates` each content that is alive. A list that is no candidate counts as alive.
 * Publishing an upload swaps its holds for pointers, so reading them in this order misses neither.
 */
export async function keepUnused(db: Reader, family: number, candidates: Set<number>): Promise<void> {
  if (candidates.size === 0) return;
  const keep = (contents: readonly number[]) => {
    for (const content of contents) candidates.delete(content);
  };
  for await (const rows of scanPages(db, holds, { prefix: [family], limit: 32 })) keep(rows.flatMap(heldBy));
  const members = await familyOf(db, family);
  for (const where of filtersAround(candidates)) {
    for (const table of POINTING_TABLES) {
      for await (const rows of familyPages(db, members, table, where, ["content"])) keep(contentsOf(rows));
    }
  }
  if (![...candidates].some((content) => content < 0)) return;
  for await (const listed of listedChunks(db, family, (list) => !candidates.has(list))) {
    // It might name any chunk, and they are all that could still be saved of its file.
    if (!listed) throw damaged("a list of chunks cannot be read; run check(), and purge the file that it names");
    keep(listed);
  }
}

/** No index leads from a content to its rows, so each filter costs the database a pass. These few cover all of `contents`. */
function filtersAround(contents: ReadonlySet<number>): Filter[][] {
  if (contents.size > MAX_CONTENTS_SEARCHED_FOR) return [[]];
  const ids = [...contents].sort((a, b) => a - b);
  const gaps = ids.slice(1).map((id, i) => ({ before: i + 1, width: id - (ids[i] as number) }));
  const widest = gaps.filter(({ width }) => width >= MIN_GAP).sort((a, b) => b.width - a.width);
  const starts = [0, ...widest.slice(0, MAX_SEARCHES - 1).map(({ before }) => before)].sort((a, b) => a - b);
  return (ids.length > 0 ? starts : []).map((start, i) => [
    ["content", ">=", ids[start] as number],
    ["content", "<=", ids[(starts[i + 1] ?? ids.length) - 1] as number],
  ]);
}

import type { Reader } from "@agentfs/db";
import { type ChunkRef, type GetRows, getChunks, type StoredChunk, strideOf } from "../stored/chunk.js";

const CONTENTS_PER_READ = 32;
const ROWS_PER_READ = 16;

/**
 * Every row of these contents, each one's in order, with nothing for a content that has no first row. A content ends at
 * the first row that is short or missing. Most have one, so first rows are read together.
 */
export async function* rowsOfContents(db: Reader, family: number, contents: readonly number[]) {
  const get: GetRows = (table, keys) => db.get(table, keys);
  const isFull = (row: StoredChunk | undefined) => row !== undefined && row.size === strideOf(row.content);
  for (let from = 0; from < contents.length; from += CONTENTS_PER_READ) {
    const firsts = contents.slice(from, from + CONTENTS_PER_READ).map((content) => ({ content, offset: 0 }));
    for (const [i, first] of (await getChunks(get, family, firsts)).entries()) {
      const { content } = firsts[i] as ChunkRef;
      yield { content, offset: 0, row: first };
      for (let last = first, next = 1; isFull(last); next += ROWS_PER_READ) {
        const refs = Array.from({ length: ROWS_PER_READ }, (_, n) => ({
          content,
          offset: (next + n) * strideOf(content),
        }));
        for (const row of await getChunks(get, family, refs)) {
          if (!isFull(last)) break;
          if (row) yield { content, offset: row.offset, row };
          last = row;
        }
      }
    }
  }
}

/*
 * Where one chunk ends and the next begins. The place depends only on the 32 bytes before it, so an edit moves no cut but
 * those beside it, and every other chunk of the file is one that is stored already:
 *
 *   before    |..aaaa..|..bbbb..|..cccc..|
 *   after     |..aaaa..|..bbXXXbb..|..cccc..|
 */
import { firstPieceSize } from "@agentfs/db/internal";
import { MAX_CHUNK_BYTES } from "../stored/chunk.js";
import { BYTES_PER_LIST_ROW } from "../stored/list.js";

/** A content up to this size is not cut: a list would cost each reader a round trip, and save little. */
export const MAX_UNCUT_BYTES = 32 << 10;

/** Chunks grow along a file, which keeps its list short. Objects cost a request each, and so are all large. */
function averageSize(offset: number, isObject: boolean): number {
  if (isObject || offset >= 16 << 20) return MAX_CHUNK_BYTES / 2;
  return offset >= 2 << 20 ? 64 << 10 : 16 << 10;
}

/** The length of the chunk that begins `bytes`, which lie at `offset` of their content. */
export function firstCut(bytes: Uint8Array, offset: number, isObject: boolean): number {
  if (offset === 0 && bytes.length <= MAX_UNCUT_BYTES) return bytes.length;
  const average = averageSize(offset, isObject);
  const max = Math.min(2 * average, BYTES_PER_LIST_ROW - (offset % BYTES_PER_LIST_ROW));
  return firstPieceSize(bytes, { min: (3 * average) / 4, spread: average / 4, max });
}

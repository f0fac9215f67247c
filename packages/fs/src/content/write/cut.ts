/*
 * Where one chunk ends and the next begins. The place depends only on the 32 bytes before it, so an edit moves no cut but
 * those beside it, and every other chunk of the file is one that is stored already:
 *
 *   before    |..aaaa..|..bbbb..|..cccc..|
 *   after     |..aaaa..|..bbXXXbb..|..cccc..|
 *
 * The rolling hash is Gear. It is ours since the libraries for it are native addons or WebAssembly, for ten lines.
 * Other cuts would share less with what is stored, but they are no part of the format.
 */
import { createHash } from "node:crypto";
import { MAX_CHUNK_BYTES } from "../stored/chunk.js";
import { BYTES_PER_LIST_ROW } from "../stored/list.js";

/** A content up to this size is not cut: a list would cost each reader a round trip, and save little. */
export const MAX_UNCUT_BYTES = 32 << 10;

let gear: Int32Array | undefined;

function gearTable(): Int32Array {
  const noise = createHash("shake128", { outputLength: 1024 }).update("agentfs").digest();
  return Int32Array.from({ length: 256 }, (_, byte) => noise.readInt32BE(4 * byte));
}

/** Chunks grow along a file, which keeps its list short. Objects cost a request each, and so are all large. */
function averageSize(offset: number, isObject: boolean): number {
  if (isObject || offset >= 16 << 20) return MAX_CHUNK_BYTES / 2;
  return offset >= 2 << 20 ? 64 << 10 : 16 << 10;
}

/** The length of the chunk that begins `bytes`, which lie at `offset` of their content. */
export function firstCut(bytes: Uint8Array, offset: number, isObject: boolean): number {
  if (offset === 0 && bytes.length <= MAX_UNCUT_BYTES) return bytes.length;
  gear ??= gearTable();
  const table = gear;
  const average = averageSize(offset, isObject);
  const end = Math.min(bytes.length, 2 * average, BYTES_PER_LIST_ROW - (offset % BYTES_PER_LIST_ROW));
  // Three quarters are passed over, and after that one place in a quarter's worth of bytes is a cut.
  const shift = 32 - Math.log2(average / 4);
  let hash = 0;
  for (let at = (3 * average) / 4; at < end; at++) {
    hash = ((hash << 1) + (table[bytes[at] as number] as number)) | 0;
    if (hash >>> shift === 0) return at + 1;
  }
  return end;
}

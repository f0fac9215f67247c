// A content of several chunks is a list of them: JSON, such as `[[-7,16384],[-3,15210]]`, with each one's id and size.
import { crc32 } from "node:zlib";
import type { ChunkRow } from "../tables.js";

/** A list has one row for each so many bytes, so a range of a very long file is found without a search. */
export const BYTES_PER_LIST_ROW = 64 << 20;

export type Part = readonly [content: number, size: number];

export function listRow(family: number, content: number, offset: number, parts: readonly Part[]): ChunkRow {
  const data = Buffer.from(JSON.stringify(parts));
  const size = sizeOf(parts);
  return {
    family,
    content,
    offset,
    size,
    encoding: "list",
    stored: data.length,
    checksum: crc32(data),
    object: null,
    data,
  };
}

export function sizeOf(parts: readonly Part[]): number {
  return parts.reduce((sum, [, size]) => sum + size, 0);
}

export function parseList(data: Uint8Array): Part[] {
  return JSON.parse(new TextDecoder().decode(data));
}

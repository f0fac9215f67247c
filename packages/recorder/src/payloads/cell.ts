/*
 * A payload is the JSON of a call's params, result or error, or of a run's input, output or error. A large one is cut
 * into pieces, and its cell then holds three lines in its place:
 *
 *   ~<hash of it all> <hash of a piece> <hash of the next> …
 *   {"path":"/notes.md","content":"                              what comes before the pieces
 *   "}                                                           and after them
 *
 * That is not JSON, so a release that knows no pieces fails on it, and never takes it for the value.
 *
 * The pieces begin where the long string does, and end where their own bytes say so. So the params that wrote a file,
 * the results that show it, and those that show it after an edit, are mostly the same pieces.
 */
import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { cutByContent } from "@agentfs/db/internal";

/** Up to this many characters, a piece's own rows would take more than deflating saves. */
const MAX_INLINE = 1024;
const MAX_EDGE = 300;
/** Each record that uses a piece has a row for it, which smaller pieces would make a large part of the cost. */
const PIECES = { min: 16 << 10, spread: 4 << 10, max: 32 << 10 };

const MARK = "~";
const PAYLOADS = ["params", "result", "error", "input", "output"];

/** Deflated bytes, by the hash of what they inflate to. */
export type Pieces = ReadonlyMap<string, Uint8Array>;

/** A record, or a part of one, as it is stored. */
export interface Packed<R> {
  readonly cells: R;
  readonly pieces: Pieces;
}

const NONE: Pieces = new Map();

const hashOf = (data: string | Uint8Array) => createHash("sha256").update(data).digest().toString("base64url", 0, 16);

/** The payloads that a record has, by column. */
export function payloadsOf(record: object): [column: string, cell: string][] {
  const found: [string, string][] = [];
  for (const column of PAYLOADS) {
    const cell = (record as Record<string, unknown>)[column];
    if (typeof cell === "string") found.push([column, cell]);
  }
  return found;
}

export function pack<R extends object>(record: R): Packed<R> {
  // JSON as we write it has no line break, and a cell could not hold one.
  const large = payloadsOf(record).filter(([, json]) => json.length > MAX_INLINE && !json.includes("\n"));
  if (large.length === 0) return { cells: record, pieces: NONE };
  const pieces = new Map<string, Uint8Array>();
  const cells = large.map(([column, json]) => [column, cellOf(json, pieces)]);
  return { cells: { ...record, ...Object.fromEntries(cells) }, pieces };
}

function cellOf(json: string, pieces: Map<string, Uint8Array>): string {
  const quotesIn = (from: number) =>
    [...json.slice(from, from + MAX_EDGE).matchAll(/(?<!\\)"/g)].map(({ index }) => from + index);
  const start = (quotesIn(0).at(-1) ?? -1) + 1;
  const end = quotesIn(json.length - MAX_EDGE)[0] ?? json.length;
  const hashes = [hashOf(json)];
  for (const piece of cutByContent(Buffer.from(json.slice(start, end)), PIECES)) {
    const hash = hashOf(piece);
    // zlib's result is a view of a much larger buffer.
    if (!pieces.has(hash)) pieces.set(hash, Buffer.from(deflateRawSync(piece, { level: 4 })));
    hashes.push(hash);
  }
  return [MARK + hashes.join(" "), json.slice(0, start), json.slice(end)].join("\n");
}

export function isPacked(cell: string): boolean {
  return cell.startsWith(MARK);
}

/** The hashes of a packed cell's pieces, in order. */
export function hashesIn(cell: string): string[] {
  return (cell.split("\n", 1)[0] as string).split(" ").slice(1);
}

/** The JSON that a packed cell stands for, or nothing if it or a piece is damaged or missing. */
export function unpack(cell: string, pieceOf: (hash: string) => Uint8Array | undefined): string | undefined {
  const [, before, after] = cell.split("\n");
  try {
    const inflate = (hash: string) => inflateRawSync(pieceOf(hash) as Uint8Array, { maxOutputLength: PIECES.max });
    const json = `${before}${Buffer.concat(hashesIn(cell).map(inflate))}${after}`;
    return cell.startsWith(`${MARK}${hashOf(json)} `) ? json : undefined;
  } catch {
    return undefined;
  }
}

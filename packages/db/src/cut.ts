// Cuts bytes where they themselves say, so that an edit moves no cut but those beside it. The rolling hash is Gear.
// It is ours since the libraries for it are native addons or WebAssembly, for ten lines.
// Other cuts would share less with what is stored, but they are no part of the format.
import { createHash } from "node:crypto";

export interface PieceSizes {
  readonly min: number;
  /** How far past `min` a cut comes on average. A power of two. */
  readonly spread: number;
  readonly max: number;
}

/** A random number for each byte. */
let gear: Int32Array | undefined;

function gearTable(): Int32Array {
  const noise = createHash("shake128", { outputLength: 1024 }).update("agentfs").digest();
  return Int32Array.from({ length: 256 }, (_, byte) => noise.readInt32BE(4 * byte));
}

/** The length of the piece that begins `bytes`. */
export function firstPieceSize(bytes: Uint8Array, { min, spread, max }: PieceSizes): number {
  gear ??= gearTable();
  const table = gear;
  const end = Math.min(bytes.length, max);
  const shift = 32 - Math.log2(spread);
  let hash = 0;
  for (let at = min; at < end; at++) {
    hash = ((hash << 1) + (table[bytes[at] as number] as number)) | 0;
    if (hash >>> shift === 0) return at + 1;
  }
  return end;
}

export function* cutByContent(bytes: Uint8Array, sizes: PieceSizes): Generator<Uint8Array> {
  for (let rest = bytes; rest.length > 0; ) {
    const size = firstPieceSize(rest, sizes);
    yield rest.subarray(0, size);
    rest = rest.subarray(size);
  }
}

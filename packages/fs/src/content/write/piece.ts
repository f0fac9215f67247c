import { hash } from "node:crypto";
import { crc32, deflateRawSync } from "node:zlib";
import type { ChunkRow } from "../tables.js";

type Packed = Pick<ChunkRow, "encoding" | "stored" | "checksum"> & { data: Uint8Array };

/** Compression that saves less is not worth what it costs each reader. */
const MAX_PACKED_SHARE = 0.9;
/** On source code, zlib's default would save 7% more, and take 40% longer. */
const LEVEL = 2;
const SAMPLES = 512;
const counts = new Uint16Array(256);

/** A chunk that is not stored yet. It is hashed and compressed at most once, however often its write is run. */
export class Piece {
  /** Nobody may change them. */
  readonly bytes: Uint8Array;
  /** Where in its content it lies. */
  readonly offset: number;
  readonly isLast: boolean;
  readonly isObject: boolean;
  #hash?: string;
  #packed?: Packed;

  constructor(bytes: Uint8Array, { offset, isLast, isObject }: Pick<Piece, "offset" | "isLast" | "isObject">) {
    this.bytes = bytes;
    this.offset = offset;
    this.isLast = isLast;
    this.isObject = isObject;
  }

  get isWhole(): boolean {
    return this.offset === 0 && this.isLast;
  }

  get hash(): string {
    this.#hash ??= hashOf(this.bytes, this.isObject);
    return this.#hash;
  }

  row(family: number, content: number, compress = true): ChunkRow & Packed {
    if (compress) this.#packed ??= pack(this.bytes);
    const packed = this.#packed ?? packedAs("plain", this.bytes);
    return { family, content, offset: 0, size: this.bytes.length, object: null, ...packed };
  }
}

/** 192 bits of SHA-256. Objects have names of their own, so that a handle without the bucket is never led to one. */
export function hashOf(bytes: Uint8Array, isObject: boolean): string {
  return (isObject ? "@" : "") + hash("sha256", bytes, "base64url").slice(0, 32);
}

function pack(bytes: Uint8Array): Packed {
  if (looksRandom(bytes)) return packedAs("plain", bytes);
  // Setting up a window that the bytes cannot fill is a third of the time for a short file. zlib keeps 262 bytes of it back.
  const windowBits = Math.min(15, Math.ceil(Math.log2(bytes.length + 262)));
  const data = deflateRawSync(bytes, { level: LEVEL, windowBits, chunkSize: bytes.length + 64 });
  // The result is a view of a buffer as large as the input.
  return data.length <= bytes.length * MAX_PACKED_SHARE
    ? packedAs("deflate", Buffer.from(data))
    : packedAs("plain", bytes);
}

function packedAs(encoding: Packed["encoding"], data: Uint8Array): Packed {
  return { encoding, stored: data.length, checksum: crc32(data), data };
}

/** Deflate is at its slowest on what it cannot shrink. There, two bytes are alike once in 256 times; in Base64, once in 64. */
function looksRandom(bytes: Uint8Array): boolean {
  counts.fill(0);
  const step = bytes.length / SAMPLES;
  let alike = 0;
  for (let i = 0; i < SAMPLES; i++) alike += (counts[bytes[Math.floor(i * step)] as number] as number)++;
  return alike < (SAMPLES * (SAMPLES - 1)) / 2 / 200;
}

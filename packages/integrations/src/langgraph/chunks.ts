/*
 * Each step of a graph saves the whole conversation, in the state and again in the input of each tool call. So a large
 * value is cut where its content says, and each chunk is kept once for the thread, under its hash:
 *
 *   step 1   A B c         top 1 -> A B c
 *   step 2   A B C d       top 2 -> A B C d       stores only C, d and the new top
 *
 * A long list of hashes is cut in the same way, which makes a tree. A chunk is stored in the same commit as all below
 * it, and only goes with its thread. So where a hash is found, nothing below it needs looking at.
 */
import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { AgentFS } from "@agentfs/core";
import { type KeyBatch, readKeys } from "@agentfs/core/internal";
import { AgentFSError } from "@agentfs/db";
import { cutByContent } from "@agentfs/db/internal";

/** Bytes in a form that JSON holds: themselves as base64, or the top of a tree with `height` levels of hashes. */
export type Kept = string | { readonly hash: string; readonly height: number };

interface Chunk {
  readonly hash: Buffer;
  readonly data: Uint8Array;
  readonly below: readonly Chunk[];
}

export const CHUNKS = "langgraph:chunks";

const MAX_INLINE_BYTES = 192;
const HASH_BYTES = 16;
const CHUNK_SIZES = { min: 512, spread: 1024, max: 16_384 };
const MEAN_FAN_OUT = 16;
const MAX_FAN_OUT = 128;

/** The chunks that one save refers to. `prefix` is the thread's. */
export class NewChunks {
  readonly #prefix: string;
  readonly #tops: Chunk[] = [];

  constructor(prefix: string) {
    this.#prefix = prefix;
  }

  add(bytes: Uint8Array): Kept {
    if (bytes.length <= MAX_INLINE_BYTES) return Buffer.from(bytes).toString("base64");
    const { top, height } = treeOf(bytes);
    this.#tops.push(top);
    return { hash: top.hash.toString("base64url"), height };
  }

  async store(batch: KeyBatch): Promise<void> {
    for (let level = this.#tops; level.length > 0; ) {
      const keys = level.map(({ hash }) => keyOf(this.#prefix, hash));
      const found = await batch.getMany(CHUNKS, keys);
      level = level.flatMap(({ data, below }, i) => {
        if (found[i]) return [];
        batch.set(CHUNKS, keys[i] as string, deflateRawSync(data));
        return below;
      });
    }
  }
}

export async function readChunks(afs: AgentFS, prefix: string, kept: Kept): Promise<Buffer> {
  if (typeof kept === "string") return Buffer.from(kept, "base64");
  let bytes = Buffer.from(kept.hash, "base64url");
  for (let level = 0; level <= kept.height; level++) {
    const keys = Array.from({ length: bytes.length / HASH_BYTES }, (_, i) =>
      keyOf(prefix, bytes.subarray(i * HASH_BYTES, (i + 1) * HASH_BYTES)),
    );
    const parts = (await readKeys<Buffer>(afs, CHUNKS, keys)).map((stored, i) => {
      if (stored) return inflateRawSync(stored);
      const reason = "a part of the checkpoint is missing: it was deleted, undone or purged";
      throw new AgentFSError("EIO", reason, { key: keys[i] });
    });
    bytes = Buffer.concat(parts);
  }
  return bytes;
}

function keyOf(prefix: string, hash: Buffer): string {
  return prefix + hash.toString("base64url");
}

function treeOf(bytes: Uint8Array): { top: Chunk; height: number } {
  let level = [...cutByContent(bytes, CHUNK_SIZES)].map((data) => chunkOf(data, []));
  let height = 0;
  for (; level.length > 1; height++) {
    level = [...grouped(level)].map((below) => chunkOf(Buffer.concat(below.map(({ hash }) => hash)), below));
  }
  return { top: level[0] as Chunk, height };
}

function chunkOf(data: Uint8Array, below: readonly Chunk[]): Chunk {
  // A value that happens to equal a list of hashes must not pass for that list, with all below it stored.
  const hash = createHash("sha256").update(below.length > 0 ? "list" : "data");
  return { hash: hash.update(data).digest().subarray(0, HASH_BYTES), data, below };
}

/** Each group but the last has two or more, so each level is shorter than the one below. */
function* grouped(chunks: readonly Chunk[]): Generator<Chunk[]> {
  let group: Chunk[] = [];
  for (const chunk of chunks) {
    const size = group.push(chunk);
    if (size < MAX_FAN_OUT && (size < 2 || chunk.hash.readUInt8() % MEAN_FAN_OUT !== 0)) continue;
    yield group;
    group = [];
  }
  if (group.length > 0) yield group;
}

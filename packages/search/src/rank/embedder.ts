import { inspect } from "node:util";
import type { Embedding } from "../types.js";

const TIMEOUT_MS = 60_000;
const MAX_DIMENSIONS = 16_384;

/** Anything that goes wrong with the caller's `embed`. It costs a search its vectors, and nothing more. */
export class EmbedderFailure extends Error {}

/** One vector for each text, as signed bytes: a quarter of the size, at a cost of about 1% of each number. */
export async function embedAll(embedding: Embedding, texts: string[], signal?: AbortSignal) {
  signal?.throwIfAborted();
  const { timeoutMs = TIMEOUT_MS } = embedding;
  const { length } = texts;
  let stop!: (reason: unknown) => void;
  const stopped = new Promise<never>((_, reject) => {
    stop = reject;
  });
  const timer = setTimeout(stop, timeoutMs, new Error(`it gave no answer within ${timeoutMs} ms`));
  signal?.addEventListener("abort", stop);
  try {
    const vectors = await Promise.race([(async () => embedding.embed(texts))(), stopped]);
    if (!Array.isArray(vectors) || vectors.length !== length) {
      throw new Error(`it must give an array with one vector for each text, and was given ${length}`);
    }
    // Unlike `map`, this does not pass over holes.
    return Array.from(vectors, quantized);
  } catch (error) {
    signal?.throwIfAborted();
    throw new EmbedderFailure(error instanceof Error ? error.message : inspect(error, { breakLength: Infinity }));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

function quantized(vector: ArrayLike<number>): Int8Array {
  const numbers = vector?.length <= MAX_DIMENSIONS ? Array.from(vector) : [];
  if (numbers.length === 0 || !numbers.every(Number.isFinite)) {
    throw new Error(`a vector must be 1 to ${MAX_DIMENSIONS} finite numbers`);
  }
  const largest = numbers.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  return Int8Array.from(numbers, (each) => Math.round((each / (largest || 1)) * 127));
}

export function cosine(query: Int8Array, other: Int8Array): number {
  if (query.length !== other.length) {
    const lengths = `${query.length} and ${other.length} numbers`;
    throw new EmbedderFailure(`vectors of ${lengths} have the same model's name; give each model a name of its own`);
  }
  let [product, ofQuery, ofOther] = [0, 0, 0];
  for (let i = 0; i < query.length; i++) {
    const a = query[i] as number;
    const b = other[i] as number;
    product += a * b;
    ofQuery += a * a;
    ofOther += b * b;
  }
  return product === 0 ? 0 : product / Math.sqrt(ofQuery * ofOther);
}

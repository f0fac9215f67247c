import { Semaphore } from "@agentfs/db/internal";
import type { Job } from "../job.js";
import type { File, Shard } from "../placement.js";
import type { Embedding } from "../types.js";
import { Best, hashAt, type Match, type Place } from "./best.js";
import { cosine, embedAll } from "./embedder.js";
import { passageTexts } from "./passage-texts.js";
import { lastMerged, readVectors, storeVectors, type Vectors } from "./vectors.js";

const TEXTS_PER_CALL = 64;
const VECTORS_PER_READ = 1000;
/** Past this, a workspace's other vectors are read from the database for each search. */
const MAX_HELD_BYTES = 64 << 20;
const BYTES_PER_ENTRY = 200;
/** The usual constant of reciprocal rank fusion. It keeps the first of one ranking from outweighing all of the other. */
const FUSION_OFFSET = 60;

/** The vectors of one workspace's passages for one model, named by the hashes of their texts. */
export class Meanings {
  readonly #held: Vectors = new Map();
  #heldBytes = 0;
  /** Searches take turns to embed, so that two do not send the same passage. */
  readonly #embedding = new Semaphore(1);

  /** Compares the query with every passage, and embeds those that have no vector yet. */
  async rank(job: Job, shards: readonly Shard[], request: MeaningRequest): Promise<Match[]> {
    const [query] = (await embedAll(request.embedding, [request.query], request.signal)) as [Int8Array];
    const best = new Best(request.limit);
    let top: Match | undefined;
    for (const places of placesIn(shards)) {
      const found = await this.#vectorsOf(job, places, request, query);
      for (const place of places) {
        const score = cosine(query, found.get(hashAt(place)) as Int8Array);
        if (top && top.file !== place.file) {
          best.offer(top);
          top = undefined;
        }
        if (score > (top?.score ?? 0) && score >= best.threshold) top = { ...place, score };
      }
      if (job.pace.isDue()) await job.pace.pause();
    }
    if (top) best.offer(top);
    return best.matches;
  }

  async #vectorsOf(job: Job, places: readonly Place[], request: MeaningRequest, query: Int8Array) {
    const { embedding, signal } = request;
    const found: Vectors = new Map();
    const keep = async (some: readonly Place[], made: readonly Int8Array[]) => {
      const isStored = await job.storing(() => storeVectors(job, embedding.model, some, made));
      for (const [i, place] of some.entries()) {
        found.set(hashAt(place), made[i] as Int8Array);
        this.#hold(hashAt(place), made[i] as Int8Array, !isStored);
      }
    };
    const lacking = await this.#find(job, embedding.model, places, found);
    if (lacking.length === 0) return found;
    await this.#embedding.acquire({ signal });
    try {
      const still = await this.#find(job, embedding.model, lacking, found);
      const merged = await readVectors(job, await lastMerged(job), embedding.model, still);
      const borrowed = still.filter((place) => merged.has(hashAt(place)));
      await keep(
        borrowed,
        borrowed.map((place) => merged.get(hashAt(place)) as Int8Array),
      );
      const rest = still.filter((place) => !merged.has(hashAt(place)));
      for (let at = 0; at < rest.length; at += TEXTS_PER_CALL) {
        const some = rest.slice(at, at + TEXTS_PER_CALL);
        const texts = (await passageTexts(job.view, some)).map((text) => text.trim());
        const made = await embedAll(embedding, texts, signal);
        // One of the wrong length must not be stored.
        for (const vector of made) cosine(query, vector);
        await keep(some, made);
      }
    } finally {
      this.#embedding.release();
    }
    return found;
  }

  /** Adds to `found` the vectors that exist, and gives one place for each text that has none. */
  async #find(job: Job, model: string, places: readonly Place[], found: Vectors): Promise<Place[]> {
    const lacking = new Map<number, Place>();
    for (const place of places) {
      const hash = hashAt(place);
      const held = this.#held.get(hash);
      if (held) found.set(hash, held);
      else if (!lacking.has(hash)) lacking.set(hash, place);
    }
    const owners = job.view.lineage.map(({ workspace }) => workspace);
    for (const [hash, vector] of await readVectors(job, owners, model, [...lacking.values()])) {
      found.set(hash, vector);
      this.#hold(hash, vector, false);
      lacking.delete(hash);
    }
    return [...lacking.values()];
  }

  /** Nothing makes way, since each search reads them all and would push out just what the next one needs first. */
  #hold(hash: number, vector: Int8Array, isOnlyCopy: boolean): void {
    if (this.#heldBytes >= MAX_HELD_BYTES && !isOnlyCopy) return;
    this.#held.set(hash, vector);
    this.#heldBytes += vector.length + BYTES_PER_ENTRY;
  }
}

export interface MeaningRequest {
  readonly query: string;
  readonly embedding: Embedding;
  readonly limit: number;
  readonly signal?: AbortSignal;
}

/** Every passage that has a word, in batches, with those of one file together. */
function* placesIn(shards: readonly Shard[]): Generator<Place[]> {
  let batch: Place[] = [];
  for (const { segment, files } of shards) {
    const { passageCount, documentOf, passageLength } = segment.documents;
    for (let passage = 0; passage < passageCount; passage++) {
      const file = files[documentOf[passage] as number];
      if (file && passageLength[passage]) batch.push({ file, segment, passage });
      if (batch.length < VECTORS_PER_READ) continue;
      yield batch;
      batch = [];
    }
  }
  yield batch;
}

/** Joins two rankings by their ranks, since their scores have no common scale. A file shows its passage from the first. */
export function fuse(rankings: readonly (readonly Match[])[], limit: number): Match[] {
  const fused = new Map<File, Match>();
  for (const ranking of rankings) {
    for (const [rank, match] of ranking.entries()) {
      const before = fused.get(match.file);
      fused.set(match.file, { ...(before ?? match), score: (before?.score ?? 0) + 1 / (FUSION_OFFSET + rank + 1) });
    }
  }
  const best = new Best(limit);
  for (const match of fused.values()) best.offer(match);
  return best.matches;
}

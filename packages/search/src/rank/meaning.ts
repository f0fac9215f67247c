import { KeyedMutex } from "@agentfs/db/internal";
import type { Job } from "../job.js";
import type { File, Shard } from "../placement.js";
import { standingsOf } from "../stored/standing.js";
import { vectors } from "../tables.js";
import type { Embedding } from "../types.js";
import { Best, type Match, type Place } from "./best.js";
import { cosine, embedAll } from "./embedder.js";
import { passageTexts } from "./passage-texts.js";

const TEXTS_PER_CALL = 64;
const VECTORS_PER_READ = 1000;
/** Past this, a workspace's other vectors are read from the database for each search. */
const MAX_HELD_BYTES = 64 << 20;
const BYTES_PER_ENTRY = 200;
/** The usual constant of reciprocal rank fusion. It keeps the first of one ranking from outweighing all of the other. */
const FUSION_OFFSET = 60;

const hashAt = ({ segment, passage }: Place) => segment.documents.hash[passage] as number;

/** The vectors of one workspace's passages for one model, named by the hashes of their texts. */
export class Meanings {
  readonly #held = new Map<number, Int8Array>();
  #heldBytes = 0;
  /** Searches take turns to embed, so that two do not send the same passage. */
  readonly #embedding = new KeyedMutex();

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
    const found = new Map<number, Int8Array>();
    const lacking = await this.#find(job, embedding.model, places, found);
    if (lacking.length === 0) return found;
    await this.#embedding.run("", async () => {
      const still = await this.#find(job, embedding.model, lacking, found);
      for (let at = 0; at < still.length; at += TEXTS_PER_CALL) {
        const some = still.slice(at, at + TEXTS_PER_CALL);
        const texts = (await passageTexts(job.view, some)).map((text) => text.trim());
        const made = await embedAll(embedding, texts, signal);
        // One of the wrong length must not be stored.
        for (const vector of made) cosine(query, vector);
        const isStored = await job.storing(() => store(job, embedding.model, some, made));
        for (const [i, place] of some.entries()) {
          found.set(hashAt(place), made[i] as Int8Array);
          this.#hold(hashAt(place), made[i] as Int8Array, !isStored);
        }
      }
    });
    return found;
  }

  /** Adds to `found` the vectors that exist, and gives one place for each text that has none. */
  async #find(job: Job, model: string, places: readonly Place[], found: Map<number, Int8Array>): Promise<Place[]> {
    const lacking = new Map<number, Place>();
    for (const place of places) {
      const hash = hashAt(place);
      const held = this.#held.get(hash);
      if (held) found.set(hash, held);
      else if (!lacking.has(hash)) lacking.set(hash, place);
    }
    for (const { workspace } of job.view.lineage) {
      if (lacking.size === 0) break;
      const keys = Array.from(lacking.keys(), (hash) => [workspace, model, hash]);
      for (const row of await job.engine.db.get(vectors, keys)) {
        if (!row) continue;
        const vector = new Int8Array(row.data);
        found.set(row.hash, vector);
        this.#hold(row.hash, vector, false);
        lacking.delete(row.hash);
      }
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

/** Gives false if a purge or a prune kept any from being stored. */
async function store(job: Job, model: string, places: readonly Place[], made: readonly Int8Array[]): Promise<boolean> {
  const rows = places.map((place, i) => {
    const { owner: workspace, ino, edition } = place.file;
    return { workspace, model, hash: hashAt(place), ino, edition, data: new Uint8Array(made[i] as Int8Array) };
  });
  let isWhole = true;
  for (const owner of new Set(rows.map(({ workspace }) => workspace))) {
    const own = rows.filter(({ workspace }) => workspace === owner);
    const decide = async () => {
      const standings = await standingsOf(job.engine.db, owner, own);
      return [{ table: vectors, add: own.filter((_, i) => standings[i] !== "gone") }];
    };
    if (!(await job.shelf(owner).store(decide))) isWhole = false;
  }
  return isWhole;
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

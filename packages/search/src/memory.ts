import { Semaphore } from "@agentfs/db/internal";
import type { Engine } from "@agentfs/workspace/internal";
import { LRUCache } from "lru-cache";
import { Corpus, type Selection } from "./corpus.js";
import { Indexer } from "./indexer.js";
import type { Job } from "./job.js";
import type { Placement } from "./placement.js";
import { Meanings } from "./rank/meaning.js";

/** Over all the corpora of a workspace, but for one that is larger by itself. */
const MAX_FILES = 300_000;
const MAX_CORPORA = 256;

const memories = new WeakMap<Engine, Memory>();
const turns = new WeakMap<Engine, Semaphore>();

/** The searches of one workspace take turns with what they share. */
export async function inTurn<T>(engine: Engine, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  const mutex = turns.get(engine) ?? new Semaphore(1);
  turns.set(engine, mutex);
  await mutex.acquire({ signal });
  return work().finally(() => mutex.release());
}

/** What this process remembers for the searches of one workspace. All its handles share it. */
export class Memory {
  readonly indexer = new Indexer();
  readonly #meanings = new Map<string, Meanings>();
  readonly #corpora = new LRUCache<string, Corpus>({
    max: MAX_CORPORA,
    maxSize: MAX_FILES,
    sizeCalculation: ({ size }) => Math.min(size + 1, MAX_FILES - 10_000),
  });
  #last: Pick<Job, "head" | "bookmark">;

  static async of(job: Job): Promise<Memory> {
    const known = memories.get(job.engine);
    const last = { head: job.head, bookmark: job.bookmark };
    const memory = known && (await known.#holdsFor(job)) ? known : new Memory(last);
    memory.#last = last;
    memories.set(job.engine, memory);
    return memory;
  }

  static forget(engine: Engine): void {
    memories.delete(engine);
  }

  private constructor(last: Pick<Job, "head" | "bookmark">) {
    this.#last = last;
  }

  /** Not after a purge, which no revision shows, nor if the database may have gone back in time and reused its ids. */
  async #holdsFor({ engine, head }: Job): Promise<boolean> {
    const { head: last, bookmark } = this.#last;
    if (last.epoch !== head.epoch) return false;
    return bookmark.leadsTo(head) || (head.floor <= last.revision && bookmark.survives(engine.db, head));
  }

  /** The selected files as the job sees them, each found in a segment. Selections with the same key are the same. */
  async placementOf(job: Job, key: string, selection: Selection): Promise<Placement> {
    const known = this.#corpora.get(key);
    const corpus = known ?? new Corpus();
    // It goes back only once it is whole.
    this.#corpora.delete(key);
    await corpus.moveTo(known ? job.view : job.engine.uncached(job.head.revision), selection, job.pace);
    this.#corpora.set(key, corpus);
    await this.indexer.cover(job, corpus.placement, !known);
    return corpus.placement;
  }

  meaningsOf(model: string): Meanings {
    const meanings = this.#meanings.get(model) ?? new Meanings();
    this.#meanings.set(model, meanings);
    return meanings;
  }
}

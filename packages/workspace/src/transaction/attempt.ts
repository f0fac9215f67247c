import { getHeapStatistics } from "node:v8";
import { AgentFSError } from "@agentfs/db";
import { hasCode } from "@agentfs/db/internal";
import type { IdSeries } from "../commit/ids.js";
import type { Subject } from "../commit/version.js";
import type { Engine } from "../handle/engine.js";
import { Overlay } from "../read/overlay.js";
import { OverlayView } from "../read/overlay-view.js";
import type { View } from "../read/view.js";
import { conflictOf, LoggingView, type Stale } from "./read-log.js";
import { type Inputs, type Replayed, Script, type WriteRequest } from "./script.js";

/** How one attempt at a transaction ended, if it did not throw. */
export type AttemptResult<T> =
  { readonly status: "committed"; readonly value: T } | { readonly status: "stale"; readonly stale: Stale };

/** Roughly what a write keeps in memory besides its rows. */
const STEP_BYTES = 1000;
/** How long a nested transaction that has lost waits for another that lost on the same row. */
const RERUN_PATIENCE_MS = 250;

let maxHeldBytes: number | undefined;

/** One run of a transaction's callback. It reads a pinned state, holds its writes in memory, and takes no lock. */
export class Attempt {
  readonly script: Script;
  /** To be run once the outermost transaction has committed, or is known not to have. */
  readonly afterwards: (() => Promise<void>)[];
  readonly #engine: Engine;
  readonly #base: View;
  readonly #outer: Attempt | undefined;
  /** Has one step for each write that succeeded. */
  #overlay = new Overlay();
  #ids?: IdSeries;
  #lastWrite: Promise<unknown> = Promise.resolve();
  #ended = false;

  constructor(engine: Engine, base: View, afterwards: Attempt["afterwards"], outer?: Attempt) {
    this.afterwards = afterwards;
    this.#engine = engine;
    this.#base = base;
    this.#outer = outer;
    this.script = new Script(base.lineage[0].revision + 1, () => this.#takeId());
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** Whether it took ids from a block that the database is now known to have forgotten. */
  get hasLostIds(): boolean {
    return this.#ids?.isLost ?? false;
  }

  #takeId(): number {
    if (this.#outer) return this.#outer.#takeId();
    this.#ids ??= this.#engine.ids.series;
    return this.#engine.ids.take();
  }

  async view(subject: Subject): Promise<View> {
    await this.#lastWrite;
    return new LoggingView(this.#state(), this.script.readsAt(), subject);
  }

  /** The state after the writes so far. Later ones do not show in it. */
  #state(): View {
    return new OverlayView(this.#base, this.#overlay, this.#overlay.step);
  }

  /** Writes run one at a time, in the order they were asked for. */
  #inOrder<T>(work: () => Promise<T>): Promise<T> {
    if (this.#ended) return Promise.reject(new AgentFSError("ECLOSED", "the transaction has ended"));
    const result = this.#lastWrite.then(() => this.#engine.ids.reserve()).then(work);
    this.#lastWrite = result.catch(() => {});
    return result;
  }

  write<T>(request: WriteRequest<T>): Promise<T> {
    return this.#inOrder(async () => {
      const inputs: Inputs = { time: request.time, ids: [] };
      const draft = this.script.draft(this.#state(), inputs, { spill: async (rows) => this.#assertRoomFor(rows) });
      const [outcome] = await Promise.allSettled([request.operation(draft)]);
      if (outcome.status === "rejected") {
        // A refusal tells the callback something about the state. A failure of the database, or a limit, does not.
        const tellsNothing = hasCode(outcome.reason, "EUNAVAILABLE", "EBUSY", "ETIMEDOUT", "EPRUNED", "E2BIG");
        if (!tellsNothing) this.script.addStep({ request, inputs, outcome });
        throw outcome.reason;
      }
      this.#assertRoomFor(draft.overlay);
      this.script.addStep({ request, inputs, outcome });
      this.#overlay.absorbAsStep(draft.overlay);
      return outcome.value;
    });
  }

  get #heldBytes(): number {
    return this.#overlay.heapBytes + STEP_BYTES * this.script.writes + (this.#outer ? this.#outer.#heldBytes : 0);
  }

  /** The replay needs about twice as much, V8's limit counts space that old objects cannot use, and the program needs room. */
  #assertRoomFor(rows: Overlay): undefined {
    maxHeldBytes ??= getHeapStatistics().heap_size_limit / 5;
    if (this.#heldBytes + rows.heapBytes <= maxHeldBytes) return;
    const limit = `a fifth of the heap, ${Math.round(maxHeldBytes / 2 ** 20)} MiB`;
    const advice = "write outside a transaction, or raise --max-old-space-size";
    throw new AgentFSError("E2BIG", `the writes of a transaction are limited to ${limit}; ${advice}`);
  }

  /** A transaction within this one: all or nothing by itself, and kept apart from its siblings. */
  async nest<T>(work: (attempt: Attempt) => Promise<T>, rerun: boolean): Promise<T> {
    const once = () => this.#runNested(work);
    let result = await once();
    while (result.status === "stale") {
      if (!rerun) throw conflictOf(result.stale);
      result = await this.#engine.reruns.run(result.stale.id, once, RERUN_PATIENCE_MS);
    }
    return result.value;
  }

  async #runNested<T>(work: (attempt: Attempt) => Promise<T>): Promise<AttemptResult<T>> {
    await this.#lastWrite;
    const reads = this.script.readsAt();
    const inner = new Attempt(this.#engine, this.#state(), this.afterwards, this);
    const [outcome] = await Promise.allSettled([work(inner)]);
    await inner.end();
    const { script } = inner;
    if (outcome.status === "fulfilled" && script.writes > 0) {
      const adopted = await this.#inOrder(() => this.#adopt(script));
      return adopted.status === "stale" ? adopted : { status: "committed", value: outcome.value };
    }
    // It leaves no write, but what it saw has reached our callback, and so counts as a read.
    reads.push(async (view) => {
      const replayed = await script.replay(view, { moved: true });
      return replayed.status === "stale" ? replayed.stale : undefined;
    });
    if (outcome.status === "rejected") throw outcome.reason;
    return { status: "committed", value: outcome.value };
  }

  /** Commits a nested transaction into this one, which its siblings may have changed since it began. */
  async #adopt(inner: Script): Promise<Replayed> {
    const writes: Overlay[] = [];
    const replayed = await inner.replay(this.#state(), {
      moved: true,
      onWrite: (_, draft) => writes.push(draft.overlay),
    });
    if (replayed.status === "stale") return replayed;
    this.script.append(inner);
    for (const rows of writes) this.#overlay.absorbAsStep(rows);
    return replayed;
  }

  /** Refuses further writes, and waits for those that the callback did not await. From here on only the script is used. */
  async end(): Promise<void> {
    this.#ended = true;
    await this.#lastWrite;
    this.#overlay = new Overlay();
  }
}

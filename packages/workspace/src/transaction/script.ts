/*
 * What a transaction's callback did, in a form that can be played again on a newer state. Say that it ran on revision 7:
 *
 *   read  /plan.md          its row is from revision 3
 *   write append to /log    gave { version }
 *   write remove /old       gave ENOENT, which the callback caught
 *
 * By the commit the head is at 9, and someone else has appended to /log. The replay finds /plan.md still from revision 3,
 * appends after the other's line, and gets ENOENT again. The callback could not have told the difference, so the result
 * is "same" and the replayed writes stand. Had /plan.md changed, or /old appeared, the result would be "stale".
 */
import { isDeepStrictEqual } from "node:util";
import { Draft, type DraftContext, type Operation } from "../commit/draft.js";
import type { Author } from "../commit/stage.js";
import type { Subject } from "../commit/version.js";
import { OverlayView } from "../read/overlay-view.js";
import type { View } from "../read/view.js";
import type { Recheck, Stale } from "./read-log.js";

export interface WriteRequest<T> {
  readonly operation: Operation<T>;
  readonly author: Author;
  readonly subject: Subject;
  readonly time: number;
  readonly weight: number;
}

/** What an operation took from outside its view when it first ran. Every later run is given the same. */
export interface Inputs {
  readonly time: number;
  readonly ids: number[];
  now?: number;
}

/** A write as it first ran. */
export interface Step {
  readonly request: WriteRequest<unknown>;
  readonly inputs: Inputs;
  readonly outcome: PromiseSettledResult<unknown>;
  /** How many writes had succeeded before it. */
  readonly position: number;
}

export type Replayed = { readonly status: "same" } | { readonly status: "stale"; readonly stale: Stale };

export interface ReplayOptions extends Partial<Pick<DraftContext, "lockWorkspace">> {
  /** Whether the state may differ from the one that the callback saw. If not, only the writes that succeeded are run. */
  readonly moved: boolean;
  /** Is given each write that succeeds, with what it gave this time. */
  onWrite?(step: Step, draft: Draft, value: unknown): void;
}

export class Script {
  /** The version of all that is written, until the commit knows the real one. */
  readonly provisionalRevision: number;
  readonly #takeId: () => number;
  readonly #steps: Step[] = [];
  /** By the number of writes that the reader saw. */
  readonly #reads: Recheck[][] = [];
  #writes = 0;

  constructor(provisionalRevision: number, takeId: () => number) {
    this.provisionalRevision = provisionalRevision;
    this.#takeId = takeId;
  }

  /** How many writes have succeeded. */
  get writes(): number {
    return this.#writes;
  }

  get weight(): number {
    return this.#steps.reduce((sum, step) => sum + step.request.weight, 0);
  }

  /** Where to note reads of the state after `position` writes. */
  readsAt(position = this.#writes): Recheck[] {
    this.#reads[position] ??= [];
    return this.#reads[position];
  }

  addStep(step: Omit<Step, "position">): void {
    this.#steps.push({ ...step, position: this.#writes });
    if (step.outcome.status === "fulfilled") this.#writes++;
  }

  /** Adds all that a nested transaction did. */
  append(inner: Script): void {
    for (const [position, reads = []] of inner.#reads.entries()) {
      for (const read of reads) this.readsAt(this.#writes + position).push(read);
    }
    for (const step of inner.#steps) this.addStep(step);
  }

  draft(base: View, inputs: Inputs, context: Partial<Pick<DraftContext, "lockWorkspace" | "spill">>): Draft {
    let used = 0;
    return new Draft(base, {
      revision: this.provisionalRevision,
      time: inputs.time,
      // Only the replay for the commit can lock.
      isTrial: !context.lockWorkspace,
      newId: () => {
        inputs.ids[used] ??= this.#takeId();
        return inputs.ids[used++] as number;
      },
      now: async () => {
        inputs.now ??= await base.now();
        return inputs.now;
      },
      lockWorkspace: context.lockWorkspace ?? (async () => {}),
      spill: context.spill ?? (async () => undefined),
    });
  }

  /** Plays the reads and writes in their order on `base`, and stops at the first that comes out differently. */
  async replay(base: View, { moved, lockWorkspace, onWrite }: ReplayOptions): Promise<Replayed> {
    const state = new OverlayView(base);
    let position = 0;
    let stale = moved ? await this.#recheck(position, state) : undefined;
    for (const step of this.#steps) {
      if (stale) break;
      if (!moved && step.outcome.status === "rejected") continue;
      const draft = this.draft(state, step.inputs, { lockWorkspace });
      const [outcome] = await Promise.allSettled([step.request.operation(draft)]);
      if (!sameOutcome(step.outcome, outcome))
        return { status: "stale", stale: { id: "", subject: step.request.subject } };
      if (outcome.status === "rejected") continue;
      position++;
      // The last write may be a very large one, and is not copied unless something will read it.
      if (step !== this.#steps.at(-1) || (moved && this.#reads[position])) state.overlay.absorb(draft.overlay);
      onWrite?.(step, draft, outcome.value);
      if (moved) stale = await this.#recheck(position, state);
    }
    return stale ? { status: "stale", stale } : { status: "same" };
  }

  async #recheck(position: number, state: View): Promise<Stale | undefined> {
    for (const read of this.#reads[position] ?? []) {
      const stale = await read(state);
      if (stale) return stale;
    }
    return undefined;
  }
}

export function versionOf(result: unknown): number | undefined {
  const version = (result as { version?: unknown } | undefined)?.version;
  return typeof version === "number" ? version : undefined;
}

/** Errors are compared by their code, and results by all but their version, which only the commit settles. */
function sameOutcome(a: PromiseSettledResult<unknown>, b: PromiseSettledResult<unknown>): boolean {
  const gist = (outcome: typeof a) => {
    if (outcome.status === "rejected") return { code: (outcome.reason as { code?: unknown } | undefined)?.code };
    return [versionOf(outcome.value) === undefined ? outcome.value : { ...(outcome.value as object), version: 0 }];
  };
  return isDeepStrictEqual(gist(a), gist(b));
}

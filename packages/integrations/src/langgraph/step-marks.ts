/*
 * By default LangGraph saves a checkpoint while the next step already runs, so by the time of `put` a tool of that step
 * may have written. But between two steps it asks the checkpointer for the channels' next versions, and waits for the
 * answer. That is when the state of the files is marked. A version's fraction says which mark is its own:
 *
 *   getNextVersion(6.000041) gives 7.000042, and starts mark 42      put({ messages: 7.000042 }) takes mark 42
 */
import type { AgentFS } from "@agentfs/core";
import { type Mark, markPresent } from "@agentfs/core/internal";
import type { ChannelVersions } from "@langchain/langgraph-checkpoint";

const TICKETS = 1_000_000;
/** Some versions are never saved, such as those of `getState`, so the oldest marks are forgotten. */
const MAX_WAITING = 10_000;

export class StepMarks {
  readonly #afs: AgentFS;
  readonly #waiting = new Map<number, Promise<Mark | undefined>>();
  #ticket = 0;
  /** The versions of one step are asked for in one go, and share a mark. */
  #isOpen = false;

  constructor(afs: AgentFS) {
    this.#afs = afs;
  }

  nextVersion(current: number | undefined): number {
    if (!this.#isOpen) this.#open();
    return ((Math.floor(current ?? 0) + 1) * TICKETS + this.#ticket) / TICKETS;
  }

  #open(): void {
    this.#isOpen = true;
    queueMicrotask(() => {
      this.#isOpen = false;
    });
    this.#ticket = (this.#ticket % (TICKETS - 1)) + 1;
    // If it fails, `take` marks again, and that failure has a caller to go to.
    this.#waiting.set(
      this.#ticket,
      markPresent(this.#afs).catch(() => undefined),
    );
    if (this.#waiting.size > MAX_WAITING) this.#waiting.delete(this.#waiting.keys().next().value as number);
  }

  /** The state when the newest of `versions` was made, or else the present. */
  async take(versions: ChannelVersions): Promise<Mark> {
    const newest = Object.values(versions).reduce<number>((most, each) => Math.max(most, Number(each)), 0);
    return (await this.#waiting.get(Math.round(newest * TICKETS) % TICKETS)) ?? markPresent(this.#afs);
  }
}

import type { AgentDB } from "@agentfs/db";
import { type HeadRow, heads } from "@agentfs/workspace/internal";

/** Under 20 reads a second. */
const POLL_MS = 55;

interface Waiter {
  readonly seen: HeadRow;
  wake(): void;
  fail(error: unknown): void;
}

const pollers = new WeakMap<AgentDB, HeadPoller>();

/** Asks for the heads of all that wait on one database in one read, and only while someone waits. */
export class HeadPoller {
  readonly #db: AgentDB;
  readonly #waiters = new Set<Waiter>();
  #timer: NodeJS.Timeout | undefined;
  #isReading = false;

  static of(db: AgentDB): HeadPoller {
    const poller = pollers.get(db) ?? new HeadPoller(db);
    pollers.set(db, poller);
    return poller;
  }

  private constructor(db: AgentDB) {
    this.#db = db;
  }

  /** Wakes `waiter` whenever its workspace's head is found to be other than `seen`. Gives the way to stop that. */
  add(waiter: Waiter): () => void {
    this.#waiters.add(waiter);
    this.#schedule();
    return () => {
      this.#waiters.delete(waiter);
      if (this.#waiters.size > 0) return;
      clearTimeout(this.#timer);
      this.#timer = undefined;
    };
  }

  #schedule(): void {
    if (this.#waiters.size > 0 && !this.#isReading) this.#timer ??= setTimeout(() => void this.#poll(), POLL_MS);
  }

  async #poll(): Promise<void> {
    this.#timer = undefined;
    this.#isReading = true;
    const waiters = [...this.#waiters];
    const ids = [...new Set(waiters.map(({ seen }) => seen.workspace))];
    try {
      const rows = await this.#db.get(
        heads,
        ids.map((id) => [id]),
      );
      const found = new Map(ids.map((id, i) => [id, rows[i]]));
      for (const { seen, wake } of waiters) {
        const head = found.get(seen.workspace);
        if (head?.token !== seen.token || head.deleted) wake();
      }
    } catch (error) {
      for (const { fail } of waiters) fail(error);
    }
    this.#isReading = false;
    this.#schedule();
  }
}

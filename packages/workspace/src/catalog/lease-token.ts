import type { AgentDB, Key } from "@agentfs/db";
import { LRUCache } from "lru-cache";

const MAX_LEASES = 1000;

const remembered = new WeakMap<AgentDB, LRUCache<string, number>>();

/** The highest committed token that this process has seen for a lease. A restored backup cannot take it back. */
export class HighestToken {
  readonly #tokens: LRUCache<string, number>;
  readonly #lease: string;

  constructor(db: AgentDB, lease: Key) {
    this.#tokens = remembered.get(db) ?? new LRUCache({ max: MAX_LEASES });
    remembered.set(db, this.#tokens);
    this.#lease = JSON.stringify(lease);
  }

  get value(): number {
    return this.#tokens.get(this.#lease) ?? 0;
  }

  note(token = 0): void {
    if (token > this.value) this.#tokens.set(this.#lease, token);
  }
}

/**
 * Tokens count up from the stored one. If that is below one that was seen, the database went back in time. How far
 * others had counted is then unknown, so the count goes on from the clock, which is above any of theirs.
 */
export function nextToken(stored: number, highestSeen: number, now: number): number {
  return stored >= highestSeen ? stored + 1 : Math.max(highestSeen + 1, now);
}

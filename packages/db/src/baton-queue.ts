import type { AgentDB, Range } from "./agent-db.js";
import type { Row, Table } from "./table.js";

export interface Scan {
  readonly table: Table;
  readonly range: Range;
  readonly columns?: readonly string[];
}

/** A baton goes with one row. It is a lock that guards nothing, and that processes get in the order in which they asked. */
export interface BatonRequest {
  readonly table: Table;
  readonly id: number;
  /** Bounds the wait, and how long a holder that has stalled keeps the baton. */
  readonly ms: number;
  /** Made in order as soon as the baton is held, in the same round trip. */
  readonly scans: readonly Scan[];
}

export interface HeldBaton {
  /** By scan. */
  readonly rows: Row[][];
  pass(): void;
}

/** Gives nothing if no baton can be had, and never rejects. */
export type BatonQueue = (request: BatonRequest) => Promise<HeldBaton | undefined>;

/** By the adapter itself, if its database has such locks. */
export const batonQueues = new WeakMap<AgentDB, BatonQueue>();

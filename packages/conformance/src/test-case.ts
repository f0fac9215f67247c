import type { AgentDB } from "@agentfs/db";

/** One fresh, empty database. The runner closes every connection when the case ends. */
export interface TestDatabase {
  /** A connection to it. For a database in memory, the same `AgentDB` each time. */
  connect(): Promise<AgentDB>;
}

export interface TestCase {
  readonly name: string;
  readonly run: (database: TestDatabase) => Promise<void>;
}

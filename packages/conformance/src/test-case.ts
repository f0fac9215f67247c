import type { AgentFS, OpenOptions } from "@agentfs/core";
import type { AgentDB } from "@agentfs/db";

export interface HandleOptions extends Omit<OpenOptions, "db"> {
  /** Shares no cache and no queue of writes with other handles, as if it were in another process. */
  readonly connection?: "own";
}

/** The database as one case sees it. The runner closes every handle and connection when the case ends. */
export interface TestDatabase {
  /** A connection to it. */
  connect(): Promise<AgentDB>;
  /** False if every connection is really the same one. */
  readonly reconnects: boolean;
  /** A workspace that no other case uses. */
  readonly workspace: string;
  /** A handle on that workspace, unless the options name another. */
  open(options?: HandleOptions): Promise<AgentFS>;
  /** A name for a fork, or another workspace, that no other case uses. */
  unique(label: string): string;
}

export interface TestCase {
  readonly name: string;
  /** It needs an empty database, where its part would share one. */
  readonly fresh?: boolean;
  readonly run: (database: TestDatabase) => Promise<void>;
}

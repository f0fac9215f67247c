import type { ServerSettings } from "@agentfs/db-kysely/internal";

/** The variables that only some servers have. */
export const LIST_VARIABLES = "show session variables where variable_name in ('transaction_isolation', 'wsrep_on')";

/** The statements that set a session up, and take it back to how it was. */
export interface Session {
  /** Galera can drop the error of a statement that is not the last of its trip, and so report a lost commit as made. */
  readonly galera: boolean;
  /** For a connection of our own, once. */
  readonly adopt: string;
  /** For a lent connection, each time. */
  readonly borrow: string;
  readonly giveBack: string;
  /** Around a transaction on a connection of our own. */
  readonly watch: string;
  readonly unwatch: string;
}

export function describeSession(
  variables: ReadonlyMap<string, string>,
  { lockWaitMs, timeouts }: ServerSettings,
): Session {
  const galera = variables.get("wsrep_on") === "ON";
  const seconds = (ms: number) => Math.ceil(ms / 1000);
  const wanted = Object.entries({
    // Under REPEATABLE READ, reads after a lock may be older than it, and gap locks deadlock.
    [variables.has("transaction_isolation") ? "transaction_isolation" : "tx_isolation"]: "'READ-COMMITTED'",
    sql_mode: "'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'",
    autocommit: 1,
    // So that a bare COMMIT, the only kind that Vitess parses, neither begins a transaction nor hangs up.
    completion_type: "'NO_CHAIN'",
    sql_safe_updates: 0,
    sql_big_selects: 1,
    max_sort_length: 4_100,
    innodb_lock_wait_timeout: seconds(lockWaitMs),
    lock_wait_timeout: seconds(lockWaitMs),
    // A Galera node catches up with its cluster before it reads.
    ...(galera ? { wsrep_sync_wait: "@@session.wsrep_sync_wait | 1" } : {}),
  });
  // MySQL has no timeout for idle transactions alone.
  const idle = ["wait_timeout", seconds(timeouts.idleTransactionMs)] as const;
  return {
    galera,
    adopt: `set ${wanted.map(([name, value]) => `session ${name} = ${value}`).join(", ")}`,
    borrow: change([...wanted, idle]),
    giveBack: restore([...wanted, idle]),
    watch: watchFor(idle[1]),
    unwatch: "set session wait_timeout = default",
  };
}

/** The server hangs up on a client that is silent for longer. */
export function watchFor(seconds: number): string {
  return `set session wait_timeout = ${seconds}`;
}

type Changes = readonly (readonly [name: string, value: string | number])[];

function change(changes: Changes): string {
  const saved = changes.map(([name]) => `@agentfs_${name} = @@session.${name}`);
  return `set ${[...saved, ...changes.map(([name, value]) => `session ${name} = ${value}`)].join(", ")}`;
}

function restore(changes: Changes): string {
  const restored = changes.map(([name]) => `session ${name} = @agentfs_${name}`);
  return `set ${[...restored, ...changes.map(([name]) => `@agentfs_${name} = null`)].join(", ")}`;
}

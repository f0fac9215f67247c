/*
 * The one retry for commits of unknown outcome.
 *
 * When the connection breaks during COMMIT, the adapter gives `EUNCERTAIN`, and the caller's `lookUp` asks what became
 * of it. Say that revision 8 was sent, and no answer came:
 *
 *   revision 8 is there, and is ours       "committed"   resolve with what the work gave
 *   it is not, and now never will be       "lost"        run the work again
 *   there is no telling                    "unknown"     give `EUNCERTAIN`, or run again if twice does no harm
 */
import type { AgentDB, Durability, Transaction } from "./agent-db.js";
import { AgentFSError, hasCode } from "./error.js";

export type CommitOutcome = "committed" | "lost" | "unknown";

/** The same work as one guarded batch, which is tried before any transaction. */
export interface Shortcut<T> {
  /** Whether it was applied. */
  send(): Promise<boolean>;
  /** What the work gives if it was. */
  readonly result: T;
}

export interface CommitOptions<T> {
  readonly shortcut?: Shortcut<T> | undefined;
  readonly durability?: Durability;
  /** Finds out what became of a commit. If it throws, the commit stays `EUNCERTAIN`. */
  readonly lookUp?: () => Promise<CommitOutcome>;
  /** The work does no harm if it is applied twice. */
  readonly idempotent?: boolean;
  /** Default 5. */
  readonly tries?: number;
}

/** Commits `work` at most once, unless it is idempotent. After any error but `EUNCERTAIN` it has not been applied. */
export async function commitOnce<T>(
  db: Pick<AgentDB, "transaction">,
  work: (tx: Transaction) => Promise<T>,
  { shortcut, durability, lookUp = async () => "unknown", idempotent = false, tries = 5 }: CommitOptions<T>,
): Promise<T> {
  let result = shortcut?.result as T;
  const run = async (tx: Transaction) => {
    result = await work(tx);
    return result;
  };
  /** The error of a commit that may still have happened. */
  let doubt: AgentFSError | undefined;
  for (let left = tries - 1; ; left--) {
    try {
      if (left === tries - 1 && (await shortcut?.send())) return result;
      return await db.transaction(run, { durability });
    } catch (error) {
      const isUncertain = hasCode(error, "EUNCERTAIN");
      if (isUncertain) doubt = error;
      if (!doubt) throw error;
      const outcome = await lookUp().catch(() => Promise.reject(doubt));
      if (outcome === "committed") return result;
      // A later try that could not reach the database says nothing about the earlier one.
      if (!isUncertain) throw hasCode(error, "EUNAVAILABLE", "EBUSY", "ECLOSED") ? doubt : error;
      if (outcome === "unknown" && (!idempotent || left === 0)) throw doubt;
      if (left === 0)
        throw new AgentFSError("EUNAVAILABLE", "the connection keeps breaking at the commit", { cause: error });
      if (outcome === "lost") doubt = undefined;
    }
  }
}

/** Commits a transaction that does no harm if it is applied twice, and so can run again when its outcome is unknown. */
export function commitIdempotent<T>(
  db: Pick<AgentDB, "transaction">,
  work: (tx: Transaction) => Promise<T>,
  options?: Omit<CommitOptions<T>, "idempotent">,
): Promise<T> {
  return commitOnce(db, work, { idempotent: true, ...options });
}

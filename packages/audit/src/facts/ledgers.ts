import type { Filter, Reader, Row, Table } from "@agentfs/db";
import { type CallRow, callExits, type RunRow, runLinks, toolCalls, toolRuns } from "@agentfs/recorder/internal";
import type { Subject } from "../chain/chain.js";
import type { TimedKind } from "../chain/tables.js";
import { columnsOf, type Fact } from "./fact.js";

/** Few, since a row can hold several megabytes. */
export const RECORDS_PER_READ = 50;
/** Far more than runs are ever nested. */
const MAX_LINKS = 1000;

export type TimedRow = Row & Pick<CallRow, "id" | "short_id" | "workspace" | "status" | "started_at" | "completed_at">;

/** The records of one kind that are filed by workspace name and start time, with the indexes `by_time` and `by_status`. */
export interface Ledger<R extends TimedRow = TimedRow> {
  readonly kind: TimedKind;
  readonly table: Table<R>;
  /** Whether a record is sealed only once it has finished. */
  readonly waitsForEnd: boolean;
  /** The columns that a purge empties. */
  readonly payload: readonly string[];
  /** Of rows that `withPayloads` gave, so that a digest does not depend on how a payload is stored. */
  factsOf(db: Reader, rows: readonly R[]): Promise<Fact[]>;
}

export function timedSubject(kind: TimedKind, id: string): Subject {
  return { subject: `${kind} ${id}`, revision: 0 };
}

export function isDue({ waitsForEnd }: Ledger, row: Pick<TimedRow, "status">): boolean {
  return !waitsForEnd || row.status !== "pending";
}

/** Between them, these match each record that is due, and no other. */
export function dueFilters({ waitsForEnd }: Ledger): Filter[][] {
  return waitsForEnd ? [[["status", "=", "success"]], [["status", "=", "error"]]] : [[]];
}

/** The links of each call to its runs, innermost first. Without `workspace`, those of every copy of the call. */
export function linksOf(db: Reader, calls: readonly { id: string; workspace?: string }[]) {
  const prefixes = calls.map(({ id, workspace }) => (workspace === undefined ? [id] : [id, workspace]));
  return db.scan(
    runLinks,
    prefixes.map((prefix) => ({ prefix, limit: MAX_LINKS })),
  );
}

const RECORD = ["id", "short_id", "name", "agent", "started_at"];
const CALL = [...RECORD, "status", "completed_at", "duration_ms", "parent_id", "base_revision", "external_id"];

export const calls: Ledger<CallRow> = {
  kind: "call",
  table: toolCalls,
  waitsForEnd: true,
  payload: ["params", "result", "error"],
  async factsOf(db, rows) {
    const [links, exits] = await Promise.all([
      linksOf(db, rows),
      db.get(
        callExits,
        rows.map(({ id, workspace }) => [id, workspace]),
      ),
    ]);
    return rows.map((row, i) => {
      const exit = exits[i] && columnsOf(exits[i], ["exit_code", "failed", "started_at"]);
      const runs = links[i]?.map((link) => columnsOf(link, ["run_id", "depth", "started_at", "base_revision"]));
      return {
        ...timedSubject("call", row.id),
        kind: "call",
        claimedAt: row.started_at,
        runs: links[i]?.map((link) => link.run_id),
        body: { ...columnsOf(row, CALL), ...(exit && { exit }), runs },
        // A purge raises `locks`.
        detail: columnsOf(row, [...this.payload, "locks"]),
      };
    });
  },
};

function runLedger(kind: TimedKind, body: readonly string[], payload: readonly string[]): Ledger<RunRow> {
  const factOf = (row: RunRow): Fact => ({
    ...timedSubject(kind, row.id),
    kind,
    claimedAt: row.started_at,
    runs: [row.id],
    body: columnsOf(row, body),
    detail: columnsOf(row, payload),
  });
  return {
    kind,
    table: toolRuns,
    waitsForEnd: kind === "outcome",
    payload,
    factsOf: async (_, rows) => rows.map(factOf),
  };
}

/** Some runs are never finished, as that of a turn which is simply dropped, so a run's beginning is sealed by itself. */
export const runs = runLedger("run", [...RECORD, "thread", "kind"], ["input"]);
export const outcomes = runLedger("outcome", ["id", "status", "completed_at"], ["output", "error"]);

export const LEDGERS = [runs, calls, outcomes] as readonly Ledger[];

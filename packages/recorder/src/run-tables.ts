// `tool_calls` can be large, so it gets no new column. What a call has gained since format 1 lies in rows beside it,
// which are written in the call's own commits and never changed.
import { column, defineTable } from "@agentfs/db";
import { addedIn } from "@agentfs/db/internal";
import type { CallStatus } from "./types.js";

const { integer, name, nullable, text } = column;

/**
 * Who is to finish a run: the process that began it (`tracked`), any process (`started`), or perhaps nobody (`open`),
 * as with a turn that is simply dropped.
 */
export type RunKind = "tracked" | "started" | "open";

export type RunRow = {
  id: string;
  workspace: string;
  short_id: string;
  name: string;
  agent: string;
  thread: string | null;
  kind: RunKind;
  status: CallStatus;
  started_at: number;
  completed_at: number | null;
  /** The counter that `Transaction.lock` raises. */
  locks: number;
  // These three hold JSON, which may be packed.
  error: string | null;
  input: string | null;
  output: string | null;
};

export const toolRuns = addedIn(
  2,
  defineTable<RunRow>({
    name: "tool_run",
    columns: {
      id: name(36),
      workspace: name(),
      short_id: name(8),
      name: name(),
      agent: name(),
      thread: nullable(name()),
      kind: name(16),
      status: name(16),
      started_at: integer,
      completed_at: nullable(integer),
      locks: integer,
      error: nullable(text),
      input: nullable(text),
      output: nullable(text),
    },
    primaryKey: ["id", "workspace"],
    indexes: {
      by_time: ["workspace", "started_at", "id"],
      by_thread: ["workspace", "thread", "started_at", "id"],
      by_status: ["workspace", "status", "started_at", "id"],
      by_agent: ["workspace", "agent", "started_at", "id"],
      by_short_id: ["short_id", "id", "workspace"],
    },
    bulky: true,
  }),
);

/** Says that the call `id` belongs to a run. The other columns repeat the call's, since a link outlives its record. */
export type LinkRow = {
  id: string;
  workspace: string;
  /** 0 for the call's own run, 1 for the run around that one, and so on. */
  depth: number;
  run_id: string;
  started_at: number;
  base_revision: number | null;
};

export const runLinks = addedIn(
  2,
  defineTable<LinkRow>({
    name: "tool_call_run",
    columns: {
      id: name(36),
      workspace: name(),
      depth: integer,
      run_id: name(36),
      started_at: integer,
      base_revision: nullable(integer),
    },
    primaryKey: ["id", "workspace", "depth"],
    indexes: {
      by_run: ["run_id", "workspace", "started_at", "id"],
      by_time: ["workspace", "started_at", "id", "depth"],
    },
  }),
);

export type ExitRow = {
  id: string;
  workspace: string;
  started_at: number;
  exit_code: number;
  /** 1 unless the code is 0. */
  failed: number;
};

export const callExits = addedIn(
  2,
  defineTable<ExitRow>({
    name: "tool_call_exit",
    columns: { id: name(36), workspace: name(), started_at: integer, exit_code: integer, failed: integer },
    primaryKey: ["id", "workspace"],
    indexes: {
      by_code: ["workspace", "exit_code", "started_at", "id"],
      by_failed: ["workspace", "failed", "started_at", "id"],
    },
  }),
);

/** Of a pending call or run. `alive_until` is by the database's clock, and null where no one process holds it. */
export type PulseRow = { id: string; alive_until: number | null };

export const pulses = addedIn(
  2,
  defineTable<PulseRow>({
    name: "tool_pulse",
    columns: { id: name(36), alive_until: nullable(integer) },
    primaryKey: ["id"],
  }),
);

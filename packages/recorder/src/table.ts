import { AgentFSError, column, defineTable, type Schema } from "@agentfs/db";
import { addedIn } from "@agentfs/db/internal";
import { pieces, uses } from "./payloads/tables.js";
import { callExits, pulses, runLinks, toolRuns } from "./run-tables.js";
import type { CallStatus } from "./types.js";

export type CallRow = {
  id: string;
  workspace: string;
  short_id: string;
  name: string;
  agent: string;
  status: CallStatus;
  started_at: number;
  completed_at: number | null;
  duration_ms: number | null;
  parent_id: string | null;
  /** The workspace's head when the call began. */
  base_revision: number | null;
  /** The counter that `Transaction.lock` raises. */
  locks: number;
  // These four hold JSON, in which NUL and lone surrogates are escaped. The last three may be packed.
  external_id: string | null;
  error: string | null;
  params: string | null;
  result: string | null;
};

const { integer, name, nullable, text } = column;

/** The workspace is part of the key so that a copy of a workspace keeps the call ids that its revisions name. */
export const toolCalls = defineTable<CallRow>({
  name: "tool_calls",
  columns: {
    id: name(36),
    workspace: name(),
    short_id: name(8),
    name: name(),
    agent: name(),
    status: name(16),
    started_at: integer,
    completed_at: nullable(integer),
    duration_ms: nullable(integer),
    parent_id: nullable(name(36)),
    base_revision: nullable(integer),
    locks: integer,
    external_id: nullable(text),
    error: nullable(text),
    params: nullable(text),
    result: nullable(text),
  },
  primaryKey: ["id", "workspace"],
  indexes: {
    by_time: ["workspace", "started_at", "id"],
    by_name: ["workspace", "name", "started_at", "id"],
    by_status: ["workspace", "status", "started_at", "id"],
    by_agent: ["workspace", "agent", "started_at", "id"],
    by_duration: ["workspace", "name", "duration_ms", "id"],
    by_parent: ["parent_id", "id", "workspace"],
    by_short_id: ["short_id", "id", "workspace"],
  },
  bulky: true,
});

/** What an undo needs to know of a call. It outlives the call's record. */
export type TraceRow = Pick<CallRow, "id" | "workspace" | "parent_id" | "base_revision" | "locks"> & {
  /** JSON: a list of `Elsewhere`. */
  elsewhere: string | null;
};

/** A call has a row here only if it is nested, has been pruned, or has changed something outside the store. */
export const callTraces = addedIn(
  2,
  defineTable<TraceRow>({
    name: "tool_call_trace",
    columns: {
      id: name(36),
      workspace: name(),
      parent_id: nullable(name(36)),
      base_revision: nullable(integer),
      locks: integer,
      elsewhere: nullable(text),
    },
    primaryKey: ["id", "workspace"],
    indexes: { by_workspace: ["workspace", "id"], by_parent: ["parent_id", "id", "workspace"] },
    bulky: true,
  }),
);

/** Says that the calls under a name which started up to `last_started_at` are those of a workspace that is deleted. */
export const formerMarks = addedIn(
  2,
  defineTable<{ workspace: string; last_started_at: number }>({
    name: "tool_call_former",
    columns: { workspace: name(), last_started_at: integer },
    primaryKey: ["workspace"],
  }),
);

export function traceOf({ id, workspace, parent_id, base_revision }: CallRow): TraceRow {
  return { id, workspace, parent_id, base_revision, locks: 0, elsewhere: null };
}

export const recorderSchema: Schema = {
  layer: "recorder",
  version: 2,
  tables: [toolCalls, callTraces, formerMarks, toolRuns, runLinks, callExits, pulses, pieces, uses],
};

export function damaged(id: string | undefined): AgentFSError {
  return new AgentFSError("EIO", "a recorded payload is damaged; a purge of its call or run erases it", { key: id });
}

export function parse(json: string | null, id?: string) {
  try {
    return json === null ? null : JSON.parse(json);
  } catch {
    // The parser's own message would quote the text.
    throw damaged(id);
  }
}

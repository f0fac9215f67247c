import type { Range, Table } from "@agentfs/db";
import { callExits, runLinks, toolRuns } from "./run-tables.js";
import { callTraces, toolCalls } from "./table.js";

export type TableRange = [Table, Omit<Range, "limit">];

/** The tables whose rows have a time, and an index by it. */
export const TIMED = [toolCalls, toolRuns, runLinks] as Table[];

/** Where the calls, the runs and all that goes with them lie under a name. With `until`, those that started by then. */
export function rangesUnder(name: string, until?: number): TableRange[] {
  const bounds = until === undefined ? {} : { lte: [until] };
  return [
    ...TIMED.map((table): TableRange => [table, { index: "by_time", prefix: [name], ...bounds }]),
    ...[0, 1].map(
      (failed): TableRange => [callExits as Table, { index: "by_failed", prefix: [name, failed], ...bounds }],
    ),
    [callTraces as Table, { index: "by_workspace", prefix: [name] }],
  ];
}

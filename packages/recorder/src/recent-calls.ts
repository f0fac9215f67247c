import { AgentFSError, type Range, type Reader, type Table } from "@agentfs/db";
import { checkFlags, scanPages } from "@agentfs/db/internal";
import { checkExitCode, type Selection } from "./filter.js";
import { nameOfKey } from "./former-key.js";
import { isId } from "./id.js";
import { recentRows, stretchOf } from "./lookup.js";
import { withPayloads } from "./payloads/read.js";
import { abandonedAmong, looksHeld } from "./pulse.js";
import { callExits, runLinks } from "./run-tables.js";
import { type CallRow, parse, toolCalls } from "./table.js";
import type { Call, RecentOptions } from "./types.js";

const MAX_PAGE = 200;

/** Rows as calls, each with what lies beside it. */
export async function describeCalls(db: Reader, stored: readonly CallRow[]): Promise<Call[]> {
  const rows = await withPayloads(db, toolCalls, stored);
  if (rows.length === 0) return [];
  const keys = rows.map(({ id, workspace }) => [id, workspace]);
  const [links, exits, abandoned] = await Promise.all([
    db.get(
      runLinks,
      keys.map((key) => [...key, 0]),
    ),
    db.get(callExits, keys),
    abandonedAmong(db, rows, looksHeld),
  ]);
  return rows.map((row, i) => ({
    id: row.id,
    externalId: parse(row.external_id),
    name: row.name,
    agent: row.agent,
    workspace: nameOfKey(row.workspace),
    status: row.status,
    params: parse(row.params, row.id),
    result: parse(row.result, row.id),
    error: parse(row.error, row.id),
    startedAt: row.started_at,
    completedAt: row.completed_at,
    durationMs: row.duration_ms,
    parentId: row.parent_id,
    runId: links[i]?.run_id ?? null,
    exitCode: row.status === "pending" ? null : (exits[i]?.exit_code ?? null),
    abandoned: abandoned.has(row),
  }));
}

const hasFailed = ({ status, exitCode }: Call) => status === "error" || Boolean(exitCode);

/** A filter on what lies beside the calls starts from that table's index, so its cost follows the page. */
export async function recentCalls(db: Reader, selection: Selection, limit: number, options: RecentOptions) {
  const { run, failed, cursor } = options;
  const { workspace, where } = selection;
  const exitCode = checkExitCode(options.exitCode);
  checkFlags({ failed });
  if (run !== undefined && !isId(run)) throw new AgentFSError("EINVAL", "run must be the id of a run");
  const plain = async (chosen: Selection) => describeCalls(db, await recentRows(db, toolCalls, chosen, limit, cursor));
  if (run === undefined && exitCode === undefined && !failed) return plain(selection);

  const stretch = await stretchOf(db, toolCalls, selection, cursor);
  const matches = (call: Call) =>
    (exitCode === undefined || call.exitCode === exitCode) && (!failed || hasFailed(call));
  const through = async (table: Table, index: string, prefix: Range["prefix"]) => {
    const calls: Call[] = [];
    if (limit === 0) return calls;
    const range = { index, prefix, ...stretch, limit: Math.min(Math.max(limit, 20), MAX_PAGE) };
    for await (const page of scanPages(db, table, range, [])) {
      const ranges = page.map(({ id }) => ({ prefix: [id as string, workspace], where, limit: 1 }));
      calls.push(...(await describeCalls(db, (await db.scan(toolCalls, ranges)).flat())).filter(matches));
      if (calls.length >= limit) break;
    }
    return calls.slice(0, limit);
  };
  if (run !== undefined) return through(runLinks as Table, "by_run", [run, workspace]);
  if (exitCode !== undefined) return through(callExits as Table, "by_code", [workspace, exitCode]);
  const mayBeError = options.status === undefined || options.status === "error";
  const [exited, thrown] = await Promise.all([
    through(callExits as Table, "by_failed", [workspace, 1]),
    mayBeError ? plain({ ...selection, where: [["status", "=", "error"], ...where] }) : [],
  ]);
  const both = new Map([...exited, ...thrown].map((call) => [call.id, call]));
  return [...both.values()].sort((a, b) => b.startedAt - a.startedAt || (a.id < b.id ? 1 : -1)).slice(0, limit);
}

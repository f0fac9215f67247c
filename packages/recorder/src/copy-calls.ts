import type { AgentDB } from "@agentfs/db";
import { commitIdempotent, getOne, scanOne, scanPages } from "@agentfs/db/internal";
import { CallWriter } from "./call-writer.js";
import { withPayloads } from "./payloads/read.js";
import { Recorder } from "./recorder.js";
import { linksOfCalls } from "./run-links.js";
import { callExits, type RunRow, runLinks, toolRuns } from "./run-tables.js";
import { RunWriter } from "./run-writer.js";
import { type CallRow, callTraces, type TraceRow, toolCalls } from "./table.js";

/** Few, since a row can hold several megabytes. */
const RUNS_PER_PAGE = 50;

/**
 * Copies the calls of the workspace `from` to one named `to`, with their traces and runs. So it does with `others`, the calls of
 * other workspaces that wrote its history, and with the calls that those are nested in.
 */
export async function copyCalls(db: AgentDB, from: string, target: AgentDB, to: string, others: Iterable<string>) {
  const copy = new Recorder(target, { workspace: to });
  const [calls, runs] = [new CallWriter(target, undefined), new RunWriter(target, undefined)];
  const moved = <R>(rows: readonly (R | undefined)[]) => rows.flatMap((row) => (row ? { ...row, workspace: to } : []));
  const putTraces = (rows: readonly TraceRow[]) => commitIdempotent(target, (tx) => tx.put(callTraces, moved(rows)));
  const putRuns = async (rows: readonly RunRow[]) => runs.import(moved(await withPayloads(db, toolRuns, rows)));
  const exitsOf = async (rows: readonly CallRow[]) => {
    const finished = rows.filter(({ status }) => status !== "pending");
    return moved(
      await db.get(
        callExits,
        finished.map(({ id, workspace }) => [id, workspace]),
      ),
    );
  };
  const copied = new Set<string>();
  for await (const rows of new Recorder(db, { workspace: from }).exportRows()) {
    await copy.importRows(rows);
    await calls.importBeside([], await exitsOf(rows));
    for (const { id } of rows) copied.add(id);
  }
  for await (const rows of scanPages(db, callTraces, { index: "by_workspace", prefix: [from] })) await putTraces(rows);
  const byTime = { index: "by_time", prefix: [from] };
  for await (const rows of scanPages(db, runLinks, byTime)) await calls.importBeside(moved(rows), []);
  for await (const rows of scanPages(db, toolRuns, { ...byTime, limit: RUNS_PER_PAGE })) await putRuns(rows);
  const copiedRuns = new Set<string>();
  const wanted = new Set(others);
  for (const id of wanted) {
    if (copied.has(id)) continue;
    const [call] = await scanOne(db, toolCalls, { prefix: [id], limit: 1 });
    const [trace] = await scanOne(db, callTraces, { prefix: [id], limit: 1 });
    if (call) await copy.importRows(await withPayloads(db, toolCalls, [call]));
    if (trace && trace.workspace !== from) await putTraces([trace]);
    const home = (call ?? trace)?.workspace;
    if (home === undefined) continue;
    const links = await linksOfCalls(db, home, [id]);
    await calls.importBeside(moved(links), await exitsOf(call ? [call] : []));
    for (const { run_id } of links.filter((link) => !copiedRuns.has(link.run_id))) {
      copiedRuns.add(run_id);
      const run = await getOne(db, toolRuns, [run_id, home]);
      if (run) await putRuns([run]);
    }
    const parent = (call ?? trace)?.parent_id;
    if (parent) wanted.add(parent);
  }
}

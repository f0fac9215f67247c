import { type AgentDB, AgentFSError } from "@agentfs/db";
import type { Beside, CallWriter, Outcome } from "./call-writer.js";
import { isId } from "./id.js";
import { chainOf, LiveRun, type RunRef } from "./live-run.js";
import { getCopy } from "./lookup.js";
import type { Span } from "./otel.js";
import { withPayloads } from "./payloads/read.js";
import { firstPulse } from "./pulse.js";
import type { RunLog, Shared } from "./run-log.js";
import { toolRuns } from "./run-tables.js";
import { currentRun } from "./scope.js";
import { type CallRow, toolCalls } from "./table.js";

/** The runs that a new call belongs to, innermost first. Only one that is named, and not around it, is looked up. */
export async function runsOfNewCall(
  db: AgentDB,
  workspace: string,
  runId: string | null | undefined,
): Promise<RunRef[]> {
  const around = chainOf(currentRun());
  if (runId === undefined) return around;
  if (runId === null) return [];
  if (!isId(runId)) throw new AgentFSError("EINVAL", "runId must be the id of a run");
  const known = around.find(({ id }) => id === runId);
  if (known) return chainOf(known);
  if (await getCopy(db, toolRuns, runId, workspace)) return [{ id: runId }];
  throw new AgentFSError("ENOENT", "no such run", { key: runId });
}

/** All that goes with a call's beginning and its end: its row, its place in its runs, its pulse and its span. */
export class CallEntry {
  readonly #shared: Shared;
  readonly #writer: CallWriter;
  readonly #runs: RunLog;
  /** Of the calls that this process holds. Any other gets its span from the process that finishes it. */
  readonly #spans = new Map<string, Span>();

  constructor(shared: Shared, writer: CallWriter, runs: RunLog) {
    this.#shared = shared;
    this.#writer = writer;
    this.#runs = runs;
  }

  /** With `isBase`, the base revision of `row` only stands in for the head that the insert finds. */
  async start(row: CallRow, runs: readonly RunRef[], isHeld: boolean, isBase: boolean): Promise<void> {
    const pulse = firstPulse(row, isHeld);
    await this.#insert(row, runs, { pulse }, isBase);
    if (!isHeld) return;
    this.#shared.heartbeat.hold(row.id, pulse !== undefined);
    const span = this.#startSpan(row, runs[0]);
    if (span) this.#spans.set(row.id, span);
  }

  spanOf(id: string): Span | undefined {
    return this.#spans.get(id);
  }

  async finish(id: string, outcome: Outcome, exitCode: number | undefined, cause: unknown): Promise<void> {
    const { db, workspace, heartbeat, spans } = this.#shared;
    const held = this.#spans.get(id);
    this.#spans.delete(id);
    spans.endCall(held, { cause, ...outcome }, exitCode);
    const hasPulse = await heartbeat.release(id);
    const row = await this.#writer.finish(id, workspace, outcome, exitCode, hasPulse);
    if (hasPulse !== undefined || !spans.areOn) return;
    const runId = (await this.#runs.ofCalls([id]).catch(() => undefined))?.get(id);
    const [whole = { ...row, params: null }] = await withPayloads(db, toolCalls, [row]).catch(() => []);
    spans.endCall(spans.startCall(whole, runId), { ...outcome, cause }, exitCode);
  }

  async record(row: CallRow, runs: readonly RunRef[], exitCode: number | undefined, cause: unknown): Promise<void> {
    await this.#insert(row, runs, { exitCode });
    this.#shared.spans.endCall(
      this.#startSpan(row, runs[0]),
      { ...row, at: row.completed_at as number, cause },
      exitCode,
    );
  }

  #startSpan(row: CallRow, run: RunRef | undefined): Span | undefined {
    const start = () => this.#shared.spans.startCall(row, run?.id);
    return run instanceof LiveRun ? run.traced(start) : start();
  }

  /** Whoever gives a base revision has just read the head. */
  async #insert(row: CallRow, runs: readonly RunRef[], others: Omit<Beside, "within" | "runs">, isBase = false) {
    const { head } = this.#shared;
    const live = runs.filter((run) => run instanceof LiveRun);
    const unstored = live.flatMap((run) => run.rowFor(this.#runs) ?? []);
    const beside = { within: runs.map(({ id }) => id), runs: await Promise.all(unstored), ...others };
    await this.#writer.insert(
      row,
      beside,
      head && (isBase || row.base_revision === null) ? { head, isBase } : undefined,
    );
    if (unstored.length > 0) for (const run of live) await run.storedBy(this.#runs);
  }
}

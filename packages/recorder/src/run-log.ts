import { type AgentDB, AgentFSError, type Durability } from "@agentfs/db";
import { checkInteger, checkName, checkOptions, hasCode, scanAll, scanOne } from "@agentfs/db/internal";
import type { HeadSource } from "./call-writer.js";
import type { Encoder } from "./encoder.js";
import { selectRuns } from "./filter.js";
import { formerKey, nameOfKey } from "./former-key.js";
import { isId, shortId } from "./id.js";
import { type Ended, hasFailed, innermostUnended, LiveRun, type RunKeeper } from "./live-run.js";
import { findRows, getCopy, recentRows } from "./lookup.js";
import type { Meter } from "./meter.js";
import type { Operations } from "./operations.js";
import type { Context, Span } from "./otel.js";
import { withPayloads } from "./payloads/read.js";
import { abandonedAmong, type Heartbeat } from "./pulse.js";
import { linksOfRun } from "./run-links.js";
import { type RunRow, runLinks, toolRuns } from "./run-tables.js";
import type { ListRunsOptions, Run, RunEnd, RunStart, Runs } from "./run-types.js";
import { type RunOutcome, RunWriter } from "./run-writer.js";
import { currentRun, withinRun } from "./scope.js";
import { parse } from "./table.js";
import type { Spans } from "./tracing.js";
import type { Witness } from "./witness.js";

/** What the records of calls and of runs share. */
export interface Shared {
  readonly db: AgentDB;
  readonly agent: string;
  readonly workspace: string;
  readonly durability: Durability | undefined;
  readonly witness: Witness | undefined;
  readonly meter: Meter | undefined;
  readonly encoder: Encoder;
  readonly operations: Operations;
  readonly heartbeat: Heartbeat;
  readonly spans: Spans;
  readonly head: HeadSource | undefined;
}

/** A call of a run, pruned or not: where it was made, and that workspace's head at the time. */
export interface CallOfRun {
  readonly id: string;
  readonly workspace: string;
  readonly baseRevision: number | null;
  /** It was made in an earlier workspace of this one's name. */
  readonly isFormer: boolean;
}

/** `Runs`, and what the layers above need beside it. */
export class RunLog implements Runs, RunKeeper {
  readonly #shared: Shared;
  readonly #writer: RunWriter;

  constructor(shared: Shared) {
    this.#shared = shared;
    this.#writer = new RunWriter(shared.db, shared.durability, shared.witness, shared.meter);
  }

  async track<T>(name: string, options: RunStart, work: (run: { id: string }) => T | Promise<T>): Promise<T> {
    const run = await this.#shared.operations.write("runs.track", async () => {
      if (typeof work !== "function") throw new AgentFSError("EINVAL", "track takes a name, options and a function");
      return this.#insert(new LiveRun(name, checkStart(options), "tracked", innermostUnended(currentRun())));
    });
    let output: T;
    try {
      output = await withinRun(run, () => run.traced(() => work({ id: run.id })));
    } catch (error) {
      await run.end({ error: error ?? String(error) });
      throw error;
    }
    await run.end({ output });
    return output;
  }

  start(name: string, options: RunStart = {}): Promise<string> {
    const work = async () => (await this.#insert(new LiveRun(name, checkStart(options), "started"))).id;
    return this.#shared.operations.write("runs.start", work);
  }

  /** Records a run now, and not only with its first call. */
  async begin(run: LiveRun): Promise<void> {
    await this.#shared.operations.write("runs.start", () => this.#insert(run));
  }

  finish(id: string, end: RunEnd = {}): Promise<void> {
    const { operations, db, workspace, heartbeat, spans } = this.#shared;
    return operations.write("runs.finish", async () => {
      checkOptions(end, "the end of the run", ["output", "error"]);
      const outcome = await this.#outcomeOf({ ...end, id: checkId(id), at: Date.now() });
      await heartbeat.release(id);
      const row = await this.#writer.finish(workspace, outcome);
      if (row.kind !== "started" || !spans.areOn) return;
      const [whole = { ...row, input: null }] = await withPayloads(db, toolRuns, [row]).catch(() => []);
      spans.endRun(spans.startRun(whole), { ...outcome, cause: end.error });
    });
  }

  get(id: string): Promise<Run | undefined> {
    const { operations, db, workspace } = this.#shared;
    return operations.read("runs.get", async () => {
      const row = await getCopy(db, toolRuns, checkId(id), workspace);
      return row && (await this.#describe([row]))[0];
    });
  }

  find(prefix: string): Promise<Run[]> {
    const { operations, db, workspace } = this.#shared;
    return operations.read("runs.find", async () =>
      this.#describe(await findRows(db, toolRuns, checkName(prefix, "the prefix").toLowerCase(), workspace)),
    );
  }

  list(options: ListRunsOptions = {}): Promise<Run[]> {
    const { operations, db, workspace } = this.#shared;
    return operations.read("runs.list", async () => {
      const selection = selectRuns(options, workspace);
      const limit = checkInteger(options.limit ?? 100, "limit");
      return this.#describe(await recentRows(db, toolRuns, selection, limit, options.cursor));
    });
  }

  /** The calls of a run and of the runs nested in it, in any workspace. They outlive `prune` while any can be undone. */
  calls(id: string): Promise<CallOfRun[]> {
    const { operations, db, workspace } = this.#shared;
    return operations.read("runs.get", async () =>
      (isId(id) ? await linksOfRun(db, id, workspace) : []).map((link) => ({
        id: link.id,
        workspace: nameOfKey(link.workspace),
        baseRevision: link.base_revision,
        isFormer: link.workspace === formerKey(workspace),
      })),
    );
  }

  /** Whether it has a record, or has been pruned and left calls. */
  isKnown(id: string): Promise<boolean> {
    const { operations, db } = this.#shared;
    return operations.read("runs.get", async () => {
      if (!isId(id)) return false;
      const range = { prefix: [id], limit: 1 };
      const found = await Promise.all([
        scanOne(db, toolRuns, range, ["id"]),
        scanOne(db, runLinks, { ...range, index: "by_run" }),
      ]);
      return found.flat().length > 0;
    });
  }

  /** The run of each of these calls that has one, pruned or not, by the call's id. */
  ofCalls(ids: readonly string[], { outermost = false } = {}): Promise<Map<string, string>> {
    const { operations, db } = this.#shared;
    return operations.read("runs.get", async () => {
      const ranges = [...new Set(ids)].filter(isId).map((id) => ({ prefix: [id], reverse: outermost, limit: 1 }));
      return new Map((await db.scan(runLinks, ranges)).flat().map((link) => [link.id, link.run_id]));
    });
  }

  /** The workspaces whose copy of a run `erase` blanks. */
  holders(id: string, { onlyOwn = false } = {}): Promise<string[]> {
    const { operations, db, workspace } = this.#shared;
    return operations.read("runs.get", async () => {
      const copies = await scanAll(db, toolRuns, { prefix: onlyOwn ? [id, workspace] : [id] }, []);
      return copies.map((copy) => nameOfKey(copy.workspace));
    });
  }

  /** Blanks a run's input, output and error, in every workspace that has a copy of it. */
  erase(id: string, { onlyOwn = false } = {}): Promise<void> {
    const { operations, workspace } = this.#shared;
    return operations.write("runs.erase", () => this.#writer.erase(id, onlyOwn ? workspace : undefined));
  }

  async pendingRow(run: LiveRun, isHome: boolean): Promise<RunRow> {
    const { workspace, agent, encoder } = this.#shared;
    return {
      id: run.id,
      workspace,
      short_id: shortId(run.id),
      name: run.name,
      agent,
      thread: run.thread,
      kind: isHome ? run.kind : "open",
      status: "pending",
      started_at: run.startedAt,
      completed_at: null,
      locks: 0,
      error: null,
      input: isHome ? await encoder.value(run.input, "params") : null,
      output: null,
    };
  }

  /** A run that any process may finish gets its span from the one that does. */
  adopt(row: RunRow, parent: Context | undefined): Span | undefined {
    if (row.kind === "tracked") this.#shared.heartbeat.hold(row.id);
    return row.kind === "started" ? undefined : this.#shared.spans.startRun(row, parent);
  }

  /** It works on a closed handle too, such as that of a fork which the run used. The run's work is done, so it only warns. */
  async settle(ends: readonly Ended[]): Promise<void> {
    const { workspace, heartbeat, spans } = this.#shared;
    try {
      const outcomes = await Promise.all(ends.map((end) => this.#outcomeOf(end)));
      for (const [i, { span, error }] of ends.entries())
        spans.endRun(span, { ...(outcomes[i] as RunOutcome), cause: error });
      await Promise.all(ends.map(({ id }) => heartbeat.release(id)));
      await this.#writer.settle(workspace, outcomes);
    } catch (error) {
      if (hasCode(error, "ECLOSED")) return;
      process.emitWarning(`the end of a run could not be recorded: ${(error as Error).message}`, "AgentFSWarning");
    }
  }

  async #insert(run: LiveRun): Promise<LiveRun> {
    const [row] = await Promise.all([run.rowFor(this), this.#shared.head?.read()]);
    if (!row) return run;
    await this.#writer.insert(row);
    await run.storedBy(this);
    return run;
  }

  async #outcomeOf(end: Ended): Promise<RunOutcome> {
    const { encoder } = this.#shared;
    const [output, error] = await Promise.all([
      encoder.value(end.output, "result"),
      hasFailed(end) ? encoder.error(end.error) : null,
    ]);
    return { id: end.id, at: end.at, status: error === null ? "success" : "error", output, error };
  }

  async #describe(stored: readonly RunRow[]): Promise<Run[]> {
    const rows = await withPayloads(this.#shared.db, toolRuns, stored);
    const abandoned = await abandonedAmong(this.#shared.db, rows, ({ kind }) => kind === "tracked");
    return rows.map((row) => ({
      id: row.id,
      name: row.name,
      agent: row.agent,
      workspace: nameOfKey(row.workspace),
      thread: row.thread,
      input: parse(row.input, row.id),
      output: parse(row.output, row.id),
      error: parse(row.error, row.id),
      status: row.status,
      abandoned: abandoned.has(row),
      startedAt: row.started_at,
      completedAt: row.completed_at,
    }));
  }
}

function checkStart(options: RunStart): RunStart {
  checkOptions(options, "the options of the run", ["input", "thread"]);
  return options;
}

function checkId(id: unknown): string {
  if (typeof id === "string") return id;
  throw new AgentFSError("EINVAL", "a run's id must be a string");
}

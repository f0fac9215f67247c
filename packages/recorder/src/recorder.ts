import { type AgentDB, AgentFSError } from "@agentfs/db";
import { checkFlags, checkInteger, checkName, checkOptions, scanAll, scanPages } from "@agentfs/db/internal";
import { CallEntry, runsOfNewCall } from "./call-entry.js";
import { CallWriter, finished, type HeadSource, type Outcome } from "./call-writer.js";
import { checkNotes, type Elsewhere, readNotes } from "./elsewhere.js";
import { Encoder } from "./encoder.js";
import { checkExitCode, checkTime, select } from "./filter.js";
import { dropSpentMark } from "./former-calls.js";
import { formerKey, nameOfKey } from "./former-key.js";
import { isId, newId, shortId } from "./id.js";
import { jsonCopy } from "./json-copy.js";
import { descendantIds, findRows, getRow, getTrace } from "./lookup.js";
import type { Meter } from "./meter.js";
import { Operations } from "./operations.js";
import type { Span } from "./otel.js";
import { withPayloads } from "./payloads/read.js";
import { releaseStrayPieces } from "./payloads/store.js";
import { Heartbeat } from "./pulse.js";
import { describeCalls, recentCalls } from "./recent-calls.js";
import { createRedactor } from "./redact.js";
import { RunLog } from "./run-log.js";
import { RunWriter } from "./run-writer.js";
import { serialize, serializeText } from "./serialize.js";
import { NO_CALLS, statistics, timeline } from "./statistics.js";
import { type CallRow, toolCalls } from "./table.js";
import type { Writers } from "./traces.js";
import { checkTracing, Spans } from "./tracing.js";
import type {
  Call,
  CallStatistics,
  EndOptions,
  FinishedCall,
  PruneCallsOptions,
  RecentOptions,
  RecorderOptions,
  StartOptions,
  TimelineBucket,
  TimelineOptions,
  ToolCalls,
  ToolStatistics,
  WorkspaceChoice,
} from "./types.js";
import type { Witness } from "./witness.js";

export interface InternalOptions extends RecorderOptions {
  /** Gives the default `parentId`. */
  readonly parent?: () => string | undefined;
  /** Lets `prune` leave no trace of calls that wrote nothing. */
  readonly writers?: Writers;
  readonly witness?: Witness;
  readonly head?: HeadSource;
  readonly meter?: Meter;
}

export interface InternalStartOptions extends StartOptions {
  /** The workspace's head when the call began. With `"head"`, the start finds that out itself. */
  readonly baseRevision?: number | "head";
  /** For a call that is brought over from another store. Default: now. */
  readonly startedAt?: number;
  /** This process will finish it, and vouches for it until then. */
  readonly isHeld?: boolean;
}

const START_OPTIONS = ["externalId", "parentId", "runId"];
/** Few, since a row can hold several megabytes. */
const EXPORT_PAGE = 50;

/** For those who open a database, so that bad options create no table. */
export function checkRecorderOptions(options: RecorderOptions): void {
  const { agent = "default", workspace = "main", readOnly, durability, redact } = options;
  checkFlags({ readOnly });
  if (![undefined, "full", "relaxed"].includes(durability)) {
    throw new AgentFSError("EINVAL", 'durability must be "full" or "relaxed"');
  }
  checkName(agent, "agent");
  checkName(workspace, "workspace");
  createRedactor(redact);
  checkTracing(options.tracing);
}

/** `ToolCalls` on a database that has been migrated, and what the layers above need beside it. */
export class Recorder implements ToolCalls {
  readonly runs: RunLog;
  readonly isReadOnly: boolean;
  readonly #db: AgentDB;
  readonly #agent: string;
  readonly #workspace: string;
  readonly #parent: InternalOptions["parent"];
  readonly #writers: Writers | undefined;
  readonly #meter: Meter | undefined;
  readonly #entry: CallEntry;
  readonly #encoder: Encoder;
  readonly #writer: CallWriter;
  readonly #runWriter: RunWriter;
  readonly #operations: Operations;
  readonly #heartbeat: Heartbeat;

  constructor(db: AgentDB, options: InternalOptions = {}) {
    const { agent = "default", workspace = "main", readOnly = false, durability, witness, meter } = options;
    checkRecorderOptions(options);
    this.isReadOnly = readOnly;
    this.#db = db;
    this.#agent = agent;
    this.#workspace = workspace;
    this.#parent = options.parent;
    this.#writers = options.writers;
    this.#meter = meter;
    this.#encoder = new Encoder(options.redact);
    this.#writer = new CallWriter(db, durability, witness, meter);
    this.#runWriter = new RunWriter(db, durability, witness);
    this.#operations = new Operations(readOnly);
    this.#heartbeat = new Heartbeat(db);
    const shared = {
      db,
      agent,
      workspace,
      durability,
      witness,
      head: options.head,
      meter,
      spans: new Spans(options.tracing),
      encoder: this.#encoder,
      operations: this.#operations,
      heartbeat: this.#heartbeat,
    };
    this.runs = new RunLog(shared);
    this.#entry = new CallEntry(shared, this.#writer, this.runs);
  }

  start(name: string, params?: unknown, options: InternalStartOptions = {}): Promise<string> {
    return this.#write("start", async () => {
      checkOptions(options, "the options", [...START_OPTIONS, "baseRevision", "startedAt", "isHeld"]);
      const row = this.#pendingRow(name, checkInteger(options.startedAt ?? Date.now(), "startedAt"), options);
      const [encoded, runs] = await Promise.all([
        this.#encoder.value(params, "params"),
        runsOfNewCall(this.#db, this.#workspace, options.runId),
      ]);
      await this.#entry.start(
        { ...row, params: encoded },
        runs,
        options.isHeld === true,
        options.baseRevision === "head",
      );
      return row.id;
    });
  }

  success(id: string, result?: unknown, options: EndOptions = {}): Promise<void> {
    return this.#finish("success", id, result, options);
  }

  error(id: string, error: unknown, options: EndOptions = {}): Promise<void> {
    return this.#finish("error", id, error, options);
  }

  record(call: FinishedCall): Promise<string> {
    return this.#write("record", async () => {
      checkOptions(call, "the call", [
        "name",
        "startedAt",
        "completedAt",
        "params",
        "result",
        "error",
        "exitCode",
        ...START_OPTIONS,
      ]);
      const row = this.#pendingRow(call.name, checkTime(call.startedAt, "startedAt"), call);
      const at = checkTime(call.completedAt ?? Math.max(Date.now(), row.started_at), "completedAt");
      if (at < row.started_at) throw new AgentFSError("EINVAL", "completedAt must not be before startedAt");
      const exitCode = checkExitCode(call.exitCode);
      const [runs, params, result, error] = await Promise.all([
        runsOfNewCall(this.#db, this.#workspace, call.runId),
        this.#encoder.value(call.params, "params"),
        this.#encoder.value(call.result, "result"),
        call.error === undefined || call.error === null ? null : this.#encoder.error(call.error),
      ]);
      const outcome: Outcome = { at, status: error === null ? "success" : "error", result, error };
      await this.#entry.record(finished({ ...row, params }, outcome), runs, exitCode, call.error);
      return row.id;
    });
  }

  get(id: string): Promise<Call | undefined> {
    return this.#run("get", async () => {
      const row = await getRow(this.#db, id, this.#workspace);
      return row && (await describeCalls(this.#db, [row]))[0];
    });
  }

  find(prefix: string): Promise<Call[]> {
    return this.#run("find", async () => {
      const rows = await findRows(this.#db, toolCalls, checkName(prefix, "the prefix").toLowerCase(), this.#workspace);
      return describeCalls(this.#db, rows);
    });
  }

  recent(options: number | RecentOptions = {}): Promise<Call[]> {
    return this.#run("recent", async () => {
      const filter = typeof options === "number" ? { limit: options } : options;
      const selection = select(filter, this.#workspace, ["limit", "cursor", "run", "exitCode", "failed"]);
      return recentCalls(this.#db, selection, checkInteger(filter.limit ?? 100, "limit"), filter);
    });
  }

  statistics(name: string, options?: WorkspaceChoice): Promise<CallStatistics>;
  statistics(options?: WorkspaceChoice): Promise<ToolStatistics[]>;
  statistics(first?: string | WorkspaceChoice, second?: WorkspaceChoice): Promise<CallStatistics | ToolStatistics[]> {
    return this.#run("statistics", async () => {
      const [name, options = {}] = typeof first === "object" ? [undefined, first] : [first, second];
      const workspace = this.#chosenWorkspace(options);
      if (name === undefined) {
        return [...(await statistics(this.#db, workspace))].map(([tool, row]) => ({ name: tool, ...row }));
      }
      return (await statistics(this.#db, workspace, checkName(name, "the tool's name"))).get(name) ?? { ...NO_CALLS };
    });
  }

  timeline(options: TimelineOptions = {}): Promise<TimelineBucket[]> {
    return this.#run("timeline", async () => {
      const selection = select(options, this.#workspace, ["bucketMs"]);
      return timeline(this.#db, selection, checkInteger(options.bucketMs ?? 60_000, "bucketMs", 1));
    });
  }

  prune(options: PruneCallsOptions): Promise<number> {
    return this.#write("prune", async (writer) => {
      const workspace = this.#chosenWorkspace(options, "before", "pending");
      const before = checkTime(options.before, "before");
      const pruneUnder = async (key: string) => {
        const calls = await writer.prune(key, before, options.pending === true, this.#writers);
        await this.#runWriter.prune(key, before, options.pending === true);
        await releaseStrayPieces(this.#db, key, before);
        return calls;
      };
      const removed = await pruneUnder(workspace);
      // The calls of earlier workspaces of this name can be reached by no other.
      await pruneUnder(formerKey(workspace));
      await dropSpentMark(this.#db, workspace);
      await this.#meter?.recount(workspace);
      return removed;
    });
  }

  /** Null for a call that was started without one, undefined for an unknown call. It outlives `prune`. */
  baseRevision(id: string): Promise<number | null | undefined> {
    return this.#run("get", async () => (await getTrace(this.#db, id, this.#workspace))?.base_revision);
  }

  /** Where a call was made and that workspace's head at the time. It outlives `prune` while the call's revisions do. */
  origin(id: string): Promise<{ workspace: string; baseRevision: number | null } | undefined> {
    return this.#run("get", async () => {
      const trace = await getTrace(this.#db, id, this.#workspace);
      return trace && { workspace: nameOfKey(trace.workspace), baseRevision: trace.base_revision };
    });
  }

  /** Notes what a call changed outside this store. A call keeps its first 100 paths, and then a note that there are more. */
  noteElsewhere(id: string, notes: readonly Elsewhere[]): Promise<void> {
    return this.#write("noteElsewhere", async (writer) => {
      checkNotes(notes);
      if (notes.length > 0) await writer.noteElsewhere(id, this.#workspace, notes);
    });
  }

  /** The notes of these calls, without repeats. They outlive `prune`. Nested calls count only if they are listed. */
  elsewhere(ids: readonly string[]): Promise<Elsewhere[]> {
    return this.#run("elsewhere", () => readNotes(this.#db, ids.filter(isId)));
  }

  /** The ids of all calls nested in one, pruned or not, at any depth and in any workspace, oldest first. */
  descendants(id: string): Promise<string[]> {
    return this.#run("descendants", () => descendantIds(this.#db, id));
  }

  /** The workspaces whose copy of a call `erase` blanks. */
  holders(id: string, { onlyOwn = false } = {}): Promise<string[]> {
    return this.#run("get", async () => {
      const copies = await scanAll(this.#db, toolCalls, { prefix: onlyOwn ? [id, this.#workspace] : [id] }, []);
      return copies.map(({ workspace }) => nameOfKey(workspace));
    });
  }

  /** Blanks the params, result and error of each call, in every workspace that has a copy of it. */
  erase(ids: Iterable<string>, { onlyOwn = false } = {}): Promise<void> {
    return this.#write("erase", async (writer) => {
      for (const id of ids) await writer.erase(id, onlyOwn ? this.#workspace : undefined);
    });
  }

  /** This workspace's calls as rows, with their payloads as JSON, a page at a time. */
  async *exportRows(): AsyncGenerator<CallRow[]> {
    const range = { index: "by_time", prefix: [this.#workspace], limit: EXPORT_PAGE };
    for await (const rows of scanPages(this.#db, toolCalls, range)) yield withPayloads(this.#db, toolCalls, rows);
  }

  /** Stores a page of `exportRows` in this workspace, under the same ids. It is safe to repeat. */
  importRows(rows: readonly CallRow[]): Promise<void> {
    return this.#write("import", (writer) =>
      writer.import(rows.map((row) => ({ ...row, workspace: this.#workspace }))),
    );
  }

  /** Resolves once no operation is running. */
  idle(): Promise<void> {
    return this.#operations.idle();
  }

  /** Waits for running operations. Later ones give `ECLOSED`. The database stays open. */
  async close(): Promise<void> {
    await this.#operations.close();
    await this.#heartbeat.stop();
  }

  /** The span of a call that this process holds. */
  spanOf(id: string): Span | undefined {
    return this.#entry.spanOf(id);
  }

  #finish(status: "success" | "error", id: string, value: unknown, options: EndOptions): Promise<void> {
    return this.#write(status, async () => {
      checkOptions(options, "the options", ["exitCode"]);
      const [exitCode, at] = [checkExitCode(options.exitCode), Date.now()];
      const result = status === "success" ? await this.#encoder.value(value, "result") : null;
      const error = status === "error" ? await this.#encoder.error(value) : null;
      await this.#entry.finish(id, { at, status, result, error }, exitCode, value);
    });
  }

  #chosenWorkspace(options: WorkspaceChoice, ...others: string[]): string {
    checkOptions(options, "the options", ["workspace", ...others]);
    return checkName(options.workspace ?? this.#workspace, "workspace");
  }

  #pendingRow(name: string, startedAt: number, options: Omit<InternalStartOptions, "startedAt">): CallRow {
    const { parentId = this.#parent?.() ?? null } = options;
    const baseRevision = options.baseRevision === "head" ? 0 : options.baseRevision;
    if (parentId !== null && !isId(parentId)) throw new AgentFSError("EINVAL", "parentId must be the id of a call");
    const externalId = jsonCopy(options.externalId) ?? null;
    const id = newId();
    return {
      id,
      workspace: this.#workspace,
      short_id: shortId(id),
      name: checkName(name, "the tool's name"),
      agent: this.#agent,
      status: "pending",
      started_at: startedAt,
      completed_at: null,
      duration_ms: null,
      parent_id: parentId,
      base_revision: baseRevision === undefined ? null : checkInteger(baseRevision, "baseRevision"),
      locks: 0,
      external_id:
        externalId === null ? null : serializeText(typeof externalId === "string" ? externalId : serialize(externalId)),
      error: null,
      params: null,
      result: null,
    };
  }

  #write<T>(method: string, work: (writer: CallWriter) => Promise<T>): Promise<T> {
    return this.#operations.write(`tools.${method}`, () => work(this.#writer));
  }

  #run<T>(method: string, work: () => Promise<T>): Promise<T> {
    return this.#operations.read(`tools.${method}`, work);
  }
}

import {
  type AgentDB,
  AgentFSError,
  type Durability,
  type Filter,
  type Guard,
  type Reader,
  type Transaction,
  type Write,
} from "@agentfs/db";
import { commitIdempotent, getOne, type Shortcut, scanAll, scanPages } from "@agentfs/db/internal";
import { addNotes, type Elsewhere } from "./elsewhere.js";
import { isId } from "./id.js";
import { getRow } from "./lookup.js";
import { assumeStart, type Charge, type Meter, writeEnd, writeStart } from "./meter.js";
import { type Packed, pack } from "./payloads/cell.js";
import { releasePieces, writesOfNew, writesOfPieces } from "./payloads/store.js";
import { looksHeld } from "./pulse.js";
import { dropLinksOfCalls } from "./run-links.js";
import {
  callExits,
  type ExitRow,
  type LinkRow,
  type PulseRow,
  pulses,
  type RunRow,
  runLinks,
  toolRuns,
} from "./run-tables.js";
import { type CallRow, callTraces, toolCalls, traceOf } from "./table.js";
import { type Writers, worthTracing } from "./traces.js";
import type { Witness } from "./witness.js";

export type Outcome = Pick<CallRow, "status" | "result" | "error"> & { readonly at: number };

/** What is stored in the same commit as a new call. */
export interface Beside {
  /** The ids of its runs, innermost first. */
  readonly within: readonly string[];
  /** The runs of which it is the first call here. */
  readonly runs: readonly RunRow[];
  readonly exitCode?: number | undefined;
  readonly pulse?: PulseRow | undefined;
}

/** The head of the workspace whose calls are recorded. */
export interface HeadSource {
  /** The revision that was last seen, with a guard that holds while it is the head of a live workspace. */
  assume(): { readonly revision: number; readonly guard: Guard };
  /** Rejects once the workspace is deleted. Its name may be another's by then, or have been erased. */
  read(db?: Reader): Promise<number>;
}

/** Makes an insert depend on a live workspace. With `isBase`, the call's base revision is the head that is found. */
export interface HeadCheck {
  readonly head: HeadSource;
  readonly isBase: boolean;
}

const COMMIT_ATTEMPTS = 3;
/** A call that was started before so many others, all still pending, is finished the slow way. */
const PENDING_KEPT = 1000;
const PRUNE_BATCH = 500;

const keyOfCall = (row: CallRow) => [row.id, row.workspace];
const lockCall = async (tx: Transaction, key: string[]) => (await tx.lock(toolCalls, key, "locks")).row;

/** A clock that stepped back, or another machine's, never makes a duration negative. */
function endOf({ started_at }: CallRow, { at, ...outcome }: Outcome) {
  const completedAt = Math.max(at, started_at);
  return Object.assign(outcome, { completed_at: completedAt, duration_ms: completedAt - started_at });
}

export function finished(row: CallRow, outcome: Outcome): CallRow {
  return { ...row, ...endOf(row, outcome) };
}

function writesOfStart(row: CallRow, { within, runs, exitCode, pulse }: Beside, pieces: readonly Write[]): Write[] {
  const { id, workspace, started_at, base_revision } = row;
  const links = within.map((run_id, depth) => ({ id, workspace, depth, run_id, started_at, base_revision }));
  const writes: Write[] = [{ table: toolCalls, add: [row] }, ...pieces];
  // A process of format 1 prunes without leaving traces, and an undo of the enclosing call would then miss this one.
  if (row.parent_id !== null) writes.push({ table: callTraces, add: [traceOf(row)] });
  if (links.length > 0) writes.push({ table: runLinks, add: links });
  if (runs.length > 0) writes.push({ table: toolRuns, add: runs });
  if (exitCode !== undefined) writes.push({ table: callExits, add: exitsOf(row, exitCode) });
  if (pulse) writes.push({ table: pulses, add: [pulse] });
  return writes;
}

function writesBesideEnd(row: CallRow, exitCode: number | undefined, hasPulse: boolean | undefined): Write[] {
  const writes: Write[] = [];
  if (exitCode !== undefined) writes.push({ table: callExits, add: exitsOf(row, exitCode) });
  if (hasPulse ?? looksHeld(row)) writes.push({ table: pulses, delete: [[row.id]] });
  return writes;
}

function exitsOf({ id, workspace, started_at }: CallRow, exitCode: number | undefined): ExitRow[] {
  return exitCode === undefined
    ? []
    : [{ id, workspace, started_at, exit_code: exitCode, failed: Number(exitCode !== 0) }];
}

/** Every change to `tool_calls` and the rows beside it. A row is only ever replaced under its lock. */
export class CallWriter {
  readonly #db: AgentDB;
  readonly #durability: Durability | undefined;
  readonly #witness: Witness | undefined;
  readonly #meter: Meter | undefined;
  /** The calls that were started here, as they are stored, so that finishing one needs no read. */
  readonly #pending = new Map<string, CallRow>();

  constructor(db: AgentDB, durability: Durability | undefined, witness?: Witness, meter?: Meter) {
    this.#db = db;
    this.#durability = durability;
    this.#witness = witness;
    this.#meter = meter;
  }

  /** One statement checks the head and inserts the call. Only if the head has moved is it read first. */
  async insert(whole: CallRow, beside: Beside, check?: HeadCheck): Promise<void> {
    const [packed, runs] = [pack(whole), beside.runs.map(pack)];
    const call = packed.cells;
    const pieces = writesOfPieces([packed, ...runs].map(({ cells, pieces }) => [cells, pieces]));
    const writes = () => writesOfStart(row, { ...beside, runs: runs.map(({ cells }) => cells) }, pieces);
    const assumed = check?.head.assume();
    const at = (revision: number | undefined) => (check?.isBase ? { ...call, base_revision: revision ?? null } : call);
    let row = at(assumed?.revision);
    let isChecked = !check;
    const readHead = async (db?: Reader) => {
      row = at(await check?.head.read(db));
      isChecked = true;
    };
    let charge: Charge | undefined;
    const send = async () => {
      if (this.#meter?.isOn(row.workspace)) {
        const planned = await assumeStart(this.#db, this.#meter, writes());
        charge = planned;
        if (!planned) return false;
        // Both guards are on the head.
        return this.#applyIf(
          { ...planned.guard, equal: { ...planned.guard.equal, ...assumed?.guard.equal } },
          writes(),
        );
      }
      if (await this.#applyIf(assumed?.guard, writes())) return true;
      if (isChecked) return false;
      await readHead();
      return this.#applyIf(undefined, writes());
    };
    const work = async (tx: Transaction) => {
      if (!isChecked) await readHead(tx);
      charge = await writeStart(tx, this.#meter, row.workspace, writes());
    };
    const landed = async () => (await getOne(this.#db, toolCalls, keyOfCall(row))) !== undefined;
    await this.#commit(work, landed, { send, result: undefined });
    charge?.committed();
    if (row.status !== "pending") return;
    this.#pending.set(row.id, row);
    if (this.#pending.size > PENDING_KEPT) this.#pending.delete(this.#pending.keys().next().value as string);
  }

  /** `hasPulse` is known only to the process that held the call. It gives the call as it was. */
  async finish(
    id: string,
    workspace: string,
    outcome: Outcome,
    exitCode?: number,
    hasPulse?: boolean,
  ): Promise<CallRow> {
    let stored = outcome;
    let charge: Charge | undefined;
    const beside = (row: CallRow, { pieces }: Packed<Outcome>) => [
      ...writesBesideEnd(row, exitCode, hasPulse),
      ...writesOfPieces([[row, pieces]]),
    ];
    const work = async (tx: Transaction) => {
      let row = isId(id) ? await lockCall(tx, [id, workspace]) : undefined;
      if (!row) {
        const elsewhere = await getRow(tx, id, workspace);
        row = elsewhere && (await lockCall(tx, keyOfCall(elsewhere)));
      }
      if (!row) throw new AgentFSError("ENOENT", "no such call", { key: id });
      if (row.status !== "pending") {
        const reason = "the call has already finished";
        throw new AgentFSError("ECONFLICT", reason, { key: id, conflicts: [{ key: id, reason }] });
      }
      ({ stored, charge } = await writeEnd(tx, this.#meter, {
        table: toolCalls,
        row,
        outcome,
        writesOf: (end) => [{ table: toolCalls, put: [finished(row, end.cells)] }, ...beside(row, end)],
      }));
      return row;
    };
    const landed = async () => {
      const row = await getRow(this.#db, id, workspace);
      if (!row) return false;
      const ours = finished(row, stored);
      return (["status", "completed_at", "result", "error"] as const).every((column) => row[column] === ours[column]);
    };
    const started = this.#pending.get(id);
    this.#pending.delete(id);
    if (!started || this.#meter?.isOn(workspace)) {
      const row = await this.#commit(work, landed);
      charge?.committed();
      return row;
    }
    const end = pack(outcome);
    stored = end.cells;
    // It holds unless someone has finished, erased, moved or pruned the call since.
    const guard = {
      table: toolCalls,
      key: keyOfCall(started),
      equal: { status: "pending", locks: started.locks },
      set: Object.assign(endOf(started, end.cells), { locks: started.locks + 1 }),
    };
    const send = () => this.#applyIf(guard, beside(started, end));
    return this.#commit(work, landed, { send, result: started });
  }

  noteElsewhere(id: string, workspace: string, notes: readonly Elsewhere[]): Promise<void> {
    return this.#commit((tx) => addNotes(tx, id, workspace, notes, this.#meter));
  }

  /** With `workspace`, only that one's copy. */
  async erase(id: string, workspace?: string): Promise<void> {
    if (!isId(id)) return;
    await this.#commit(async (tx) => {
      for (const copy of await scanAll(tx, toolCalls, { prefix: workspace === undefined ? [id] : [id, workspace] }, [
        "id",
      ])) {
        const row = await lockCall(tx, keyOfCall(copy));
        if (!row) continue;
        await tx.put(toolCalls, [{ ...row, params: null, result: null, error: null }]);
        await releasePieces(tx, row.workspace, [id]);
        await this.#witness?.(tx, "purge", toolCalls, [row]);
      }
    });
  }

  /** Adds the calls that are new, and finishes those that have finished since an earlier import. */
  import(rows: readonly CallRow[]): Promise<void> {
    const calls = rows.map(pack);
    return this.#commit(async (tx) => {
      const present = await tx.get(toolCalls, rows.map(keyOfCall));
      const fresh = calls.filter((_, i) => !present[i]);
      await tx.batch(writesOfNew(toolCalls, fresh));
      for (const [i, { cells: row, pieces }] of calls.entries()) {
        if (row.status === "pending" || present[i]?.status !== "pending") continue;
        if ((await lockCall(tx, keyOfCall(row)))?.status !== "pending") continue;
        await releasePieces(tx, row.workspace, [row.id]);
        await tx.batch([{ table: toolCalls, put: [row] }, ...writesOfPieces([[row, pieces]])]);
      }
    });
  }

  /** Adds what lies beside imported calls. */
  importBeside(links: readonly LinkRow[], exits: readonly ExitRow[]): Promise<void> {
    return this.#commit((tx) =>
      tx.batch([
        { table: runLinks, add: links },
        { table: callExits, add: exits },
      ]),
    );
  }

  async prune(workspace: string, before: number, pending: boolean, writers?: Writers): Promise<number> {
    const where: Filter[] = pending ? [] : [["duration_ms", ">=", 0]];
    const range = { index: "by_time", prefix: [workspace], lt: [before], where, limit: PRUNE_BATCH };
    let removed = 0;
    for await (const rows of scanPages(this.#db, toolCalls, range, ["parent_id", "base_revision", "status"])) {
      const traces = await worthTracing(this.#db, rows.map(traceOf), writers);
      const ids = rows.map(({ id }) => id);
      await this.#commit(async (tx) => {
        await tx.batch([
          { table: callTraces, add: traces },
          { table: toolCalls, delete: rows.map(keyOfCall) },
          { table: callExits, delete: rows.map(keyOfCall) },
          { table: pulses, delete: rows.filter(({ status }) => status === "pending").map(({ id }) => [id]) },
        ]);
        await releasePieces(tx, workspace, ids);
        await this.#witness?.(tx, "prune", toolCalls, rows);
      });
      await dropLinksOfCalls(this.#db, workspace, ids);
      removed += rows.length;
    }
    await this.#dropStrayExits(workspace, before);
    return removed;
  }

  /** A process of format 1 prunes calls without their exit codes, which would go on counting as failures. */
  async #dropStrayExits(workspace: string, before: number): Promise<void> {
    for (const failed of [0, 1]) {
      const range = { index: "by_failed", prefix: [workspace, failed], lt: [before], limit: PRUNE_BATCH };
      for await (const page of scanPages(this.#db, callExits, range, [])) {
        const keys = page.map(({ id }) => [id, workspace]);
        const calls = await this.#db.get(toolCalls, keys);
        const stray = keys.filter((_, i) => !calls[i]);
        if (stray.length > 0) await this.#commit((tx) => tx.delete(callExits, stray));
      }
    }
  }

  async #applyIf(guard: Guard | undefined, writes: readonly Write[]): Promise<boolean> {
    return (await this.#db.batchIf?.(guard, writes, { durability: this.#durability }))?.status === "applied";
  }

  /** A commit of unknown outcome may still be on its way when `work` runs again, so coming second must do no harm. */
  #commit<T>(work: (tx: Transaction) => Promise<T>, landed = async () => false, shortcut?: Shortcut<T>): Promise<T> {
    const lookUp = async () => ((await landed()) ? "committed" : "unknown");
    return commitIdempotent(this.#db, work, { shortcut, durability: this.#durability, tries: COMMIT_ATTEMPTS, lookUp });
  }
}

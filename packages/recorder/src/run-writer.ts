import { type AgentDB, AgentFSError, type Durability, type Transaction } from "@agentfs/db";
import { commitIdempotent, scanAll, scanPages } from "@agentfs/db/internal";
import { getCopy } from "./lookup.js";
import { type Meter, writeEnd, writeStart } from "./meter.js";
import { pack } from "./payloads/cell.js";
import { releasePieces, writesOfNew, writesOfPieces } from "./payloads/store.js";
import { dropSpentLinks } from "./run-links.js";
import { pulses, type RunRow, runLinks, toolRuns } from "./run-tables.js";
import type { Witness } from "./witness.js";

export type RunOutcome = Pick<RunRow, "id" | "status" | "output" | "error"> & { readonly at: number };

const COMMIT_ATTEMPTS = 3;
const PRUNE_BATCH = 100;

const keyOfRun = (row: RunRow) => [row.id, row.workspace];
const lockRun = async (tx: Transaction, key: string[]) => (await tx.lock(toolRuns, key, "locks")).row;

function finished(row: RunRow, { at, ...outcome }: RunOutcome): RunRow {
  return { ...row, ...outcome, completed_at: Math.max(at, row.started_at) };
}

/** Every change to `tool_run`, but for a row that comes with a run's first call. A row is only replaced under its lock. */
export class RunWriter {
  readonly #db: AgentDB;
  readonly #durability: Durability | undefined;
  readonly #witness: Witness | undefined;
  readonly #meter: Meter | undefined;

  constructor(db: AgentDB, durability: Durability | undefined, witness?: Witness, meter?: Meter) {
    this.#meter = meter;
    this.#db = db;
    this.#durability = durability;
    this.#witness = witness;
  }

  async insert(row: RunRow): Promise<void> {
    const writes = writesOfNew(toolRuns, [pack(row)]);
    await this.#commit((tx) => writeStart(tx, this.#meter, row.workspace, writes));
  }

  /** Finishes the copy in `workspace`, or else the one that can be seen from there. Gives it as it was. */
  finish(workspace: string, outcome: RunOutcome): Promise<RunRow> {
    const { id } = outcome;
    let stored = outcome;
    const work = async (tx: Transaction) => {
      const seen = await getCopy(tx, toolRuns, id, workspace);
      const row = seen && (await lockRun(tx, keyOfRun(seen)));
      if (!row) throw new AgentFSError("ENOENT", "no such run", { key: id });
      if (row.status !== "pending") {
        const reason = "the run has already finished";
        throw new AgentFSError("ECONFLICT", reason, { key: id, conflicts: [{ key: id, reason }] });
      }
      stored = await this.#end(tx, row, outcome);
      return row;
    };
    return this.#commit(work, async () => {
      const row = await getCopy(this.#db, toolRuns, id, workspace);
      if (!row) return false;
      const ours = finished(row, stored);
      return (["status", "completed_at", "output", "error"] as const).every((column) => row[column] === ours[column]);
    });
  }

  /** Finishes those that are pending in `workspace`, and passes over the rest. */
  settle(workspace: string, outcomes: readonly RunOutcome[]): Promise<void> {
    return this.#commit(async (tx) => {
      for (const outcome of outcomes) {
        const row = await lockRun(tx, [outcome.id, workspace]);
        if (row?.status === "pending") await this.#end(tx, row, outcome);
      }
    });
  }

  async #end(tx: Transaction, row: RunRow, outcome: RunOutcome): Promise<RunOutcome> {
    const { stored } = await writeEnd(tx, this.#meter, {
      table: toolRuns,
      row,
      outcome,
      writesOf: ({ cells, pieces }) => [
        { table: toolRuns, put: [finished(row, cells)] },
        { table: pulses, delete: [[row.id]] },
        ...writesOfPieces([[row, pieces]]),
      ],
    });
    return stored;
  }

  /** With `workspace`, only that one's copy. */
  erase(id: string, workspace?: string): Promise<void> {
    return this.#commit(async (tx) => {
      for (const copy of await scanAll(
        tx,
        toolRuns,
        { prefix: workspace === undefined ? [id] : [id, workspace] },
        [],
      )) {
        const row = await lockRun(tx, keyOfRun(copy));
        if (!row) continue;
        await tx.put(toolRuns, [{ ...row, input: null, output: null, error: null }]);
        await releasePieces(tx, row.workspace, [id]);
        await this.#witness?.(tx, "purge", toolRuns, [row]);
      }
    });
  }

  /** Adds the runs that are new. */
  import(rows: readonly RunRow[]): Promise<void> {
    return this.#commit(async (tx) => {
      const present = await tx.get(toolRuns, rows.map(keyOfRun));
      await tx.batch(writesOfNew(toolRuns, rows.filter((_, i) => !present[i]).map(pack)));
    });
  }

  /** A run stays while it has a call that started later. One that nobody is bound to finish counts as finished. */
  async prune(workspace: string, before: number, pending: boolean): Promise<void> {
    const range = { index: "by_time", prefix: [workspace], lt: [before], limit: PRUNE_BATCH };
    for await (const page of scanPages(this.#db, toolRuns, range, ["status", "kind"])) {
      const over = page.filter(({ status, kind }) => pending || status !== "pending" || kind === "open");
      const ranges = over.map(({ id }) => ({ index: "by_run", prefix: [id, workspace], gte: [before], limit: 1 }));
      const later = await this.#db.scan(runLinks, ranges, ["id"]);
      const rows = over.filter((_, i) => later[i]?.length === 0);
      if (rows.length === 0) continue;
      const ids = rows.map(({ id }) => id);
      await this.#commit(async (tx) => {
        await tx.batch([
          { table: toolRuns, delete: rows.map(keyOfRun) },
          { table: pulses, delete: rows.filter(({ status }) => status === "pending").map(({ id }) => [id]) },
        ]);
        await releasePieces(tx, workspace, ids);
        await this.#witness?.(tx, "prune", toolRuns, rows);
      });
      await dropSpentLinks(this.#db, workspace, ids);
    }
  }

  #commit<T>(work: (tx: Transaction) => Promise<T>, landed = async () => false): Promise<T> {
    const lookUp = async () => ((await landed()) ? "committed" : "unknown");
    return commitIdempotent(this.#db, work, { durability: this.#durability, tries: COMMIT_ATTEMPTS, lookUp });
  }
}

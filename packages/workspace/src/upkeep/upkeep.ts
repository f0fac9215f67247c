import { type AgentDB, keyOf, type Range, type Row, type Table, type Transaction } from "@agentfs/db";
import { commitIdempotent, getOne, scanAll, scanPages } from "@agentfs/db/internal";
import { familyOf, lineageOf } from "../catalog/catalog.js";
import { type HeldLease, holdLease, type LeaseOptions } from "../catalog/lease.js";
import { idCounter } from "../commit/ids.js";
import {
  changeParts,
  counters,
  heads,
  leases,
  type PinRow,
  pins,
  revisions,
  type WorkspaceRow,
  workspaces,
} from "../rows/tables.js";
import type { HistoryRow, Versioned } from "../rows/versioned.js";

const MERGE_KINDS: readonly PinRow["kind"][] = ["merge", "partial"];

/** Is told of rows that upkeep deletes or rewrites, in the transaction that does it. */
export type Witness = (tx: Transaction, table: Table, rows: readonly Row[]) => Promise<void>;

/** Deletes what history no longer needs, in bounded batches. One runs at a time in a family. */
export class Upkeep {
  readonly db: AgentDB;
  readonly family: number;
  readonly #tables: readonly Versioned[];
  readonly #lease: HeldLease;

  static run<T>(
    db: AgentDB,
    family: number,
    tables: readonly Versioned[],
    work: (upkeep: Upkeep) => Promise<T>,
    options?: LeaseOptions,
  ): Promise<T> {
    const name = { workspace: family, kind: "upkeep", name: "" } as const;
    const start = async (lease: HeldLease) => {
      const upkeep = new Upkeep(db, family, tables, lease);
      const result = await work(upkeep);
      // A family's root is the last of it to go.
      if (!(await getOne(db, workspaces, [family])))
        await commitIdempotent(db, (tx) => tx.delete(leases, [keyOf(leases.primaryKey, name)]));
      return result;
    };
    return holdLease(db, name, start, { ttlMs: 15_000, ...options });
  }

  private constructor(db: AgentDB, family: number, tables: readonly Versioned[], lease: HeldLease) {
    this.db = db;
    this.family = family;
    this.#tables = tables;
    this.#lease = lease;
  }

  /** Commits a step of the work, unless the lease is lost, or the database has lost an earlier step. */
  commit<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.#lease.commit(work);
  }

  async delete(table: Table, rows: readonly Row[], witness?: Witness): Promise<void> {
    const keys = rows.map((row) => keyOf(table.primaryKey, row));
    if (keys.length === 0) return;
    await this.commit(async (tx) => {
      await tx.delete(table, keys);
      await witness?.(tx, table, rows);
    });
  }

  /** Deletes the rows of a range that `keep` does not ask for, and counts them. `keep` sees `columns` and the key. */
  async sweep<R extends Row>(
    table: Table<R>,
    range: Omit<Range, "limit">,
    columns: readonly string[] = [],
    keep: (row: R) => boolean = () => false,
    witness?: Witness,
  ): Promise<number> {
    let count = 0;
    for await (const rows of scanPages(this.db, table, { ...range, limit: table.bulky ? 64 : 500 }, columns)) {
      const gone = rows.filter((row) => !keep(row));
      await this.delete(table, gone, witness);
      count += gone.length;
    }
    return count;
  }

  /** Gives the floor, and the pins as they stood once no new one could be taken below it. */
  #raiseFloor(workspace: number, to: number, witness?: Witness): Promise<{ floor: number; pinned: PinRow[] }> {
    return this.commit(async (tx) => {
      const { row } = await tx.lock(heads, [workspace], "locks");
      const floor = row ? Math.max(row.floor, Math.min(to, row.revision + row.deleted)) : 0;
      if (row) await tx.put(heads, [{ ...row, floor }]);
      if (row && floor > row.floor) await witness?.(tx, heads, [{ ...row, floor }]);
      return { floor, pinned: await scanAll(tx, pins, { index: "target", prefix: [workspace] }) };
    });
  }

  /** Forgets the states before `revision` that nothing pins. Gives the number of revisions dropped. */
  async prune(workspace: number, revision: number, witness?: Witness): Promise<number> {
    const { floor, pinned } = await this.#raiseFloor(workspace, revision, witness);
    const kept = [...new Set(pinned.map((pin) => pin.revision))];
    const prefix = [workspace];
    const isPinned = ({ rev, until }: HistoryRow) => kept.some((pin) => rev <= pin && pin < until);
    for (const { history } of this.#tables) {
      await this.sweep(history, { prefix, where: [["until", "<=", floor]] }, ["rev"], isPinned, witness);
    }
    await this.#dropOldMerges(workspace, floor, kept);
    await this.sweep(changeParts, { prefix, lt: [floor] }, [], undefined, witness);
    return this.sweep(revisions, { prefix, lt: [floor] }, [], (row) => kept.includes(row.revision), witness);
  }

  /**
   * The last merge of a workspace stays, as the base of the next, for as long as it or a fork of it exists.
   * "Last" is judged from each state that is kept, as a fork may start there. Each partial merge is the base of its own
   * paths, so all of those stay.
   */
  async #dropOldMerges(holder: number, floor: number, pinned: readonly number[]): Promise<void> {
    const merges = await scanAll(this.db, pins, { prefix: [holder, "merge"] });
    const live = (await familyOf(this.db, this.family)).filter((row) => row.name !== null);
    const inUse = new Set(live.flatMap((row) => lineageOf(row, 0).map((segment) => segment.workspace)));
    const moments = [...pinned, floor];
    const isBase = ({ workspace, holder_revision }: PinRow, next: PinRow | undefined) =>
      inUse.has(workspace) &&
      (next?.workspace !== workspace || moments.some((at) => holder_revision <= at && at < next.holder_revision));
    const partial = await scanAll(this.db, pins, { prefix: [holder, "partial"] });
    const spent = [
      ...merges.filter((pin, i) => !isBase(pin, merges[i + 1])),
      ...partial.filter((pin) => !inUse.has(pin.workspace)),
    ];
    await this.delete(
      pins,
      spent.filter((pin) => pin.holder_revision <= floor),
    );
  }

  /** A deleted workspace's merges count while a live one comes from it. Deleted ones that merged each other do not. */
  async #dropUnreachedMerges(members: readonly WorkspaceRow[]): Promise<void> {
    const deleted = new Set(members.flatMap(({ id, name }) => (name === null ? id : [])));
    const reached = new Set(members.flatMap(({ id, name }) => (name === null ? [] : id)));
    for (const id of deleted.size > 0 ? reached : []) {
      for (const pin of await scanAll(this.db, pins, { prefix: [id] })) reached.add(pin.workspace);
    }
    for (const id of deleted) if (!reached.has(id)) await this.#dropMerges(id);
  }

  async #dropMerges(holder: number): Promise<void> {
    for (const kind of MERGE_KINDS) await this.sweep(pins, { prefix: [holder, kind] });
  }

  /** The ancestors of the live forks that have not pruned, whose history those forks still show as their own. */
  async #inheritedPasts(members: readonly WorkspaceRow[]): Promise<Set<number>> {
    const live = members.filter(({ name }) => name !== null);
    const found = await this.db.get(
      heads,
      live.map(({ id }) => [id]),
    );
    const bases = live.map((row) => lineageOf(row, 0).slice(1));
    const unpruned = bases.filter(([top], i) => top?.revision === found[i]?.floor);
    return new Set(unpruned.flat().map(({ workspace }) => workspace));
  }

  /** Removes deleted workspaces that nothing reads from, and cuts the others down to what their forks need. */
  async reap(): Promise<void> {
    const members = await familyOf(this.db, this.family);
    await this.#dropUnreachedMerges(members);
    const inherited = await this.#inheritedPasts(members);
    const known = new Set(members.map(({ id }) => id));
    // A fork is younger than what it pins, so going backwards frees a whole chain in one pass.
    for (const { id, name } of members.reverse()) {
      if (name !== null) continue;
      const held = await scanAll(this.db, pins, { index: "target", prefix: [id] });
      // A process of format 1 removes a workspace without its partial pins, which it does not know.
      const stray = held.filter((pin) => pin.kind === "partial" && !known.has(pin.holder));
      await this.delete(pins, stray);
      // Blame and undo reach into the past of a workspace that was merged.
      if (held.some((pin) => MERGE_KINDS.includes(pin.kind) && !stray.includes(pin))) continue;
      const cut = inherited.has(id) ? 0 : Number.MAX_SAFE_INTEGER;
      const { pinned } = await this.#raiseFloor(id, cut);
      const lastPinned = pinned.at(-1)?.revision ?? -1;
      await this.prune(id, cut);
      for (const table of this.#tables.flatMap(({ current, history }): Table[] => [current, history])) {
        await this.sweep(table, { prefix: [id], where: [["rev", ">", lastPinned]] });
      }
      for (const table of [changeParts, revisions] as Table[])
        await this.sweep(table, { prefix: [id], gt: [lastPinned] });
      if (pinned.length === 0) await this.forget(id);
    }
  }

  /** Deletes all the rows of a deleted workspace's states and revisions, whatever pins them. */
  async empty(id: number): Promise<void> {
    await this.#raiseFloor(id, Number.MAX_SAFE_INTEGER);
    const stored = this.#tables.flatMap(({ current, history }): Table[] => [current, history]);
    for (const table of [...stored, changeParts, revisions] as Table[]) await this.sweep(table, { prefix: [id] });
  }

  /** Takes a deleted workspace whose states are gone out of the catalog. */
  async forget(id: number): Promise<void> {
    await this.sweep(leases, { prefix: [id] }, [], (lease) => lease.kind === "upkeep");
    await this.sweep(pins, { prefix: [id] }, [], (pin) => pin.kind === "fork");
    await this.commit((tx) =>
      tx.batch([
        { table: pins, delete: [[id, "fork", ""]] },
        { table: heads, delete: [[id]] },
        { table: workspaces, delete: [[id]] },
        ...(id === this.family ? [{ table: counters, delete: [[idCounter(id)]] }] : []),
      ]),
    );
  }

  /** Waits out every write in the family that began earlier, and so may have read rows that are now gone. */
  async awaitWriters(): Promise<void> {
    for (const { id } of await familyOf(this.db, this.family)) {
      // What relies on it is a later commit, whose sync covers these too.
      await commitIdempotent(this.db, (tx) => tx.lock(heads, [id], "locks"), { durability: "relaxed" });
    }
  }
}

/*
 * Ids for inodes and contents. They come in blocks from a counter of the family, so that taking one needs no wait.
 *
 * A database that goes back in time forgets that a block was given out. So a reservation also writes a row with a
 * random holder, and no id is stored unless that row is still there:
 *
 *   counter 4                                  a backup is taken
 *   counter 5, row "5 is A's"                  A reserves block 5
 *   counter 4                                  the backup is restored
 *   counter 5, row "5 is B's"                  B reserves block 5
 *   counter 6, rows "5 is B's", "6 is A's"     A is about to write, misses its row, and reserves again
 *
 * A commit seldom has to read the row. If an earlier commit with the block is still there, so is the reservation,
 * which came before it.
 */
import { randomUUID } from "node:crypto";
import { type AgentDB, AgentFSError, keyOf, type Reader, type Transaction } from "@agentfs/db";
import { commitIdempotent, getOne, scanOne } from "@agentfs/db/internal";
import { nextValue } from "../catalog/counters.js";
import { assertStillExists } from "../catalog/identity.js";
import { counters, type LeaseRow, leases, type WorkspaceRow } from "../rows/tables.js";

const BLOCK_SIZE = 2 ** 22;
const DAY_MS = 86_400_000;
/** A block is replaced after a day, and its row may be deleted after a week. */
const USE_MS = DAY_MS;
const KEEP_MS = 7 * DAY_MS;
const ROWS_SWEPT = 8;

export function idCounter(family: number): string {
  return `ids:${family}`;
}

/** Blocks that were reserved one after another while the database only went forward. They are lost together. */
export interface IdSeries {
  readonly isLost: boolean;
}

interface Block {
  readonly row: LeaseRow;
  readonly series: { isLost: boolean };
  readonly end: number;
  next: number;
  /** By this process's clock. */
  useUntil: number;
  /** The token of the last commit that was made with it. */
  lastCommit?: number;
}

export class IdSource {
  readonly #db: AgentDB;
  readonly #workspace: WorkspaceRow;
  #block?: Block;
  /** The block as the running commit found it. One reserved since may be younger than that commit. */
  #inCommit?: Block;
  #reserving?: Promise<void>;

  constructor(db: AgentDB, workspace: WorkspaceRow) {
    this.#db = db;
    this.#workspace = workspace;
  }

  get #current(): Block {
    return this.#block as Block;
  }

  /** What `take` now takes from. Whoever takes ids before the lock notes this with the first, and checks it later. */
  get series(): IdSeries {
    return this.#current.series;
  }

  /** Leaves at least half a block to take. Call it before all else, and never inside a database transaction. */
  async reserve(): Promise<void> {
    const block = this.#block;
    if (block && !block.series.isLost && block.end - block.next >= BLOCK_SIZE / 2 && Date.now() < block.useUntil)
      return;
    this.#reserving ??= commitIdempotent(this.#db, (tx) => this.#nextBlock(tx))
      .then((next) => {
        this.#block = next;
      })
      .finally(() => {
        this.#reserving = undefined;
      });
    await this.#reserving;
  }

  /** As `reserve`, and worth its one read before long work that a lost block would spoil. */
  async reserveChecked(): Promise<void> {
    if (this.#block) await verify(this.#db, this.#block);
    await this.reserve();
  }

  take(): number {
    const block = this.#current;
    if (block.next < block.end) return block.next++;
    throw new AgentFSError("E2BIG", "one commit can create at most 2,000,000 files, folders and contents");
  }

  /** Makes the next `reserve` take a new block, and so find out whether the old one was lost. */
  retire(): void {
    if (this.#block) this.#block.useUntil = 0;
  }

  /** Whether ids of `series` may be stored in the database transaction `tx`. Gives `ENOENT` if they went with the workspace. */
  async isHeld(tx: Reader, series: IdSeries): Promise<boolean> {
    if (!series.isLost) await verify(tx, this.#current);
    if (series.isLost) await assertStillExists(tx, this.#workspace);
    return !series.isLost;
  }

  /**
   * As `isHeld`, for the ids that a commit is about to take under the workspace lock.
   * `survives` tells, without a read, whether an earlier commit is known to lead to the locked head.
   */
  async isHeldForCommit(tx: Reader, survives: (token: number) => boolean): Promise<boolean> {
    const block = this.#current;
    this.#inCommit = block;
    if (block.lastCommit === undefined || !survives(block.lastCommit)) await verify(tx, block);
    return !block.series.isLost;
  }

  /**
   * Whether a commit that takes no lock may take ids. It cannot read the row in its own database transaction, so only
   * an earlier commit will do as proof.
   */
  isHeldWithoutLock(survives: (token: number) => boolean): boolean {
    const block = this.#current;
    this.#inCommit = block;
    return block.lastCommit !== undefined && survives(block.lastCommit) && !block.series.isLost;
  }

  /** That commit has made a revision, with this token. */
  committed(token: number): void {
    if (this.#inCommit) this.#inCommit.lastCommit = token;
  }

  async #nextBlock(tx: Transaction): Promise<Block> {
    const { id: workspace, family } = this.#workspace;
    const last = this.#block;
    const counter = await nextValue(tx, idCounter(family));
    await assertStillExists(tx, this.#workspace);
    if (last) await verify(tx, last);
    // This process never gives out an id again, even one that the database has forgotten.
    const number = Math.max(counter.value, (last?.row.token ?? 0) + 1);
    const name = String(number).padStart(10, "0");
    const expires_at = counter.now + KEEP_MS;
    const row: LeaseRow = { workspace, kind: "ids", name, token: number, holder: randomUUID(), expires_at, locks: 0 };
    const oldest = await scanOne(tx, leases, { prefix: [workspace, "ids"], limit: ROWS_SWEPT });
    const expired = oldest.filter((each) => each.expires_at < counter.now && each.name !== name);
    await tx.batch([
      { table: leases, put: [row] },
      { table: leases, delete: expired.map((each) => keyOf(leases.primaryKey, each)) },
      { table: counters, put: number === counter.value ? [] : [{ name: idCounter(family), value: number }] },
    ]);
    return {
      row,
      series: last && !last.series.isLost ? last.series : { isLost: false },
      // Ids below 2 are never handed out: 1 is the root folder.
      next: Math.max((number - 1) * BLOCK_SIZE, 2),
      end: number * BLOCK_SIZE,
      useUntil: Date.now() + USE_MS,
    };
  }
}

async function verify(tx: Reader, { row, series }: Block): Promise<void> {
  const stored = await getOne(tx, leases, keyOf(leases.primaryKey, row));
  if (stored?.holder !== row.holder) series.isLost = true;
}

/*
 * Spares a commit the round trip that looks up a row without history, such as the hash of the bytes that it stores.
 * The table's rows must never change, and whoever deletes one must take the workspace's lock before relying on that.
 *
 *   a recent commit of ours saw or wrote the row      it is still there, if nobody else has taken the lock since
 *   any other row                                     it is presumed absent, and the batch's guard checks that
 *
 * If the guard misses and a row is there after all, the jobs run again, and find it.
 */
import type { Guard, Key, Reader, Row, Table } from "@agentfs/db";
import type { Overlay } from "../read/overlay.js";
import type { HeadRow } from "../rows/tables.js";
import { rowId } from "../rows/versioned.js";

/** Each makes the guard longer. */
const MAX_PRESUMED = 8;
const MAX_KNOWN = 256;

type Position = Pick<HeadRow, "token" | "epoch" | "locks">;
type Absent = NonNullable<Guard["absent"]>[number];

/** Rows that are there for as long as the head is as it was. */
export class KnownRows {
  #at?: Position;
  #rows = new Map<string, Row>();

  /** By `rowId`, for a head that has been locked `locks` times. */
  at({ token, epoch }: Position, locks: number): Map<string, Row> {
    const at = this.#at;
    if (at?.token !== token || at.epoch !== epoch || at.locks !== locks) this.#rows = new Map();
    this.#at = { token, epoch, locks };
    return this.#rows;
  }

  /** Our own commit has moved the head from where `at` was last asked for. */
  movedTo(head: Position): void {
    this.#at = head;
    for (const id of this.#rows.keys()) {
      if (this.#rows.size <= MAX_KNOWN) break;
      this.#rows.delete(id);
    }
  }
}

/** Those of one batch. */
export class Presumptions {
  /** What its guard has to check. */
  readonly absent: Absent[] = [];
  readonly #known: Map<string, Row>;
  readonly #isGuarded: boolean;
  readonly #answers = new Map<string, Row | undefined>();

  constructor(known: Map<string, Row>, isGuarded: boolean) {
    this.#known = known;
    this.#isGuarded = isGuarded;
  }

  /** With `mustRead`, nothing is presumed. */
  async get(db: Reader, table: Table, key: Key, mustRead = false): Promise<Row | undefined> {
    const id = rowId(table.name, key);
    if (this.#answers.has(id)) return this.#answers.get(id);
    let row = this.#known.get(id);
    if (!row && this.#isGuarded && !mustRead && this.absent.length < MAX_PRESUMED) this.absent.push({ table, key });
    else row ??= (await db.get(table, [key]))[0];
    this.#answers.set(id, row);
    return row;
  }

  /** After a miss: whether one of the rows is there, which the next batch on the same head will know. */
  async areRefuted(db: Reader): Promise<boolean> {
    const rows = await Promise.all(this.absent.map(async ({ table, key }) => (await db.get(table, [key]))[0]));
    for (const [i, { table, key }] of this.absent.entries()) {
      if (rows[i]) this.#known.set(rowId(table.name, key), rows[i]);
    }
    return rows.some((row) => row !== undefined);
  }

  committed({ attachments }: Overlay): void {
    for (const [id, found] of this.#answers) {
      const row = attachments.get(id)?.row ?? found;
      this.#known.delete(id);
      if (row) this.#known.set(id, row);
    }
  }
}

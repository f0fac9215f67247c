import type { Row, Table } from "@agentfs/db";
import { rowBytes } from "@agentfs/db/internal";

/** What a removal may rewrite for each row that it takes away, such as a folder with its new times. */
const BYTES_PER_REMOVED_ROW = 512;

/** What one revision adds to all that its workspace stores. */
export class Growth {
  bytes = 0;
  /** Whether it stores new data, and not only history's note of the change. */
  #adds = false;
  #rewritten = 0;
  #removedRows = 0;

  /** Each removal leaves fewer rows, so all of them together can only go so far past a bound. */
  get isRemoval(): boolean {
    return !this.#adds && this.#removedRows > 0 && this.#rewritten <= this.#removedRows * BYTES_PER_REMOVED_ROW;
  }

  add(bytes: number): void {
    this.bytes += bytes;
    this.#adds ||= bytes > 0;
  }

  /** For history's own rows. */
  note(table: Table, row: Row): void {
    this.bytes += rowBytes(table, row);
  }

  /** `old` and `stored` are the workspace's own rows under one key, and may be marks of deletion. `was` may be inherited. */
  replace(table: Table, old: Row | undefined, stored: Row | undefined, was: Row | undefined): void {
    const bytes = stored ? rowBytes(table, stored) : 0;
    this.bytes += bytes - (old ? rowBytes(table, old) : 0);
    if (stored && !stored.deleted) {
      this.#rewritten += bytes;
      this.#adds ||= !was || bytes > rowBytes(table, was);
    } else if (was) this.#removedRows++;
  }
}

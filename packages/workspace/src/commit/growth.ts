import type { Row, Table } from "@agentfs/db";
import { rowBytes } from "@agentfs/db/internal";

/** What a removal may write for each row that it takes away, such as the new times of a folder. */
const BYTES_PER_REMOVED_ROW = 512;

/** What one revision adds to all that its workspace stores. */
export class Growth {
  bytes = 0;
  /** The part of `bytes` that is new data, and not history's note of the change. */
  #written = 0;
  #removedRows = 0;

  /** Each removal leaves fewer rows, so all of them together can only go so far past a bound. */
  get isRemoval(): boolean {
    return this.#removedRows > 0 && this.#written <= this.#removedRows * BYTES_PER_REMOVED_ROW;
  }

  write(table: Table, row: Row): void {
    const bytes = rowBytes(table, row);
    this.bytes += bytes;
    this.#written += bytes;
  }

  /** For history's own rows. */
  note(table: Table, row: Row): void {
    this.bytes += rowBytes(table, row);
  }

  /** `old` and `stored` are the workspace's own rows under one key, and may be marks of deletion. */
  replace(table: Table, old: Row | undefined, stored: Row | undefined, wasPresent: boolean): void {
    const isPresent = stored !== undefined && !stored.deleted;
    if (old) this.bytes -= rowBytes(table, old);
    if (isPresent) this.write(table, stored);
    else if (stored) this.note(table, stored);
    this.#removedRows += Number(wasPresent) - Number(isPresent);
  }
}

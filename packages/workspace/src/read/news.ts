import type { Row } from "@agentfs/db";
import type { Scan } from "@agentfs/db/internal";
import { type HeadRow, heads, type RevisionRow } from "../rows/tables.js";
import { rowId, type StoredRow } from "../rows/versioned.js";
import { type CacheLine, revisionsFrom } from "./cache.js";
import type { Entry, Overlay } from "./overlay.js";

export type RowName = Pick<Entry, "table" | "key">;

/** About ten rows. */
const MAX_BYTES = 4000;

/** The rows that a writer is likely to need again after it has written these. */
export function likelyRows(written: Overlay): RowName[] {
  return written.heapBytes > MAX_BYTES ? [] : written.all().map(({ table, key }) => ({ table, key }));
}

/** The reads by which a writer learns what others have done. None depends on another, so they can share a round trip. */
export class News {
  readonly scans: Scan[];
  readonly #likely: readonly RowName[];

  constructor(workspace: number, revision: number, likely: readonly RowName[]) {
    this.#likely = likely;
    this.scans = [
      { table: heads, range: { prefix: [workspace], limit: 1 } },
      revisionsFrom(workspace, revision),
      ...likely.map(({ table, key }) => ({ table: table.current, range: { prefix: [workspace, ...key], limit: 1 } })),
    ];
  }

  read([head, log]: Row[][]) {
    return { head: head?.[0] as HeadRow | undefined, log: log as RevisionRow[] };
  }

  /** A row was read after the head, so it is that head's unless it is younger. */
  fill(cache: CacheLine, head: HeadRow, [, , ...found]: Row[][]): void {
    for (const [i, { table, key }] of this.#likely.entries()) {
      const row = found[i]?.[0] as StoredRow | undefined;
      if (row && row.rev <= head.revision) cache.set(rowId(table.name, key), row);
    }
  }
}

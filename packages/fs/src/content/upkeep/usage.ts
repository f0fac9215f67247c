import { scanPages } from "@agentfs/db/internal";
import type { View } from "@agentfs/workspace/internal";
import { storedSize } from "../stored/chunk.js";
import { chunks, plainChunks } from "../tables.js";
import { contentsOf, listedChunks, POINTING_TABLES } from "./pointers.js";

/** The room that all content of a view's family takes, and the part of it that no file of the view uses. */
export async function contentUsage(view: View): Promise<{ storedBytes: number; unusedBytes: number }> {
  const { db, family } = view;
  const used = new Set<number>();
  for (const table of POINTING_TABLES) {
    for await (const rows of view.scanPages(table, { prefix: [] })) for (const id of contentsOf(rows)) used.add(id);
  }
  for await (const listed of listedChunks(db, family, (list) => used.has(list))) {
    for (const content of listed ?? []) used.add(content);
  }
  const sizes = { storedBytes: 0, unusedBytes: 0 };
  const all = { prefix: [family], limit: 2000 };
  for (const pages of [scanPages(db, plainChunks, all, ["size"]), scanPages(db, chunks, all, ["stored"])]) {
    for await (const rows of pages) {
      for (const row of rows) {
        sizes.storedBytes += storedSize(row);
        if (!used.has(row.content)) sizes.unusedBytes += storedSize(row);
      }
    }
  }
  return sizes;
}

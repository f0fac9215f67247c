import type { Reader, Table } from "@agentfs/db";
import { scanPages } from "@agentfs/db/internal";
import { toolRuns } from "../run-tables.js";
import { toolCalls } from "../table.js";
import { type Owner, withPayloads } from "./read.js";

const RECORDS_PER_READ = 50;

/** The calls and runs of a workspace that have a piece which is damaged or missing. */
export async function* damagedRecords(db: Reader, workspace: string): AsyncGenerator<{ kind: string; id: string }> {
  const range = { index: "by_time", prefix: [workspace], limit: RECORDS_PER_READ };
  for (const [kind, table] of Object.entries({ call: toolCalls, run: toolRuns }) as [string, Table<Owner>][]) {
    for await (const rows of scanPages(db, table, range)) {
      const damaged: string[] = [];
      await withPayloads(db, table, rows, (row) => {
        damaged.push(row.id);
        return row;
      });
      for (const id of damaged) yield { kind, id };
    }
  }
}

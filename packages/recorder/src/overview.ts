// Questions about a whole workspace's calls, answered from indexes, without reading any call's values.
import { compareNames, type Reader, type Table } from "@agentfs/db";
import { scanOne, scanPages } from "@agentfs/db/internal";
import { select } from "./filter.js";
import { callExits, toolRuns } from "./run-tables.js";
import { toolCalls } from "./table.js";
import type { CallFilter } from "./types.js";

/** Those with a call or a run, by name. It skips from one to the next, so the cost follows their number. */
export async function agentsOf(db: Reader, workspace: string, limit: number): Promise<string[]> {
  const all = new Set<string>();
  for (const table of [toolCalls, toolRuns] as Table[]) {
    const names: string[] = [];
    while (names.length < limit) {
      const gt = names.length > 0 ? names.slice(-1) : undefined;
      const [row] = await scanOne(db, table, { index: "by_agent", prefix: [workspace], gt, limit: 1 }, ["agent"]);
      if (!row) break;
      names.push(row.agent as string);
    }
    for (const name of names) all.add(name);
  }
  return [...all].sort(compareNames).slice(0, limit);
}

/** The calls that succeeded though their command did not, among the latest `limit` commands that failed. */
export async function failedCommands(db: Reader, workspace: string, filter: CallFilter, limit: number) {
  const { where, since, until } = select({ ...filter, status: "success" }, workspace, []);
  const range = { index: "by_failed", prefix: [workspace, 1], gte: [since], lte: [until], reverse: true, limit: 200 };
  const found: { name: string; startedAt: number }[] = [];
  let seen = 0;
  for await (const page of scanPages(db, callExits, range, [])) {
    const ranges = page.slice(0, limit - seen).map(({ id }) => ({ prefix: [id, workspace], where, limit: 1 }));
    for (const { name, started_at } of (await db.scan(toolCalls, ranges, ["name", "started_at"])).flat()) {
      found.push({ name, startedAt: started_at });
    }
    seen += page.length;
    if (seen >= limit) break;
  }
  return found;
}

import type { Context } from "../context.js";
import { count, size, span } from "../terminal/format.js";
import type { Cell } from "../terminal/output.js";

export async function stats(context: Context, name: string | undefined) {
  const { out } = context;
  const afs = await context.open("read");
  const tools = name === undefined ? await afs.tools.statistics() : [{ name, ...(await afs.tools.statistics(name)) }];
  const [usage, revision] = [await afs.usage(), await afs.history.head()];
  await out.result({ workspace: afs.workspace, revision, usage, tools }, async () => {
    const past = `${size(usage.historyBytes)} of history and ${size(usage.callBytes)} of calls`;
    const space = `${count(usage.files, "file")}, ${size(usage.liveBytes)}, with ${past}`;
    await out.line([afs.workspace, "bold"], ` at revision ${revision}: ${space}`);
    if (tools.length === 0) return out.note("No calls yet.");
    const rows = tools.map((tool): Cell[] => [
      tool.name,
      tool.totalCalls,
      [String(tool.failed), tool.failed > 0 ? "red" : undefined],
      tool.pending,
      tool.successRate === null ? "-" : `${Math.floor(tool.successRate * 100)}%`,
      ...[tool.avgDurationMs, tool.p50Ms, tool.p95Ms].map(span),
    ]);
    const head = ["TOOL", "CALLS", "FAILED", "PENDING", "SUCCESS", "MEAN", "P50", "P95"];
    await out.line();
    await out.table(rows, { head, right: [1, 2, 3, 4, 5, 6, 7] });
  });
}

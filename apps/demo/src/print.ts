import type { AgentFS } from "agentfs";

export function heading(text: string): void {
  console.log(`\n== ${text}`);
}

/** Names and lines come from an arbitrary tree, and must not drive the terminal. */
export function say(text: string): void {
  console.log(`   ${text.replace(/\p{Cc}/gu, " ")}`);
}

export function table(rows: readonly (readonly unknown[])[]): void {
  const widths = rows[0]?.map((_, i) => Math.max(...rows.map((row) => String(row[i]).length))) ?? [];
  for (const row of rows)
    say(
      row
        .map((cell, i) => String(cell).padEnd(widths[i] ?? 0))
        .join("  ")
        .trimEnd(),
    );
}

export async function printWorkspace(afs: AgentFS): Promise<void> {
  heading("Files");
  const reports = await afs.fs.readdir("/reports");
  table(reports.map(({ name, size }) => [`/reports/${name}`, `${size} bytes`]));
  const { files, liveBytes, historyBytes } = await afs.usage();
  say(`${files} files in all, of ${liveBytes} bytes, with ${historyBytes} bytes of history`);

  heading("Runs");
  const runs = (await afs.runs.list()).reverse();
  table(
    runs.map(({ id, agent, status, input }) => [id.slice(-8), agent, status, typeof input === "string" ? input : ""]),
  );

  heading("Timeline");
  const calls = (await afs.tools.recent(100)).reverse();
  table(
    calls.map(({ id, startedAt, agent, name, status, durationMs }) => {
      return [new Date(startedAt).toISOString().slice(11, 23), id.slice(-8), agent, name, status, `${durationMs} ms`];
    }),
  );

  heading("Statistics");
  const statistics = await afs.tools.statistics();
  table([
    ["tool", "calls", "failed", "p50", "p95"],
    ...statistics.map((row) => [row.name, row.totalCalls, row.failed, `${row.p50Ms} ms`, `${row.p95Ms} ms`]),
  ]);
}

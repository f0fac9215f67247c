import type { AgentFS, ListRunsOptions, Run } from "agentfs";
import { gistOf, shortId } from "agentfs/internal";
import type { Context } from "../context.js";
import { statusCell } from "../terminal/calls.js";
import { clip, moment, span } from "../terminal/format.js";
import type { Cell } from "../terminal/output.js";

const GIST_LENGTH = 60;

export async function runs(context: Context, options: ListRunsOptions) {
  const { out } = context;
  const afs = await context.open("read");
  const { limit, ...filter } = { ...options, agent: context.flags.agent };
  const found = (await afs.runs.list({ ...filter, limit })).reverse();
  await out.result(found, () => {
    if (found.length === 0) return out.note(`No runs${Object.values(filter).some(Boolean) ? " match" : " yet"}.`);
    const row = (run: Run): Cell[] => [
      [shortId(run.id), "yellow"],
      [moment(run.startedAt), "dim"],
      run.agent,
      run.name,
      statusCell(run),
      span(durationOf(run)),
      gist(run),
    ];
    return out.table(found.map(row), {
      head: ["RUN", "TIME", "AGENT", "NAME", "STATUS", "TOOK", "REQUEST"],
      right: [5],
    });
  });
}

export function durationOf({ startedAt, completedAt }: Run): number | null {
  return completedAt === null ? null : completedAt - startedAt;
}

/** Says which run is about to be undone, since `last` does not. */
export async function introduceRun({ out }: Context, afs: AgentFS, id: string): Promise<void> {
  const run = await afs.runs.get(id);
  if (run) out.note(`Run ${shortId(id)} of ${run.agent}, ${moment(run.startedAt)}: ${gist(run) || run.name}`);
}

function gist({ input }: Run): string {
  return clip(gistOf(input), GIST_LENGTH);
}

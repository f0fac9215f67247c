import type { AgentFS, Run } from "agentfs";
import { gistOf, Inspector } from "agentfs/internal";
import { z } from "zod";
import { fieldsOf, hasFailed, onlyOne, SUMMARY_CHARS } from "./calls.js";
import { reading } from "./define.js";
import { pageOf, unless } from "./endpoint.js";
import { clip } from "./text.js";

const PAGE_RUNS = 20;
const COUNTED_CALLS = 100;
const NAMED_CHANGES = 4;

/** An input and an output can be megabytes, so a list has only their gist. `progress` moves with the run's calls. */
async function summarize({ tools }: AgentFS, { input, output, error, ...run }: Run) {
  const line = (value: unknown) => clip(gistOf(value), 2 * SUMMARY_CHARS);
  const [last] = await tools.recent({ run: run.id, limit: 1 });
  return { ...run, request: line(input), outcome: line(error ?? output), progress: `${last?.id} ${last?.status}` };
}

export const runs = reading(
  {
    agent: z.string().optional(),
    thread: z.string().optional(),
    status: z.enum(["pending", "success", "error"]).optional(),
    cursor: z.string().optional(),
  },
  ({ afs }, filter) =>
    pageOf(PAGE_RUNS, async (limit) =>
      Promise.all((await afs.runs.list({ ...filter, limit })).map((each) => summarize(afs, each))),
    ),
);

export const run = reading({ id: z.string() }, async ({ afs }, { id }) => {
  const found = onlyOne("run", await afs.runs.find(id));
  return {
    ...(await summarize(afs, found)),
    input: fieldsOf(found.input),
    output: fieldsOf(found.error ?? found.output),
  };
});

/** What a run did, for its row in a list. It has no `changes` once its history is pruned. */
export const runWork = reading({ id: z.string() }, async ({ afs }, { id }) => {
  const inspector = new Inspector(afs);
  const { rows: calls, more } = await pageOf(COUNTED_CALLS, (limit) => afs.tools.recent({ run: id, limit }));
  const failed = more
    ? await afs.tools.recent({ run: id, failed: true, limit: COUNTED_CALLS })
    : calls.filter(hasFailed);
  const diff = await inspector.ownChange({ run: id }).catch(unless("EPRUNED"));
  return {
    calls: { count: calls.length, failed: failed.length, more },
    changes: diff && {
      first: [...diff.files, ...diff.keys].slice(0, NAMED_CHANGES),
      total: diff.files.length + diff.keys.length,
      elsewhere: (await inspector.reachOf({ run: id })).skipped.length,
    },
  };
});

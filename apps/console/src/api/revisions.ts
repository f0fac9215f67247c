import type { AgentFS, Revision } from "agentfs";
import { z } from "zod";
import { count, pageOf, reading } from "./endpoint.js";

const PAGE_REVISIONS = 25;

async function withTool(afs: AgentFS, revision: Revision) {
  return { ...revision, tool: revision.callId === null ? undefined : (await afs.tools.get(revision.callId))?.name };
}

export const revisions = reading({ path: z.string().optional(), before: count.optional() }, async ({ afs }, input) => {
  const { rows, more } = await pageOf(PAGE_REVISIONS, (limit) => afs.history.log({ ...input, limit }));
  return { rows: await Promise.all(rows.map((row) => withTool(afs, row))), more };
});

/** The revision that a ref names, and who made it. */
export const moment = reading({ at: z.string().optional() }, async ({ afs }, { at }) => {
  const revision = at === undefined ? await afs.history.head() : (await afs.history.at(at)).revision;
  const [made] = await afs.history.log({ before: revision + 1, limit: 1 });
  return { revision, made: made && (await withTool(afs, made)) };
});

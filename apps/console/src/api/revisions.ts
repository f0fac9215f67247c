import type { Revision } from "agentfs";
import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { withTools } from "./authors.js";
import { reading } from "./define.js";
import { count, pageOf } from "./endpoint.js";

const PAGE_REVISIONS = 25;

/** With a `path`, each also has the one that the file then had, and whether the revision removed it. */
export const revisions = reading({ path: z.string().optional(), before: count.optional() }, async ({ afs }, input) => {
  const { path, before } = input;
  const { rows, more } = await pageOf<Revision & { path?: string; isGone?: boolean }>(PAGE_REVISIONS, (limit) =>
    path === undefined ? afs.history.log({ before, limit }) : new Inspector(afs).pathLog(path, { before, limit }),
  );
  return { rows: await withTools(afs, rows), more };
});

/** The revision that a ref names, and who made it. */
export const moment = reading({ at: z.string().optional() }, async ({ afs }, { at }) => {
  const revision = at === undefined ? await afs.history.head() : (await afs.history.at(at)).revision;
  const [made] = await withTools(afs, await afs.history.log({ before: revision + 1, limit: 1 }));
  return { revision, made };
});

import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { reading, writing } from "./define.js";

const SHOWN_PROBLEMS = 50;

export const usage = reading({}, async ({ afs }) => ({ ...(await afs.usage()), quota: new Inspector(afs).quota }));

export const folders = reading({}, async ({ afs, settings }) => (await settings.folders?.list?.(afs.workspace)) ?? []);

/** The latest seal, and the last revision that it covers. */
export const audit = reading({}, async ({ afs }) => {
  const [seal] = await afs.audit.log({ kind: "seal", limit: 1 });
  if (!seal?.checkpoint) return { seal: undefined };
  const [last] = await afs.audit.log({ kind: "revision", limit: 1 });
  const since = { since: seal.sealedAt + 1, limit: 1 };
  const later = [...(await afs.tools.recent(since)), ...(await afs.runs.list(since))];
  const { checkpoint, sealedAt: at } = seal;
  return { seal: { checkpoint, at, revision: last?.revision ?? 0, hasLaterCalls: later.length > 0 } };
});

export const seal = writing({}, async ({ afs }) => ({ checkpoint: await afs.audit.seal() }));

export const verify = reading({ checkpoint: z.string().optional() }, async ({ afs }, input) => {
  const { ok, problems } = await afs.audit.verify(input);
  return { ok, total: problems.length, problems: problems.slice(0, SHOWN_PROBLEMS) };
});

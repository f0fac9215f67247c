import { type AgentFS, AgentFSError, type Call, type Ref } from "agentfs";
import { readTime } from "./catalog/values.js";
import { withHint } from "./failure.js";
import { moment } from "./terminal/format.js";

const SHORTEST_ID = 4;
const ID_LENGTH = 36;

export async function findCall(afs: AgentFS, text: string): Promise<Call> {
  if (text.length < SHORTEST_ID) {
    throw new AgentFSError("EINVAL", `give at least ${SHORTEST_ID} characters of the call's id`, { key: text });
  }
  const calls = await afs.tools.find(text.toLowerCase());
  const [call] = calls;
  if (!call) {
    throw withHint(new AgentFSError("ENOENT", "no such call", { key: text }), "`agentfs timeline` lists the calls.");
  }
  if (calls.length === 1) return call;
  throw withHint(
    new AgentFSError("EINVAL", "several calls have such an id", { key: text }),
    ...calls.map(({ id, name, startedAt }) => `  ${id}  ${moment(startedAt)}  ${name}`),
  );
}

/** A whole id needs no record: revisions still name a call that has been pruned. */
export async function findCallId(afs: AgentFS, text: string): Promise<string> {
  return text.length === ID_LENGTH ? text.toLowerCase() : (await findCall(afs, text)).id;
}

/** A snapshot's name comes first, so that one called `2026-03-01` or `1h` can be reached. */
export async function resolveRef(afs: AgentFS, text: string): Promise<Ref> {
  if (/^\d+$/.test(text)) return Number(text);
  if ((await afs.history.snapshots()).some(({ name }) => name === text)) return text;
  const [, side, call = ""] = /^(before|after):(.*)$/.exec(text) ?? [];
  if (side === "before") return { before: await findCallId(afs, call) };
  if (side === "after") return { after: await findCallId(afs, call) };
  const time = readTime(text);
  if (time) return time;
  throw withHint(
    new AgentFSError("ENOENT", "no such snapshot", { key: text }),
    "Other refs are a revision (12), before:<call>, after:<call>, a time (2026-03-01T09:30) and an age (15m).",
  );
}

export async function optionalRef(afs: AgentFS, text: string | undefined): Promise<Ref | undefined> {
  return text === undefined ? undefined : resolveRef(afs, text);
}

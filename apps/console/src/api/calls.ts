import { AgentFSError, type Call } from "agentfs";
import { z } from "zod";
import { count, pageOf, reading } from "./endpoint.js";
import { clip, type ShownValue, shown, valueText } from "./text.js";

const PAGE_CALLS = 50;
const SUMMARY_CHARS = 160;
const MAX_FIELDS = 30;
const SUBJECT_FIELDS = ["command", "pattern", "query", "path", "file_path", "key", "url"];

export const callFilter = {
  agent: z.string().optional(),
  name: z.string().optional(),
  status: z.enum(["pending", "success", "error"]).optional(),
  since: count.optional(),
  until: count.optional(),
  /** Instead of `since`: a span that ends now, and so moves. */
  lastMs: count.optional(),
};

export function resolveSpan<T extends { since?: number; lastMs?: number }>({ lastMs, ...filter }: T) {
  return { ...filter, since: lastMs === undefined ? filter.since : Math.max(Date.now() - lastMs, 0) };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What a call was about, in a line. */
function subjectOf(params: unknown): string {
  if (!isRecord(params)) return params === null ? "" : JSON.stringify(params);
  const subject = SUBJECT_FIELDS.map((field) => params[field]).find((value) => typeof value === "string");
  const pairs = () => Object.entries(params).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return subject ?? pairs().join(", ");
}

/** Params and results can be megabytes, so a list leaves them out. */
function summarize({ params, result: _, error, externalId: __, ...call }: Call) {
  return {
    ...call,
    subject: clip(subjectOf(params), SUMMARY_CHARS),
    error: error === null ? null : clip(error, SUMMARY_CHARS),
  };
}

/** An object is given field by field, so that its strings read as text and not as escaped JSON. */
function fieldsOf(value: unknown): { name?: string; value: ShownValue }[] {
  const show = (each: unknown) => (typeof each === "string" ? shown(each, false) : shown(valueText(each), true));
  if (value === null) return [];
  if (!isRecord(value) || Object.keys(value).length > MAX_FIELDS) return [{ value: show(value) }];
  return Object.entries(value).map(([name, each]) => ({ name: clip(name, SUMMARY_CHARS), value: show(each) }));
}

export const calls = reading({ ...callFilter, cursor: z.string().optional() }, ({ afs }, filter) =>
  pageOf(PAGE_CALLS, async (limit) => (await afs.tools.recent({ ...resolveSpan(filter), limit })).map(summarize)),
);

export const statistics = reading({}, ({ afs }) => afs.tools.statistics());

export const call = reading({ id: z.string() }, async ({ afs }, { id }) => {
  const [found, other] = await afs.tools.find(id);
  if (!found) throw new AgentFSError("ENOENT", "there is no call with that id");
  if (other) throw new AgentFSError("EINVAL", "several calls begin with that id; give more of it");
  return {
    ...summarize(found),
    externalId: found.externalId && clip(found.externalId, SUMMARY_CHARS),
    params: fieldsOf(found.params),
    outcome: fieldsOf(found.error ?? found.result),
  };
});

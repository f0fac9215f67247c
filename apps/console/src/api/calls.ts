import { type AgentFS, AgentFSError, type Call, type RecentOptions } from "agentfs";
import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { reading } from "./define.js";
import { count, pageOf } from "./endpoint.js";
import { clip, type ShownValue, shown, valueText } from "./text.js";

const PAGE_CALLS = 50;
export const SUMMARY_CHARS = 160;
const MAX_AGENTS = 500;
export const MAX_FAILED_COMMANDS = 10_000;
const MAX_FIELDS = 30;
const SUBJECT_FIELDS = ["command", "pattern", "query", "path", "file_path", "key", "url"];

export const callFilter = {
  agent: z.string().optional(),
  name: z.string().optional(),
  status: z.enum(["pending", "success", "error"]).optional(),
  /** Whether it ended in an error, or with an exit code other than 0. */
  failed: z.boolean().optional(),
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
export function summarize({ params, result: _, error, externalId: __, ...call }: Call) {
  return {
    ...call,
    subject: clip(subjectOf(params), SUMMARY_CHARS),
    error: error === null ? null : clip(error, SUMMARY_CHARS),
  };
}

/** An object is given field by field, so that its strings read as text and not as escaped JSON. */
export function fieldsOf(value: unknown): { name?: string; value: ShownValue }[] {
  const show = (each: unknown) => (typeof each === "string" ? shown(each, false) : shown(valueText(each), true));
  if (value === null) return [];
  if (!isRecord(value) || Object.keys(value).length > MAX_FIELDS) return [{ value: show(value) }];
  return Object.entries(value).map(([name, each]) => ({ name: clip(name, SUMMARY_CHARS), value: show(each) }));
}

export const hasFailed = ({ status, exitCode }: Call) => status === "error" || Boolean(exitCode);

/** As `tools.recent`, to which `failed: false` is no filter. */
export async function recent({ tools }: AgentFS, options: RecentOptions & { limit: number }): Promise<Call[]> {
  if (options.failed !== false) return tools.recent(options);
  const found: Call[] = [];
  for (let { cursor } = options; found.length < options.limit; ) {
    const page = await tools.recent({ ...options, cursor });
    found.push(...page.filter((call) => !hasFailed(call)));
    if (page.length < options.limit) break;
    cursor = page.at(-1)?.id;
  }
  return found.slice(0, options.limit);
}

export const calls = reading(
  { ...callFilter, run: z.string().optional(), cursor: z.string().optional() },
  ({ afs }, filter) =>
    pageOf(PAGE_CALLS, async (limit) => (await recent(afs, { ...resolveSpan(filter), limit })).map(summarize)),
);

export const namedCalls = reading({ ids: z.array(z.string()).max(PAGE_CALLS) }, async ({ afs }, { ids }) => {
  const found = await Promise.all(ids.map((id) => afs.tools.get(id)));
  return found.flatMap((each) => (each ? summarize(each) : [])).sort((a, b) => a.startedAt - b.startedAt);
});

export const agents = reading({}, ({ afs }) => new Inspector(afs).agents(MAX_AGENTS));

/** `exited` counts the successful calls whose command failed. */
export const statistics = reading({}, async ({ afs }) => {
  const exits = await new Inspector(afs).failedCommands({}, MAX_FAILED_COMMANDS);
  const rows = await afs.tools.statistics();
  return rows.map((row) => ({ ...row, exited: exits.filter(({ name }) => name === row.name).length }));
});

export function onlyOne<T>(kind: string, [found, other]: readonly T[]): T {
  if (!found) throw new AgentFSError("ENOENT", `there is no ${kind} with that id`);
  if (other) throw new AgentFSError("EINVAL", `several ${kind}s begin with that id; give more of it`);
  return found;
}

export const call = reading({ id: z.string() }, async ({ afs }, { id }) => {
  const found = onlyOne("call", await afs.tools.find(id));
  return {
    ...summarize(found),
    externalId: found.externalId && clip(found.externalId, SUMMARY_CHARS),
    command:
      isRecord(found.params) && typeof found.params.command === "string" ? clip(found.params.command) : undefined,
    params: fieldsOf(found.params),
    outcome: fieldsOf(found.error ?? found.result),
  };
});

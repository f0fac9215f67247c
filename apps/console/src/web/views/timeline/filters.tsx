import { plain } from "../../format.js";
import { STATUS_NAMES } from "../../parts/bits.js";
import { ParamInput } from "../../parts/param-input.js";
import type { Input } from "../../request.js";
import { go, href, hrefWith, numberOf, type Params, useParams } from "../../route.js";

export type Filter = Input<"chart">;

const HOUR_MS = 3_600_000;
const SPANS = new Map([
  ["15m", { label: "Last 15 minutes", ms: HOUR_MS / 4 }],
  ["1h", { label: "Last hour", ms: HOUR_MS }],
  ["24h", { label: "Last 24 hours", ms: 24 * HOUR_MS }],
  ["7d", { label: "Last 7 days", ms: 7 * 24 * HOUR_MS }],
]);
const STATUSES = ["success", "error", "pending"] as const;

export function useFilter(): Filter {
  const { agent, tool, status, last = "", since, until } = useParams();
  return {
    agent,
    name: tool,
    status: STATUSES.find((each) => each === status),
    lastMs: SPANS.get(last)?.ms,
    since: numberOf(since),
    until: numberOf(until),
  };
}

export const isFiltered = (filter: Filter) => Object.values(filter).some((value) => value !== undefined);

const isCustom = ({ since, until }: Filter) => since !== undefined || until !== undefined;

const set = (changes: Params) => go(hrefWith({ ...changes, cursor: undefined }));

export function Filters({ agents, tools }: { agents: string[]; tools: string[] }) {
  const filter = useFilter();
  const { last = "" } = useParams();
  const chooseSpan = (span: string) =>
    span === "custom"
      ? set({ last: undefined, since: Date.now() - HOUR_MS })
      : set({ last: span, since: undefined, until: undefined });

  return (
    <>
      {isFiltered(filter) && <a href={href("timeline")}>Clear</a>}
      <ParamInput
        type="search"
        list="agents"
        size={14}
        aria-label="Agent"
        placeholder="All agents"
        param={filter.agent}
        onChange={(event) => set({ agent: event.currentTarget.value })}
      />
      <datalist id="agents">
        {[...new Set(agents)].sort().map((agent) => (
          <option key={agent} value={agent} />
        ))}
      </datalist>
      <select
        aria-label="Tool"
        value={filter.name ?? ""}
        onChange={(event) => set({ tool: event.currentTarget.value })}
      >
        <option value="">All tools</option>
        {[...new Set([...tools, ...(filter.name ? [filter.name] : [])])].map((tool) => (
          <option key={tool} value={tool}>
            {plain(tool)}
          </option>
        ))}
      </select>
      <select
        aria-label="Status"
        value={filter.status ?? ""}
        onChange={(event) => set({ status: event.currentTarget.value })}
      >
        <option value="">Any status</option>
        {STATUSES.map((status) => (
          <option key={status} value={status}>
            {STATUS_NAMES[status]}
          </option>
        ))}
      </select>
      <select
        aria-label="Time"
        value={isCustom(filter) ? "custom" : last}
        onChange={(event) => chooseSpan(event.currentTarget.value)}
      >
        <option value="">All time</option>
        {[...SPANS].map(([span, { label }]) => (
          <option key={span} value={span}>
            {label}
          </option>
        ))}
        <option value="custom">Between…</option>
      </select>
    </>
  );
}

export function CustomSpan({ filter }: { filter: Filter }) {
  if (!isCustom(filter)) return null;
  return (
    <div class="row custom-span muted">
      From
      <Moment label="From" param="since" at={filter.since} />
      to
      <Moment label="To" param="until" at={filter.until} />
    </div>
  );
}

/** It applies on Enter or on leaving the field, since a date that is half typed is often a valid one. */
function Moment({ label, param, at }: { label: string; param: string; at: number | undefined }) {
  const local = (ms: number) => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
  const apply = ({ value, defaultValue }: HTMLInputElement) => {
    const [typed, shown] = [Date.parse(value), Date.parse(defaultValue)];
    if (!Object.is(typed, shown)) set({ [param]: Number.isNaN(typed) ? undefined : typed });
  };
  return (
    <input
      key={at}
      type="datetime-local"
      step={1}
      aria-label={label}
      defaultValue={at === undefined ? "" : local(at)}
      onBlur={(event) => apply(event.currentTarget)}
      onKeyDown={(event) => event.key === "Enter" && apply(event.currentTarget)}
    />
  );
}

import { plain } from "../../format.js";
import { AgentFilter, StatusFilter, setFilter, useStatus } from "../../parts/filters.js";
import { ParamInput } from "../../parts/param-input.js";
import type { Input } from "../../request.js";
import { href, numberOf, useParams } from "../../route.js";

export type Filter = Input<"chart">;

const HOUR_MS = 3_600_000;
const SPANS = new Map([
  ["15m", { label: "Last 15 minutes", ms: HOUR_MS / 4 }],
  ["1h", { label: "Last hour", ms: HOUR_MS }],
  ["24h", { label: "Last 24 hours", ms: 24 * HOUR_MS }],
  ["7d", { label: "Last 7 days", ms: 7 * 24 * HOUR_MS }],
]);

export function useFilter(): Filter {
  const { agent, tool, last = "", since, until } = useParams();
  const status = useStatus();
  return {
    agent,
    name: tool,
    // A command that exits with a code other than 0 has failed, though its call has the status of a success.
    ...(status === "error" ? { failed: true } : { status, failed: status === "success" ? false : undefined }),
    lastMs: SPANS.get(last)?.ms,
    since: numberOf(since),
    until: numberOf(until),
  };
}

export const isFiltered = (filter: Filter) => Object.values(filter).some((value) => value !== undefined);

const isCustom = ({ since, until }: Filter) => since !== undefined || until !== undefined;

export function Filters({ tools }: { tools: string[] }) {
  const filter = useFilter();
  const { last = "" } = useParams();
  const chooseSpan = (span: string) =>
    span === "custom"
      ? setFilter({ last: undefined, since: Math.floor(Date.now() / 1000) * 1000 - HOUR_MS })
      : setFilter({ last: span, since: undefined, until: undefined });

  return (
    <>
      {isFiltered(filter) && <a href={href("timeline")}>Clear</a>}
      <AgentFilter />
      <select
        aria-label="Tool"
        value={filter.name ?? ""}
        onChange={(event) => setFilter({ tool: event.currentTarget.value })}
      >
        <option value="">All tools</option>
        {[...new Set([...tools, ...(filter.name ? [filter.name] : [])])].map((tool) => (
          <option key={tool} value={tool}>
            {plain(tool)}
          </option>
        ))}
      </select>
      <StatusFilter />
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
  const shown = at === undefined ? "" : local(at);
  const apply = ({ value }: HTMLInputElement) => {
    const typed = Date.parse(value);
    // The field holds whole seconds, and the last of them counts to its end.
    const ms = typed + (param === "until" ? 999 : 0);
    if (!Object.is(typed, Date.parse(shown))) setFilter({ [param]: Number.isNaN(ms) ? undefined : ms });
  };
  return (
    <ParamInput
      type="datetime-local"
      step={1}
      aria-label={label}
      param={shown}
      onBlur={(event) => apply(event.currentTarget)}
      onKeyDown={(event) => event.key === "Enter" && apply(event.currentTarget)}
    />
  );
}

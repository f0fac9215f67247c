import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { counted, duration, plain } from "../format.js";
import type { Output } from "../request.js";
import { UndoneBadge, useUndone } from "../review/undone.js";
import { href } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { StatusMark, Time } from "./bits.js";
import { Loaded } from "./states.js";

type Call = Output<"calls">["rows"][number];

/** `lead` is put at the start of a call's row. */
export function CallList({ rows, lead }: { rows: readonly Call[]; lead?: (call: Call) => ComponentChildren }) {
  const undoneOf = useUndone(rows.map(({ id }) => ({ call: id })));
  return (
    <ul class="calls">
      {rows.map((call) => (
        <li key={call.id}>
          {lead?.(call)}
          <StatusMark {...call} />
          <div class="what">
            <a class="row-link" href={href("call", { id: call.id })}>
              {plain(call.name)}
            </a>
            <span class="mono muted">{plain(call.subject)}</span>
            {Boolean(call.exitCode) && <span class="badge error">exit {call.exitCode}</span>}
            <UndoneBadge status={undoneOf({ call: call.id })} />
            {call.error && <p class="failure">{plain(call.error)}</p>}
          </div>
          <div class="when muted">
            <span class="agent" title={plain(call.agent)}>
              {plain(call.agent)}
            </span>
            <span>{duration(call.durationMs)}</span>
            <Time at={call.startedAt} />
          </div>
        </li>
      ))}
    </ul>
  );
}

export function useRunWork({ id, status, progress }: Output<"runs">["rows"][number]) {
  const { activity } = useSession();
  return useQuery("runWork", { id }, status === "pending" ? activity : progress).data;
}

/** A run can succeed though some of its calls failed. */
export function CallCount({ calls }: { calls: Output<"runWork">["calls"] | undefined }) {
  if (!calls) return <>Calls</>;
  return (
    <>
      {`${calls.more ? "Over " : ""}${counted(calls.count, "call")}`}
      {calls.failed > 0 && <span class="badge error">{calls.failed} failed</span>}
    </>
  );
}

/** The latest page of a run's calls, oldest first, under a button for the page before. */
export function CallsOfRun({ run, cursor }: { run: string; cursor?: string }) {
  const [wantsMore, setWantsMore] = useState(false);
  return (
    <Loaded query={useQuery("calls", { run, cursor }, useSession().activity)}>
      {({ rows, more }) => (
        <>
          {more && wantsMore && <CallsOfRun run={run} cursor={rows.at(-1)?.id} />}
          {more && !wantsMore && (
            <p class="note">
              <button type="button" onClick={() => setWantsMore(true)}>
                Show earlier calls
              </button>
            </p>
          )}
          {rows.length === 0 ? <p class="note">It has made no calls.</p> : <CallList rows={rows.toReversed()} />}
        </>
      )}
    </Loaded>
  );
}

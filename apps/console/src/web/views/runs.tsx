import type { Undone } from "../../api/undone.js";
import { counted, duration, number, plain } from "../format.js";
import { adjust } from "../navigation.js";
import { ActionLink, CursorPager, PageHeader, StatusMark, Time } from "../parts/bits.js";
import { CallCount, CallsOfRun, useRunWork } from "../parts/calls.js";
import { AgentFilter, StatusFilter, useStatus } from "../parts/filters.js";
import { Icon } from "../parts/icon.js";
import { Empty, Loaded } from "../parts/states.js";
import type { Output } from "../request.js";
import { rowIdOf } from "../review/change.js";
import { UndoneBadge, useUndone } from "../review/undone.js";
import { href, listOf, useParams, withToggled } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { reviewHref, undoParam } from "../work.js";

type Run = Output<"runs">["rows"][number];

export function RunsView() {
  const { agent, thread, cursor } = useParams();
  const filter = { agent, thread, status: useStatus() };
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const query = useQuery("runs", { ...filter, cursor }, useSession().activity);
  const undoneOf = useUndone((query.data?.rows ?? []).map(({ id }) => ({ run: id })));
  return (
    <div class="page">
      <PageHeader title="Runs">
        {thread !== undefined && <span class="muted">Thread {plain(thread)}</span>}
        {isFiltered && <a href={href("runs")}>Clear</a>}
        <AgentFilter />
        <StatusFilter />
      </PageHeader>
      <Loaded query={query}>
        {({ rows, more }) => (
          <>
            {rows.length === 0 && <NoRuns isFiltered={isFiltered} />}
            {rows.map((run) => (
              <OneRun key={run.id} run={run} undone={undoneOf({ run: run.id })} />
            ))}
            <CursorPager
              param="cursor"
              current={cursor}
              next={more ? rows.at(-1)?.id : undefined}
              labels={["Newest", "Older"]}
            />
          </>
        )}
      </Loaded>
    </div>
  );
}

function NoRuns({ isFiltered }: { isFiltered: boolean }) {
  return (
    <div class="card">
      {isFiltered ? (
        <Empty title="No runs match">
          <a href={href("runs")}>Clear the filters</a>
        </Empty>
      ) : (
        <Empty title="No runs yet">
          A run is one request to an agent. The toolkit records its own, and <code>afs.runs.track()</code> any other.
          Calls outside a run are in the <a href={href("timeline")}>timeline</a>.
        </Empty>
      )}
    </div>
  );
}

function OneRun({ run, undone }: { run: Run; undone: Undone | undefined }) {
  const { open } = useParams();
  const work = useRunWork(run);
  const isOpen = listOf(open).includes(run.id);
  const title = plain(run.request || run.name);
  const target = { run: run.id };
  return (
    <article class={undone?.undone === "wholly" ? "card run taken-back" : "card run"} aria-label={title}>
      <div class="about">
        <StatusMark {...run} />
        <div class="what">
          <h2>
            <a href={reviewHref(target)}>{title}</a> <UndoneBadge status={undone} />
          </h2>
          {run.outcome && <p class={run.status === "error" ? "failure" : "muted"}>{plain(run.outcome)}</p>}
          {work && <Changed changes={work.changes} isRunning={run.status === "pending"} />}
        </div>
        <div class="row">
          <a class="button" href={reviewHref(target)}>
            Review
          </a>
          {Boolean(work?.changes?.total) && undone?.undone !== "wholly" && (
            <ActionLink action={{ undo: undoParam(target) }}>
              <Icon name="undo" />
              Undo
            </ActionLink>
          )}
        </div>
      </div>
      <footer class="row muted">
        <button
          type="button"
          class="quiet"
          aria-expanded={isOpen}
          onClick={() => adjust({ open: withToggled(open, run.id) })}
        >
          <Icon name="right" />
          <CallCount calls={work?.calls} />
        </button>
        <span class="subject">{plain(run.agent)}</span>
        {run.abandoned && <span class="failure">Its process stopped</span>}
        {run.completedAt !== null && <span>{duration(run.completedAt - run.startedAt)}</span>}
        <Time at={run.startedAt} />
      </footer>
      {isOpen && <CallsOfRun run={run.id} />}
    </article>
  );
}

function Changed({ changes, isRunning }: { changes: Output<"runWork">["changes"]; isRunning: boolean }) {
  if (!changes) return <p class="changed muted">Its history has been pruned.</p>;
  const { first, total, elsewhere } = changes;
  return (
    <p class="changed row muted">
      {total + elsewhere === 0 && (isRunning ? "Nothing written so far" : "Changed nothing")}
      {first.map((change) => (
        <span key={rowIdOf(change)} class={`badge mono ${change.change}`} title={change.change}>
          {SIGNS[change.change]} {plain("key" in change ? `key ${change.key}` : change.path)}
        </span>
      ))}
      {total > first.length && <span>and {number(total - first.length)} more</span>}
      {elsewhere > 0 && <span class="badge pending">{counted(elsewhere, "change")} elsewhere</span>}
    </p>
  );
}

const SIGNS = { added: "+", removed: "−", modified: "±", renamed: "→" };

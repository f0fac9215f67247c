import type { ComponentChildren } from "preact";
import { counted, duration, number, plain } from "../format.js";
import { adjust } from "../navigation.js";
import { Author, Card, PageHeader, StatusBadge, Time } from "../parts/bits.js";
import { CallCount, CallList, CallsOfRun, useRunWork } from "../parts/calls.js";
import { Facts, Fields } from "../parts/fields.js";
import { Icon } from "../parts/icon.js";
import { Empty, Loaded } from "../parts/states.js";
import type { Output } from "../request.js";
import { ForkReview } from "../review/fork-review.js";
import { WorkReview } from "../review/work-review.js";
import { href, listOf, numberOf, type Route, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";

const LISTED_CALLS = 50;

export const sectionOfReview = ({ params }: Route) => (params.run ? "runs" : params.calls ? "timeline" : "workspaces");

export function ReviewView() {
  const { run, calls, fork, revision } = useParams();
  let body = (
    <Empty title="Nothing to review">Open a run, a fork, or calls that you have ticked in the timeline.</Empty>
  );
  if (run) body = <OfRun id={run} />;
  else if (calls) body = <OfCalls ids={listOf(calls)} />;
  else if (fork) body = <OfFork from={fork} />;
  else if (revision) body = <OfRevision revision={numberOf(revision) ?? 0} />;
  return (
    <div key={[run, calls, fork, revision].join(" ")} class="page">
      {body}
    </div>
  );
}

function OfRun({ id }: { id: string }) {
  return <Loaded query={useQuery("run", { id }, useSession().activity)}>{(run) => <Run run={run} />}</Loaded>;
}

function Run({ run }: { run: Output<"run"> }) {
  const { workspace } = useSession();
  const { show } = useParams();
  const work = useRunWork(run);
  const facts = {
    Agent: <a href={href("runs", { agent: run.agent })}>{plain(run.agent)}</a>,
    Workspace: run.workspace !== workspace && (
      <a href={href("review", { run: run.id, workspace: run.workspace })}>{plain(run.workspace)}</a>
    ),
    Thread: run.thread !== null && <a href={href("runs", { thread: run.thread })}>{plain(run.thread)}</a>,
    Started: <Time at={run.startedAt} />,
    Took: run.completedAt !== null && duration(run.completedAt - run.startedAt),
    Outcome: run.outcome && <span class={run.status === "error" ? "failure" : undefined}>{plain(run.outcome)}</span>,
  };
  const fold = (name: string, label: ComponentChildren) => (
    <button
      type="button"
      aria-expanded={show === name}
      onClick={() => adjust({ show: show === name ? undefined : name })}
    >
      <Icon name="right" />
      {label}
    </button>
  );
  return (
    <>
      <PageHeader within="Runs" title={plain(run.request || run.name)} badge={<StatusBadge {...run} />} />
      <div class="summary">
        <Facts facts={facts} />
        <div class="row">
          {fold("calls", <CallCount calls={work?.calls} />)}
          {fold("values", "Input and output")}
        </div>
      </div>
      {show === "calls" && (
        <Card title="Calls">
          <CallsOfRun run={run.id} />
        </Card>
      )}
      {show === "values" && (
        <div class="halves">
          <Fields title="Input" fields={run.input} />
          <Fields title={run.status === "error" ? "Error" : "Output"} fields={run.output} />
        </div>
      )}
      <WorkReview target={{ run: run.id }} isRunning={run.status === "pending"} />
    </>
  );
}

function OfCalls({ ids }: { ids: string[] }) {
  const query = useQuery("namedCalls", { ids: ids.slice(0, LISTED_CALLS) }, useSession().activity);
  return (
    <>
      <PageHeader within="Timeline" title={counted(ids.length, "call")} />
      <Card title="Calls" aside={ids.length > LISTED_CALLS && `The first ${LISTED_CALLS}`}>
        <Loaded query={query}>{(rows) => <CallList rows={rows} />}</Loaded>
      </Card>
      <WorkReview target={{ calls: ids }} isRunning={query.data?.some(({ status }) => status === "pending")} />
    </>
  );
}

function OfFork({ from }: { from: string }) {
  const { workspace } = useSession();
  return (
    <>
      <PageHeader within="Workspaces" title={`Merge ${plain(from)} into ${plain(workspace)}`}>
        <a href={href("runs", { workspace: from })}>Runs in {plain(from)}</a>
      </PageHeader>
      <ForkReview from={from} />
    </>
  );
}

function OfRevision({ revision }: { revision: number }) {
  const query = useQuery("moment", { at: String(revision) }, useSession().revision >= revision);
  return (
    <>
      <PageHeader within="Workspaces" title={`Revision ${number(revision)}`} />
      <Loaded query={query}>
        {({ made }) => (
          <>
            {made && <Facts facts={{ By: <Author {...made} />, Made: <Time at={made.at} /> }} />}
            <WorkReview target={{ revision }} />
          </>
        )}
      </Loaded>
    </>
  );
}

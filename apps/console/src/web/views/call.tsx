import { duration, plain, plainText } from "../format.js";
import { PageHeader, StatusBadge, Time } from "../parts/bits.js";
import { Facts, Fields } from "../parts/fields.js";
import { Loaded } from "../parts/states.js";
import type { Output } from "../request.js";
import { WorkReview } from "../review/work-review.js";
import { href, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { reviewHref } from "../work.js";

export function CallView() {
  const { id = "" } = useParams();
  const query = useQuery("call", { id }, useSession().activity);
  return (
    <div class="page">
      <Loaded query={query}>{(call) => <Details key={call.id} call={call} />}</Loaded>
    </div>
  );
}

function Details({ call }: { call: Output<"call"> }) {
  const { workspace } = useSession();
  const facts = {
    Agent: <a href={href("timeline", { agent: call.agent, workspace: call.workspace })}>{plain(call.agent)}</a>,
    Workspace:
      call.workspace === workspace ? (
        plain(workspace)
      ) : (
        <a href={href("call", { id: call.id, workspace: call.workspace })}>{plain(call.workspace)}</a>
      ),
    Started: <Time at={call.startedAt} />,
    Took: duration(call.durationMs),
    Run: call.runId && <a href={reviewHref({ run: call.runId })}>Review the run</a>,
    Within: call.parentId && <a href={href("call", { id: call.parentId })}>Parent call</a>,
    Id: <span class="mono">{call.id}</span>,
    "Framework’s id": call.externalId && <span class="mono">{plain(call.externalId)}</span>,
  };
  return (
    <>
      <PageHeader within="Timeline" title={plain(call.name)} badge={<StatusBadge {...call} />} />
      {call.command !== undefined && <pre class="card command">{plainText(call.command)}</pre>}
      <Facts facts={facts} />
      <div class="halves">
        <Fields title="Params" fields={call.params} />
        <Fields title={call.status === "error" ? "Error" : "Result"} fields={call.outcome} />
      </div>
      <WorkReview target={{ call: call.id }} isRunning={call.status === "pending"} />
    </>
  );
}

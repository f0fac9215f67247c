import { counted, duration, plain } from "../format.js";
import { ActionLink, Card, PageHeader, STATUS_NAMES, Time } from "../parts/bits.js";
import { Changes, MANY_CHANGES } from "../parts/changes.js";
import { Icon } from "../parts/icon.js";
import { Empty, Loaded } from "../parts/states.js";
import { Value } from "../parts/value.js";
import type { Output } from "../request.js";
import { href, numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";

type Call = Output<"call">;

export function CallView() {
  const { id = "" } = useParams();
  const query = useQuery("call", { id }, useSession().activity);
  return (
    <div class="page">
      <Loaded query={query}>{(call) => <Details key={call.id} call={call} />}</Loaded>
    </div>
  );
}

function Details({ call }: { call: Call }) {
  const { revision } = useSession();
  const span = { call: call.id };
  // What a finished call wrote stays the same, whatever others write.
  const stamp = call.status === "pending" ? revision : undefined;
  const changes = useQuery("changes", { span, offset: numberOf(useParams().offset) }, stamp);
  const total = changes.data?.total ?? 0;
  const title = (
    <>
      <a class="muted" href={href("timeline")}>
        Timeline
      </a>
      <Icon name="right" />
      <span class="subject">{plain(call.name)}</span>
      <span class={`badge ${call.status}`}>{STATUS_NAMES[call.status]}</span>
    </>
  );
  return (
    <>
      <PageHeader title={title}>
        {total > MANY_CHANGES ? <UndoLink call={call} /> : total > 0 && <Undo call={call} />}
      </PageHeader>
      <Facts call={call} />
      <Card title="Changes" aside={total > 0 && counted(total, "change")}>
        <Loaded query={changes}>
          {(page) =>
            total > 0 ? (
              <Changes {...{ page, span, stamp }} />
            ) : (
              <Empty
                title={call.status === "pending" ? "Nothing written so far" : "This call changed no file and no key"}
              />
            )
          }
        </Loaded>
      </Card>
      <div class="halves">
        <Fields title="Params" fields={call.params} />
        <Fields title={call.status === "error" ? "Error" : "Result"} fields={call.outcome} />
      </div>
    </>
  );
}

function Undo({ call }: { call: Call }) {
  const { data, error } = useQuery("preview", { action: { kind: "undo", call: call.id } }, useSession().revision);
  if (!data && !error) return null;
  if (data && data.changes.total + data.conflicts.length === 0) return <span class="badge">Already taken back</span>;
  return <UndoLink call={call} />;
}

function UndoLink({ call }: { call: Call }) {
  return (
    <ActionLink primary action={{ undo: call.id }}>
      <Icon name="undo" />
      Undo
    </ActionLink>
  );
}

function Facts({ call }: { call: Call }) {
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
    Within: call.parentId && <a href={href("call", { id: call.parentId })}>Parent call</a>,
    Id: <span class="mono">{call.id}</span>,
    "Framework’s id": call.externalId && <span class="mono">{plain(call.externalId)}</span>,
  };
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Fields({ title, fields }: { title: string; fields: Call["params"] }) {
  return (
    <Card title={title}>
      {fields.length === 0 && <p class="note">None.</p>}
      {fields.map(({ name, value }) => (
        <div key={name} class="named-value">
          {name !== undefined && <span class="mono muted">{plain(name)}</span>}
          <Value value={value} />
        </div>
      ))}
    </Card>
  );
}

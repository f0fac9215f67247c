import { duration, number, plain } from "../../format.js";
import { Card, CursorPager, PageHeader, StatusMark, Table, Time } from "../../parts/bits.js";
import { Empty, Loaded } from "../../parts/states.js";
import type { Output } from "../../request.js";
import { href, hrefWith, useParams } from "../../route.js";
import { useSession } from "../../session.js";
import { useQuery } from "../../use-query.js";
import { Chart } from "./chart.js";
import { CustomSpan, Filters, isFiltered, useFilter } from "./filters.js";

export function TimelineView() {
  const { activity } = useSession();
  const { cursor } = useParams();
  const filter = useFilter();
  const calls = useQuery("calls", { ...filter, cursor }, activity);
  const statistics = useQuery("statistics", {}, activity);
  const tools = statistics.data ?? [];

  return (
    <div class="page">
      <PageHeader title="Timeline">
        <Filters agents={(calls.data?.rows ?? []).map(({ agent }) => agent)} tools={tools.map(({ name }) => name)} />
      </PageHeader>
      <CustomSpan filter={filter} />
      {statistics.data?.length === 0 ? (
        <div class="card">
          <Empty title="No calls yet">
            Calls appear here as they happen. The toolkit records its own; wrap your other tools in{" "}
            <code>afs.track()</code>.
          </Empty>
        </div>
      ) : (
        <>
          <Chart filter={filter} />
          <div class="timeline">
            <Card title="Calls" aside={cursor ? "Older calls" : "Newest first"}>
              <Loaded query={calls}>
                {({ rows, more }) => (
                  <>
                    {rows.length > 0 ? (
                      <Calls rows={rows} />
                    ) : (
                      <Empty title="No calls match">
                        {isFiltered(filter) && <a href={href("timeline")}>Clear the filters</a>}
                      </Empty>
                    )}
                    <CursorPager
                      param="cursor"
                      current={cursor}
                      next={more ? rows.at(-1)?.id : undefined}
                      labels={["Newest", "Older"]}
                    />
                  </>
                )}
              </Loaded>
            </Card>
            <Card title="Tools" aside="All agents, all time">
              <Loaded query={statistics}>{(rows) => <Tools rows={rows} />}</Loaded>
            </Card>
          </div>
        </>
      )}
    </div>
  );
}

function Calls({ rows }: { rows: Output<"calls">["rows"] }) {
  return (
    <Table kind="linked" columns={["Tool", "Agent", "Subject", ">Took", ">Started"]}>
      {rows.map((call) => (
        <tr key={call.id}>
          <td>
            <a class="row-link" href={href("call", { id: call.id })}>
              <StatusMark status={call.status} />
              {plain(call.name)}
            </a>
          </td>
          <td>{plain(call.agent)}</td>
          <td class="fill">
            <span class="mono muted">{plain(call.subject)}</span>
            {call.error && <span class="failure"> {plain(call.error)}</span>}
          </td>
          <td class="right muted">{duration(call.durationMs)}</td>
          <td class="right muted">
            <Time at={call.startedAt} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Tools({ rows }: { rows: Output<"statistics"> }) {
  return (
    <Table kind="linked tight" columns={["Tool", ">Calls", ">Failed", ">p50", ">p95"]}>
      {rows
        .toSorted((a, b) => b.totalCalls - a.totalCalls)
        .map(({ name, totalCalls, failed, successRate, avgDurationMs, p50Ms, p95Ms }) => (
          <tr
            key={name}
            title={
              successRate === null
                ? undefined
                : `${Math.floor(successRate * 1000) / 10}% succeeded; mean ${duration(avgDurationMs)}`
            }
          >
            <td class="fill">
              <a class="row-link" href={hrefWith({ tool: name, cursor: undefined })}>
                {plain(name)}
              </a>
            </td>
            <td class="right">{number(totalCalls)}</td>
            <td class={failed ? "right failure" : "right muted"}>{number(failed)}</td>
            <td class="right muted">{duration(p50Ms)}</td>
            <td class="right muted">{duration(p95Ms)}</td>
          </tr>
        ))}
    </Table>
  );
}

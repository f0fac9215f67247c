import { counted, duration, number, plain } from "../../format.js";
import { adjust } from "../../navigation.js";
import { Card, CursorPager, PageHeader, Table } from "../../parts/bits.js";
import { CallList } from "../../parts/calls.js";
import { Empty, Loaded } from "../../parts/states.js";
import type { Output } from "../../request.js";
import { href, hrefWith, listOf, useParams, withToggled } from "../../route.js";
import { useSession } from "../../session.js";
import { useQuery } from "../../use-query.js";
import { reviewHref } from "../../work.js";
import { Chart } from "./chart.js";
import { CustomSpan, Filters, isFiltered, useFilter } from "./filters.js";

export function TimelineView() {
  const { activity } = useSession();
  const { cursor, ticked } = useParams();
  const ids = listOf(ticked);
  const filter = useFilter();
  const calls = useQuery("calls", { ...filter, cursor }, activity);
  const statistics = useQuery("statistics", {}, activity);
  const tools = statistics.data ?? [];
  const tick = ({ id, name, subject }: Output<"calls">["rows"][number]) => (
    <input
      type="checkbox"
      aria-label={plain(`Select ${name} ${subject}`)}
      checked={ids.includes(id)}
      onChange={() => adjust({ ticked: withToggled(ticked, id) })}
    />
  );

  return (
    <div class="page">
      <PageHeader title="Timeline">
        <Filters tools={tools.map(({ name }) => name)} />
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
            <Card title="Calls" aside={ids.length > 0 ? <Selection ids={ids} /> : "Tick calls to review them together"}>
              <Loaded query={calls}>
                {({ rows, more }) => (
                  <>
                    {rows.length > 0 ? (
                      <CallList rows={rows} lead={tick} />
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

function Selection({ ids }: { ids: string[] }) {
  return (
    <>
      <button type="button" onClick={() => adjust({ ticked: undefined })}>
        Clear ticks
      </button>
      <a class="button primary" href={reviewHref({ calls: ids })}>
        Review {counted(ids.length, "call")}
      </a>
    </>
  );
}

function Tools({ rows }: { rows: Output<"statistics"> }) {
  return (
    <Table kind="linked tight" columns={["Tool", ">Calls", ">Failed", ">p50", ">p95"]}>
      {rows
        .toSorted((a, b) => b.totalCalls - a.totalCalls)
        .map(({ name, totalCalls, failed, exited, avgDurationMs, p50Ms, p95Ms }) => (
          <tr key={name} title={`Mean ${duration(avgDurationMs)}`}>
            <td class="fill">
              <a class="row-link" href={hrefWith({ tool: name, cursor: undefined })}>
                {plain(name)}
              </a>
            </td>
            <td class="right">{number(totalCalls)}</td>
            <td class={failed + exited > 0 ? "right failure" : "right muted"}>{number(failed + exited)}</td>
            <td class="right muted">{duration(p50Ms)}</td>
            <td class="right muted">{duration(p95Ms)}</td>
          </tr>
        ))}
    </Table>
  );
}

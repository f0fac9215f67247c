import { counted, duration, number, time } from "../../format.js";
import { Loaded } from "../../parts/states.js";
import type { Output } from "../../request.js";
import { hrefWith } from "../../route.js";
import { useSession } from "../../session.js";
import { useQuery } from "../../use-query.js";
import type { Filter } from "./filters.js";

export function Chart({ filter }: { filter: Filter }) {
  const query = useQuery("chart", filter, useSession().activity);
  return (
    <section class="card chart" aria-label="Calls over time">
      <Loaded query={query}>{(data) => <Bars {...data} />}</Loaded>
    </section>
  );
}

function Bars({ bars, bucketMs }: Output<"chart">) {
  const sum = (field: "calls" | "failed" | "pending") => bars.reduce((total, bar) => total + bar[field], 0);
  const peak = Math.max(...bars.map(({ calls }) => calls), 0);
  const label = (at: number) => time(at, { fraction: bucketMs < 1000 });
  const ticks = new Set([bars[0], bars[bars.length >> 1], bars.at(-1)].flatMap((bar) => bar?.start ?? []));
  const totals = { Calls: sum("calls"), Failed: sum("failed"), Running: sum("pending") };
  return (
    <>
      <dl class="totals">
        {Object.entries(totals).map(([name, total]) => (
          <div key={name} class={name.toLowerCase()}>
            <dt>{name}</dt>
            <dd>{number(total)}</dd>
          </div>
        ))}
      </dl>
      <figure>
        <figcaption>
          {peak > 0 ? `Peak: ${counted(peak, "call")} in ${duration(bucketMs)}` : "No calls in this time"}
        </figcaption>
        <div class="bars">
          {bars.map(({ start, calls, failed }) => {
            const about = `${label(start)}: ${counted(calls, "call")}, ${number(failed)} failed`;
            const span = { since: start, until: start + bucketMs - 1, last: undefined, cursor: undefined };
            const height = (count: number) => ({ height: `${(count / peak) * 100}%` });
            if (calls === 0) return <span key={start} />;
            // Sixty tab stops would bury the list, and the time filter does the same by keyboard.
            return (
              <a key={start} href={hrefWith(span)} title={about} aria-label={about} tabIndex={-1}>
                {calls > failed && <span style={height(calls - failed)} />}
                {failed > 0 && <span class="failed" style={height(failed)} />}
              </a>
            );
          })}
        </div>
        <div class="axis">
          {[...ticks].map((at) => (
            <span key={at}>{label(at)}</span>
          ))}
        </div>
      </figure>
    </>
  );
}

import { bytes, counted, number } from "../format.js";
import { Card } from "../parts/bits.js";
import { Loaded } from "../parts/states.js";
import type { Output } from "../request.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";

type Usage = Output<"usage">;

export function Room() {
  return (
    <Card title="Room used">
      <Loaded query={useQuery("usage", {}, useSession().activity)}>
        {(usage) => (
          <>
            <Totals {...usage} />
            <Limits {...usage} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Totals({ files, liveBytes, historyBytes, callBytes, storedBytes, ownBytes }: Usage) {
  const totals = [
    ["Files", liveBytes, `In ${counted(files, "file")}, before compression`],
    ["History", historyBytes, "Earlier versions, and those of related forks"],
    ["Calls", callBytes, "The records of calls and runs"],
    ["This workspace", ownBytes.total, "All that it stores itself, as a quota counts it"],
    ["File content", storedBytes, "Compressed, and shared with related forks"],
  ] as const;
  return (
    <dl class="totals room">
      {totals.map(([name, size, about]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{bytes(size)}</dd>
          <dd class="muted about">{about}</dd>
        </div>
      ))}
    </dl>
  );
}

function Limits({ quota, files, liveBytes, ownBytes }: Usage) {
  const limits = [
    ["maxStoredBytes", ownBytes.total, bytes],
    ["maxBytes", liveBytes, bytes],
    ["maxFiles", files, number],
  ] as const;
  return (
    <>
      {limits.map(([name, used, format]) => {
        const max = quota?.[name];
        return (
          max !== undefined && (
            <label key={name} class="row limit">
              <span class="mono">quota.{name}</span>
              <meter value={used} max={max} high={max * 0.9} optimum={0} />
              <span class={used >= max ? "failure" : "muted"}>
                {format(used)} of {format(max)}
              </span>
            </label>
          )
        );
      })}
    </>
  );
}

import { go } from "../navigation.js";
import { hrefWith, type Params, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { STATUS_NAMES } from "./bits.js";
import { ParamInput } from "./param-input.js";

const STATUSES = ["success", "error", "pending"] as const;

export const setFilter = (changes: Params) => go(hrefWith({ ...changes, cursor: undefined }));

export function useStatus() {
  const { status } = useParams();
  return STATUSES.find((each) => each === status);
}

export function AgentFilter() {
  const { data: agents = [] } = useQuery("agents", {}, useSession().activity);
  return (
    <>
      <ParamInput
        type="search"
        list="agents"
        size={14}
        aria-label="Agent"
        placeholder="All agents"
        param={useParams().agent}
        onChange={(event) => setFilter({ agent: event.currentTarget.value })}
      />
      <datalist id="agents">
        {agents.map((agent) => (
          <option key={agent} value={agent} />
        ))}
      </datalist>
    </>
  );
}

export function StatusFilter() {
  return (
    <select
      aria-label="Status"
      value={useStatus() ?? ""}
      onChange={(event) => setFilter({ status: event.currentTarget.value })}
    >
      <option value="">Any status</option>
      {STATUSES.map((status) => (
        <option key={status} value={status}>
          {STATUS_NAMES[status]}
        </option>
      ))}
    </select>
  );
}

import type { Target } from "../../api/spans.js";
import type { Undone } from "../../api/undone.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { reviewHref } from "../work.js";

/** Whether each stands undone. An answer for an earlier list still holds for the rows that both have. */
export function useUndone(targets: Target[]) {
  const { data = [] } = useQuery("undone", { targets }, useSession().revision);
  return (target: Target) => data.find((each) => JSON.stringify(each.target) === JSON.stringify(target));
}

const undoHref = ({ callId, revision }: Undone["by"][number]) => reviewHref(callId ? { call: callId } : { revision });

/** For a row of a list. It leads to the latest undo. */
export function UndoneBadge({ status }: { status: Undone | undefined }) {
  const last = status?.by.at(-1);
  if (!status || status.undone === "no") return null;
  return (
    <a class="badge undone" href={last && undoHref(last)}>
      {status.undone === "wholly" ? "Undone" : "Partly undone"}
    </a>
  );
}

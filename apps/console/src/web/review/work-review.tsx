import type { ChangePage } from "../../api/changes.js";
import type { Target } from "../../api/spans.js";
import { Empty, Loaded } from "../parts/states.js";
import type { Output } from "../request.js";
import { numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { undoParam } from "../work.js";
import { Standing } from "./notes.js";
import { Review } from "./review.js";

/** What a run, some calls or a revision wrote, with Undo. */
export function WorkReview({ target, isRunning }: { target: Target; isRunning?: boolean }) {
  const { revision, activity } = useSession();
  const offset = numberOf(useParams().offset);
  // Finished work can still grow here, as when a merge brings it.
  const changes = useQuery("changes", { span: target, offset }, revision);
  const { data: standing } = useQuery("standing", { target }, isRunning ? activity : revision);
  return (
    <>
      {standing && <Standing {...{ target, standing }} />}
      <Loaded query={changes}>
        {(page) =>
          page.total > 0 ? (
            <Changes {...{ target, page }} undone={standing?.undone} />
          ) : (
            standing && (
              <div class="card">
                <Empty title={nothingIn(standing, isRunning)} />
              </div>
            )
          )
        }
      </Loaded>
    </>
  );
}

function nothingIn({ skipped }: Output<"standing">, isRunning = false): string {
  if (skipped.length > 0) return "Nothing changed in this workspace";
  return isRunning ? "Nothing written so far" : "No file and no key changed";
}

function Changes(props: { target: Target; page: ChangePage; undone?: Output<"standing">["undone"] }) {
  const { target, page, undone } = props;
  const { stamp, offset } = page;
  const partly = useQuery("undoneChanges", { span: target, stamp, offset }, useSession().revision);
  const offer = { verb: "Undo", icon: "undo", params: { undo: undoParam(target) } } as const;
  return (
    <Review
      {...{ page, span: target }}
      offer={undone === "wholly" ? undefined : offer}
      undone={undone === "wholly" ? page.rows : undone === "partly" ? partly.data : []}
    />
  );
}

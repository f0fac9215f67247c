import { useState } from "preact/hooks";
import { counted, plain } from "../format.js";
import { Loaded } from "../parts/states.js";
import type { Output } from "../request.js";
import { numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { usePulse, useQuery } from "../use-query.js";
import { NothingToMerge, Skipped } from "./notes.js";
import { Review } from "./review.js";

const LISTED_CONFLICTS = 50;

/** What a merge of another workspace would apply to this one. */
export function ForkReview({ from }: { from: string }) {
  const { revision, changesMade } = useSession();
  const { pulse, error } = usePulse(from);
  const offset = numberOf(useParams().offset);
  const input = { action: { kind: "merge", from }, listed: LISTED_CONFLICTS, offset } as const;
  // An answer from before the page's own last change is no basis for a warning, so it is not shared.
  const query = useQuery("preview", input, [revision, pulse?.revision, pulse?.epoch, error?.code].join(), changesMade);
  return (
    <Loaded query={query}>
      {(preview) => <Mergeable key={changesMade} {...{ from, preview }} isFresh={!query.stale} />}
    </Loaded>
  );
}

function Mergeable({ from, preview, isFresh }: { from: string; preview: Output<"preview">; isFresh: boolean }) {
  const { changes, conflicts, unlisted, skipped, basis, proposal } = preview;
  const [seen, setSeen] = useState<string>();
  if (seen === undefined && isFresh) setSeen(basis);
  const hasWork = changes.total + conflicts.length > 0;
  return (
    <>
      {hasWork && seen !== undefined && seen !== basis && (
        <p class="banner warning row" role="alert">
          What {plain(from)} would bring has changed since you opened this review. The page shows it as it is now.
          <button type="button" onClick={() => setSeen(basis)}>
            I have seen it
          </button>
        </p>
      )}
      <Skipped title="Left as it is" paths={skipped} />
      {unlisted > 0 && <p class="banner warning">The merge will show {counted(unlisted, "more conflict")}.</p>}
      {hasWork ? (
        <Review
          {...{ conflicts, page: changes, span: proposal }}
          offer={{ verb: "Merge", icon: "fork", params: { merge: from, seen } }}
          source={{ workspace: from }}
        />
      ) : (
        <div class="card">
          <div class="empty">
            <strong>Nothing to merge</strong>
            <NothingToMerge from={from} />
          </div>
        </div>
      )}
    </>
  );
}

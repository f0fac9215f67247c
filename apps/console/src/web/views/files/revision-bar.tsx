import { number } from "../../format.js";
import { adjust } from "../../navigation.js";
import { Author, Time } from "../../parts/bits.js";
import { Icon } from "../../parts/icon.js";
import { numberOf } from "../../route.js";
import { useSession } from "../../session.js";
import { useQuery } from "../../use-query.js";
import { usePlace } from "./place.js";

export function RevisionBar() {
  const { revision: head } = useSession();
  const { at, stamp } = usePlace();
  const { data, stale } = useQuery("moment", { at }, stamp);
  const shown = at === undefined ? head : (numberOf(at) ?? data?.revision ?? head);
  const moveTo = (revision: number) => adjust({ at: revision >= head ? undefined : revision });
  const made = stale ? undefined : data?.made;
  return (
    <section class={at === undefined ? "card revision-bar" : "card revision-bar past"} aria-label="Revisions">
      <button
        type="button"
        class="quiet"
        aria-label="Previous revision"
        disabled={shown <= 0}
        onClick={() => moveTo(shown - 1)}
      >
        <Icon name="left" />
      </button>
      <input
        type="range"
        aria-label="Revision"
        min={0}
        max={head}
        value={shown}
        onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
      />
      <button
        type="button"
        class="quiet"
        aria-label="Next revision"
        disabled={shown >= head}
        onClick={() => moveTo(shown + 1)}
      >
        <Icon name="right" />
      </button>
      <p>
        <strong>
          Revision {number(shown)} of {number(head)}
        </strong>
        {made && (
          <>
            <span>
              <Author {...made} />
            </span>
            <span class="muted">
              <Time at={made.at} />
            </span>
          </>
        )}
      </p>
      <button type="button" disabled={at === undefined} onClick={() => moveTo(head)}>
        Latest
      </button>
    </section>
  );
}

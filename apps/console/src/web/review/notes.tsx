// What a list of changes does not tell: how it is tied to undos and merges, and what lies out of its reach.
import type { ComponentChildren } from "preact";
import type { Target } from "../../api/spans.js";
import { number, plain } from "../format.js";
import { Author, Time } from "../parts/bits.js";
import type { Output } from "../request.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { nounOf, reviewHref } from "../work.js";

const SKIPPED_SHOWN = 20;

export function Standing({ target, standing }: { target: Target; standing: Output<"standing"> }) {
  const { undone, by, takesBack, skipped, workspaces } = standing;
  return (
    <>
      {undone !== "no" && (
        <p class="banner">
          <strong>{undone === "wholly" ? "Undone" : "Partly undone"}</strong>
          {by.map((each) => (
            <span key={each.revision}>
              {" · "}
              <a href={reviewHref({ revision: each.revision })}>revision {number(each.revision)}</a>,{" "}
              <Author {...each} />, <Time at={each.at} />
            </span>
          ))}
        </p>
      )}
      {takesBack.length > 0 && (
        <p class="banner">
          This takes back{" "}
          {takesBack.map((each, i) => [
            i > 0 && ", ",
            <a key={reviewHref(each)} href={reviewHref(each)}>
              {nounOf(each)}
            </a>,
          ])}
          .
        </p>
      )}
      <Skipped title="Also changed, but cannot be shown or undone here" paths={skipped}>
        {workspaces.map((workspace) => (
          <a key={workspace} href={reviewHref(target, { workspace })}>
            Review it in {plain(workspace)}
          </a>
        ))}
        {skipped.some(({ reason }) => reason.includes("another store")) && (
          <span class="muted">For a store in another database, start a console on that, and open the same id.</span>
        )}
      </Skipped>
    </>
  );
}

export function Skipped(props: { title: string; paths: Output<"preview">["skipped"]; children?: ComponentChildren }) {
  const { title, paths, children } = props;
  if (paths.length === 0) return null;
  return (
    <section class="banner warning skipped" aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {paths.slice(0, SKIPPED_SHOWN).map(({ path, reason }) => (
          <li key={path + reason}>
            <span class="mono">{plain(path)}</span>: {plain(reason)}
          </li>
        ))}
        {paths.length > SKIPPED_SHOWN && <li>And {number(paths.length - SKIPPED_SHOWN)} more</li>}
      </ul>
      {children}
    </section>
  );
}

/** A merge brings each change once, even if that merge was undone since, which is easy to take for a fault. */
export function NothingToMerge({ from }: { from: string }) {
  const { data: merges } = useQuery("merges", { from }, useSession().revision);
  if (!merges) return null;
  const [undone, last] = [merges.findLast((each) => each.by.length > 0), merges.at(-1)];
  const undo = undone?.by.at(-1);
  const link = ({ revision }: { revision: number }) => (
    <a href={reviewHref({ revision })}>revision {number(revision)}</a>
  );
  if (undone && undo) {
    return (
      <p>
        The changes of {plain(from)} were merged in {link(undone)}, and that was undone. A merge brings each change only
        once. To get them back, <a href={reviewHref({ revision: undo.revision })}>undo the undo</a>.
      </p>
    );
  }
  if (last)
    return (
      <p>
        The changes of {plain(from)} are merged already, most recently in {link(last)}.
      </p>
    );
  return <p>{plain(from)} has changed nothing that is not here already.</p>;
}

import { number, plain } from "../format.js";
import type { Output } from "../request.js";
import { UndoneBadge, useUndone } from "../review/undone.js";
import { href, numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { reviewHref } from "../work.js";
import { Author, CursorPager, Table, Time } from "./bits.js";
import { Empty, Loaded } from "./states.js";

function summarize({ paths, keys, undo, restore, merge }: Output<"revisions">["rows"][number]): string {
  const [first = "", ...others] = [...paths, ...keys.map(({ key }) => `key ${key}`)];
  const what = others.length > 0 ? `${first} and more` : first;
  if (merge !== undefined) return `Merge of ${merge}: ${what}`;
  if (restore !== undefined) return `Restore to ${restore}: ${what}`;
  return undo === undefined ? what : `Undo: ${what}`;
}

/** The revisions that changed a path; with `/`, all of them. Browse opens the name that it then had, or last had. */
export function Revisions({ path }: { path: string }) {
  const before = numberOf(useParams().before);
  const query = useQuery("revisions", { path: path === "/" ? undefined : path, before }, useSession().revision);
  const undoneOf = useUndone((query.data?.rows ?? []).map(({ revision }) => ({ revision })));
  return (
    <Loaded query={query}>
      {({ rows, more }) => (
        <>
          {rows.length === 0 ? (
            <Empty title="No revisions">Each write makes one.</Empty>
          ) : (
            <Table kind="stacked" columns={["Revision", "Time", "By", "Wrote", ">Open"]}>
              {rows.map((row) => (
                <tr key={row.revision}>
                  <td data-label="Revision">{number(row.revision)}</td>
                  <td class="muted">
                    <Time at={row.at} />
                  </td>
                  <td>
                    <Author {...row} />
                  </td>
                  <td class="fill">
                    <UndoneBadge status={undoneOf({ revision: row.revision })} />{" "}
                    <span class="mono muted">{plain(summarize(row))}</span>
                  </td>
                  <td class="links">
                    <a href={reviewHref({ revision: row.revision })}>Changes</a>
                    <a href={href("files", { path: row.path ?? path, at: row.revision - (row.isGone ? 1 : 0) })}>
                      Browse
                    </a>
                  </td>
                </tr>
              ))}
            </Table>
          )}
          <CursorPager
            param="before"
            current={before}
            next={more ? rows.at(-1)?.revision : undefined}
            labels={["Newest", "Older"]}
          />
        </>
      )}
    </Loaded>
  );
}

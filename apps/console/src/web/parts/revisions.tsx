import { number, plain } from "../format.js";
import type { Output } from "../request.js";
import { href, numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { Author, CursorPager, Table, Time } from "./bits.js";
import { Empty, Loaded } from "./states.js";

function summarize({ paths, keys, undo, restore, merge }: Output<"revisions">["rows"][number]): string {
  const [first = "", ...others] = [...paths, ...keys.map(({ key }) => `key ${key}`)];
  const what = others.length > 0 ? `${first} and more` : first;
  if (merge !== undefined) return `Merge of ${merge}: ${what}`;
  if (restore !== undefined) return `Restore to ${restore}: ${what}`;
  return undo === undefined ? what : `Undo: ${what}`;
}

/** The revisions that changed a path; with `/`, all of them. */
export function Revisions({ path }: { path: string }) {
  const before = numberOf(useParams().before);
  const query = useQuery("revisions", { path: path === "/" ? undefined : path, before }, useSession().revision);
  return (
    <Loaded query={query}>
      {({ rows, more }) => (
        <>
          {rows.length === 0 ? (
            <Empty title="No revisions">Each write makes one.</Empty>
          ) : (
            <Table columns={["Revision", "Time", "By", "Wrote", ">Open"]}>
              {rows.map((row) => (
                <tr key={row.revision}>
                  <td>{number(row.revision)}</td>
                  <td class="muted">
                    <Time at={row.at} />
                  </td>
                  <td>
                    <Author {...row} />
                  </td>
                  <td class="fill mono muted">{plain(summarize(row))}</td>
                  <td class="links">
                    <a href={href("compare", { from: row.revision - 1, to: row.revision })}>Changes</a>
                    <a href={href("files", { path, at: row.revision })}>Browse</a>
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

import type { Range } from "../../../api/text.js";
import { counted, plain } from "../../format.js";
import { Marked } from "../../parts/marked.js";
import { Empty, Loaded } from "../../parts/states.js";
import { hrefWith } from "../../route.js";
import { useQuery } from "../../use-query.js";
import { usePlace } from "./place.js";

export const SEARCH_BY = { text: "Text", ranked: "Best match", regex: "Regex", name: "Name" };
export type SearchBy = keyof typeof SEARCH_BY;

export function SearchResults({ query, by }: { query: string; by: SearchBy }) {
  const { at, stamp, linkTo } = usePlace();
  const found = useQuery("search", { query, by, at }, stamp);
  return (
    <section class="pane" aria-label="Search results">
      <header>
        <h2>Results for “{plain(query)}”</h2>
        {found.data && <span class="muted">{counted(found.data.rows.length, "result")}</span>}
      </header>
      <div class="pane-body">
        <Loaded query={found}>
          {({ rows, more, warnings }) => (
            <>
              {warnings.length > 0 && <p class="note">{plain(warnings.join(" "))}</p>}
              {rows.length === 0 && (
                <Empty title="Nothing found">
                  Text finds the very characters. <a href={hrefWith({ by: "ranked" })}>Best match</a> finds words in any
                  order and form. Name takes part of a path, or a glob.
                </Empty>
              )}
              {rows.map(({ path, line, mark, text }) => (
                <a key={`${line} ${path}`} class="match mono" href={linkTo(path, { line, mark })}>
                  <span>
                    {plain(path)}
                    {line && <span class="muted">:{line}</span>}
                  </span>
                  {text !== undefined && (
                    <samp>
                      <Marked text={text} marks={marksIn(text, query, by)} />
                    </samp>
                  )}
                </a>
              ))}
              {more && <p class="note">There are more. Narrow the search to see them.</p>}
            </>
          )}
        </Loaded>
      </div>
    </section>
  );
}

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A ranked search finds other forms of a word too, so there all that begins much as the word does is marked. */
function marksIn(text: string, query: string, by: SearchBy): Range[] {
  const stems = (query.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
    [...word].slice(0, Math.max(word.length - 3, 4)).join(""),
  );
  const source = by === "ranked" ? stems.map((stem) => `${stem}[a-z]*`).join("|") : by === "text" && literal(query);
  if (!source) return [];
  return [...text.matchAll(new RegExp(source, "giu"))].map(({ index, 0: found }) => [index, index + found.length]);
}

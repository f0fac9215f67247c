import type { ChangeSide } from "../../api/content.js";
import { languageOf } from "../parts/highlight.js";
import { Loaded } from "../parts/states.js";
import { useQuery } from "../use-query.js";
import { Csv } from "./csv.js";
import { Markdown } from "./markdown.js";

const LAYOUTS = new Map([
  ["md", Markdown],
  ["markdown", Markdown],
  ["csv", Csv],
  ["tsv", Csv],
]);

export const canRender = (path: string) => LAYOUTS.has(languageOf(path));

/** A file at a revision, or on one side of a change. */
export function Rendered({ stamp, ...place }: { path: string; at?: string; of?: ChangeSide; stamp?: unknown }) {
  const Layout = LAYOUTS.get(languageOf(place.path)) ?? Markdown;
  return (
    <Loaded query={useQuery("document", place, stamp)}>
      {({ text, cut }) => (
        <>
          <Layout text={text} />
          {cut && <p class="note">Only the first 1 MiB is rendered.</p>}
        </>
      )}
    </Loaded>
  );
}

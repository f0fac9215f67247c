import { plain, refName, sentence } from "../../format.js";
import { go } from "../../navigation.js";
import { PageHeader, submitted } from "../../parts/bits.js";
import { ParamInput } from "../../parts/param-input.js";
import { Empty } from "../../parts/states.js";
import { href, useParams } from "../../route.js";
import { queryClient, useQuery } from "../../use-query.js";
import { Entry } from "./entry.js";
import { usePlace } from "./place.js";
import { RevisionBar } from "./revision-bar.js";
import { SEARCH_BY, type SearchBy, SearchResults } from "./search.js";
import { Tree } from "./tree.js";

export function FilesView() {
  const { q, by: given = "" } = useParams();
  const { path, at, stamp } = usePlace();
  const { error } = useQuery("moment", { at }, stamp);
  const by = Object.hasOwn(SEARCH_BY, given) ? (given as SearchBy) : "text";
  const search = submitted((fields) => {
    void queryClient.invalidateQueries({ queryKey: ["search"] });
    go(href("files", { path, at, ...(fields.q && fields) }));
  });
  if (at !== undefined && error && ["ENOENT", "EPRUNED", "EINVAL"].includes(error.code)) {
    return (
      <Empty title={`Cannot show ${refName(at)}`}>
        {sentence(plain(error.message))} <a href={href("files", { path })}>Go to the latest</a>
      </Empty>
    );
  }
  return (
    <div class="page files">
      <PageHeader title="Files">
        <form class="row" onSubmit={search}>
          <ParamInput type="search" name="q" size={28} aria-label="Search files" placeholder="Search files" param={q} />
          <select key={by} name="by" aria-label="Search by">
            {Object.entries(SEARCH_BY).map(([value, label]) => (
              <option key={value} value={value} selected={value === by}>
                {label}
              </option>
            ))}
          </select>
          <button type="submit">Search</button>
        </form>
      </PageHeader>
      <RevisionBar />
      <div class="card browser">
        <Tree />
        {q ? <SearchResults query={q} by={by} /> : <Entry key={path} />}
      </div>
    </div>
  );
}

import type { DirEntry } from "agentfs";
import { useEffect, useState } from "preact/hooks";
import { childPath, plain } from "../../format.js";
import { ENTRY_ICONS, Icon } from "../../parts/icon.js";
import { useQuery } from "../../use-query.js";
import { usePlace } from "./place.js";

export function Tree() {
  const { path, linkTo } = usePlace();
  return (
    <nav class="tree" aria-label="File tree">
      <div class="node" aria-current={path === "/"}>
        <a href={linkTo("/")}>
          <Icon name="folder" />
          <span>All files</span>
        </a>
      </div>
      <ul>
        <Page folder="/" />
      </ul>
    </nav>
  );
}

/** Each page starts where the one before it now ends, so a write between them hides nothing. */
function Page({ folder, after }: { folder: string; after?: string }) {
  const { at, stamp } = usePlace();
  const { data } = useQuery("folder", { path: folder, at, after }, stamp);
  const [wantsMore, setWantsMore] = useState(false);
  if (!data) return null;
  return (
    <>
      {data.rows.map((entry) => (
        <Node key={entry.name} entry={entry} path={childPath(folder, entry.name)} />
      ))}
      {data.more && wantsMore && <Page folder={folder} after={data.rows.at(-1)?.name} />}
      {data.more && !wantsMore && (
        <li>
          <button type="button" class="quiet more" onClick={() => setWantsMore(true)}>
            Show more
          </button>
        </li>
      )}
    </>
  );
}

function Node({ entry: { name, type }, path }: { entry: DirEntry; path: string }) {
  const { path: chosen, linkTo } = usePlace();
  const holdsChosen = `${chosen}/`.startsWith(`${path}/`);
  const [open, setOpen] = useState(holdsChosen);
  useEffect(() => setOpen((was) => was || holdsChosen), [chosen]);
  const isFolder = type === "directory";
  return (
    <li>
      <div class="node" aria-current={path === chosen}>
        {isFolder && (
          <button
            type="button"
            aria-label={`Contents of ${plain(name)}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <Icon name="right" />
          </button>
        )}
        <a href={linkTo(path)} title={plain(name)}>
          <Icon name={ENTRY_ICONS[type]} />
          <span>{plain(name)}</span>
        </a>
      </div>
      {isFolder && open && (
        <ul>
          <Page folder={path} />
        </ul>
      )}
    </li>
  );
}

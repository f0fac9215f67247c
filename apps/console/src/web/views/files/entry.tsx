import { Fragment } from "preact";
import { bytes, childPath, plain, refName } from "../../format.js";
import { go } from "../../navigation.js";
import { ActionLink, CursorPager, Table, Time } from "../../parts/bits.js";
import { ENTRY_ICONS, Icon } from "../../parts/icon.js";
import { Picture } from "../../parts/picture.js";
import { Revisions } from "../../parts/revisions.js";
import { Empty, Loaded } from "../../parts/states.js";
import { canRender, Rendered } from "../../rendered/rendered.js";
import { type Output, rawUrl } from "../../request.js";
import { useParams } from "../../route.js";
import { useQuery } from "../../use-query.js";
import { usePlace } from "./place.js";
import { Blame, lineInView, Source } from "./source.js";

type Stats = Output<"entry">;

function tabsOf(path: string, stats: Stats | undefined): string[] {
  const isSvg = stats?.isImage && stats.isText;
  const isDocument = stats?.isText && canRender(path);
  return [
    "content",
    ...(isSvg ? ["source"] : []),
    ...(isDocument ? ["rendered"] : []),
    ...(stats?.isText ? ["blame"] : []),
    "history",
  ];
}

export function Entry() {
  const { path, at, stamp, linkTo } = usePlace();
  const query = useQuery("entry", { path, at }, stamp);
  const { data: stats, error } = query;
  const { tab: wanted, line, mark } = useParams();
  const tabs = tabsOf(path, stats);
  const tab = tabs.find((each) => each === wanted) ?? "content";
  const keepLine = (name: string) => (event: MouseEvent) => {
    const scrolledTo = lineInView();
    if (scrolledTo === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(linkTo(path, { tab: name, line: scrolledTo }));
  };

  let body = <Loaded query={query}>{(found) => <Content stats={found} tab={tab} />}</Loaded>;
  if (tab === "history") body = <Revisions path={path} />;
  else if (error?.code === "ENOENT") {
    body = (
      <Empty title={at === undefined ? "Nothing is at this path" : `Nothing is at this path in ${refName(at)}`}>
        Its <a href={linkTo(path, { tab: "history" })}>history</a> tells whether something ever was.
      </Empty>
    );
  }
  return (
    <section class="pane" aria-label="File">
      <header>
        <Breadcrumbs />
        {stats?.type === "file" && <span class="muted">{bytes(stats.size)}</span>}
        <div class="row">
          <nav class="tabs" aria-label="Show">
            {tabs.map((name) => (
              <a
                key={name}
                href={linkTo(path, { tab: name, line, mark })}
                onClick={keepLine(name)}
                aria-current={name === tab}
              >
                {name}
              </a>
            ))}
          </nav>
          {stats?.type === "file" && (
            <a class="button" href={rawUrl({ path, at })} download aria-label="Download" title="Download">
              <Icon name="download" />
            </a>
          )}
          {at !== undefined && stats && (
            <ActionLink action={{ restore: at, only: path }}>
              <Icon name="undo" />
              Restore
            </ActionLink>
          )}
        </div>
      </header>
      <div class="pane-body">{body}</div>
    </section>
  );
}

function Breadcrumbs() {
  const { path, linkTo } = usePlace();
  const names = path.split("/").filter(Boolean);
  return (
    <h2 class="crumbs">
      {names.length === 0 ? "All files" : <a href={linkTo("/")}>All files</a>}
      {names.map((name, i) => {
        const to = `/${names.slice(0, i + 1).join("/")}`;
        return (
          <Fragment key={to}>
            <span class="muted">/</span>
            {i === names.length - 1 ? plain(name) : <a href={linkTo(to)}>{plain(name)}</a>}
          </Fragment>
        );
      })}
    </h2>
  );
}

function Content({ stats, tab }: { stats: Stats; tab: string }) {
  const { path, at } = usePlace();
  const { type, size, target = "", isImage, isText } = stats;
  // Files that were written together have one version, and a rename above can put one in the other's place.
  const version = `${stats.ino}.${stats.version}`;
  if (type === "directory") return <Listing />;
  if (type === "symlink") {
    return (
      <Empty title="A symbolic link">
        It points to <code>{plain(target)}</code>
      </Empty>
    );
  }
  if (size === 0) return <Empty title="This file is empty" />;
  if (tab === "blame") return <Blame version={version} />;
  if (isImage && tab === "content") return <Picture src={rawUrl({ path, at, version })} alt={plain(path)} />;
  if (tab === "rendered") return <Rendered {...{ path, at }} stamp={version} />;
  if (isText) return <Source version={version} />;
  return <Empty title="A binary file">Download it to see its {bytes(size)}.</Empty>;
}

function Listing() {
  const { path, at, stamp, linkTo } = usePlace();
  const { after } = useParams();
  const query = useQuery("folder", { path, at, after }, stamp);
  return (
    <Loaded query={query}>
      {({ rows, more }) => (
        <>
          {rows.length === 0 ? (
            <Empty title={path === "/" ? "No files yet" : "This folder is empty"}>
              Files appear as agents write them. <code>agentfs import</code> brings in a folder of yours.
            </Empty>
          ) : (
            <Table kind="linked listing" columns={["Name", ">Size", ">Modified"]}>
              {rows.map(({ name, type, size, mtimeMs }) => (
                <tr key={name}>
                  <td class="fill">
                    <a class="row-link" href={linkTo(childPath(path, name))}>
                      <Icon name={ENTRY_ICONS[type]} />
                      {plain(name)}
                    </a>
                  </td>
                  <td class="right muted">{type === "file" ? bytes(size) : ""}</td>
                  <td class="right muted">
                    <Time at={mtimeMs} />
                  </td>
                </tr>
              ))}
            </Table>
          )}
          <CursorPager param="after" current={after} next={more ? rows.at(-1)?.name : undefined} />
        </>
      )}
    </Loaded>
  );
}

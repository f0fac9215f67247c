import type { FileChange, KeyChange } from "agentfs";
import { useState } from "preact/hooks";
import type { Span } from "../../api/changes.js";
import { plain } from "../format.js";
import type { Output } from "../request.js";
import { href } from "../route.js";
import { useQuery } from "../use-query.js";
import { OffsetPager } from "./bits.js";
import { Diff } from "./diff.js";
import { Icon } from "./icon.js";
import { Loaded } from "./states.js";

type Change = FileChange | KeyChange;

/** Each diff is a request of its own, so only the first few are open. */
const OPEN_AT_FIRST = 5;
/** Whatever is asked about a span costs in proportion to its changes. Past this many, nothing is asked unbidden. */
export const MANY_CHANGES = 1000;

export const idOf = (change: Change) => JSON.stringify(change);

export function ChangeTitle({ change }: { change: Change }) {
  const isKey = "key" in change;
  return (
    <>
      <Icon name={isKey ? "key" : change.type ? "folder" : "file"} />
      <span class="mono subject">
        {isKey && <span class="muted">{plain(change.namespace)} · </span>}
        {!isKey && change.from && <span class="muted">{plain(change.from)} → </span>}
        {plain(isKey ? change.key : change.path)}
      </span>
      <span class={`badge ${change.change}`}>{change.change}</span>
    </>
  );
}

export function Changes({ page, span, stamp }: { page: Output<"changes">; span: Span; stamp?: unknown }) {
  return (
    <>
      {page.rows.map((change, i) => (
        <OneChange
          key={idOf(change)}
          {...{ change, span, stamp }}
          openAtFirst={i < OPEN_AT_FIRST && page.total <= MANY_CHANGES}
        />
      ))}
      <OffsetPager param="offset" page={page} />
    </>
  );
}

function OneChange(props: { change: Change; span: Span; stamp: unknown; openAtFirst: boolean }) {
  const { change, span, stamp } = props;
  const [open, setOpen] = useState(props.openAtFirst);
  const isKey = "key" in change;
  const hasLines = isKey || (!change.type && (change.change !== "renamed" || change.modified === true));
  const at = "to" in span ? span.to : undefined;
  const target = isKey
    ? href("keys", { namespace: change.namespace, key: change.key })
    : href("files", { path: change.path, at });
  return (
    <div class="change">
      <div class="change-title">
        <button type="button" aria-expanded={hasLines && open} disabled={!hasLines} onClick={() => setOpen(!open)}>
          <Icon name="right" />
          <ChangeTitle change={change} />
        </button>
        {change.change !== "removed" && (
          <a href={target}>{isKey ? "Open key" : change.type ? "Open folder" : "Open file"}</a>
        )}
      </div>
      {hasLines && open && <ChangedLines {...{ change, span, stamp }} />}
    </div>
  );
}

function ChangedLines({ change, span, stamp }: { change: Change; span: Span; stamp: unknown }) {
  const query = useQuery("key" in change ? "keyDiff" : "fileDiff", { ...change, span }, stamp);
  return <Loaded query={query}>{(diff) => <Diff diff={diff} />}</Loaded>;
}

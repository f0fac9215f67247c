import type { FileChange, KeyChange } from "agentfs";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { FileDiff } from "../../api/changes.js";
import type { Pinned } from "../../api/spans.js";
import { bytes, number, plain } from "../format.js";
import { Icon } from "../parts/icon.js";
import { Picture } from "../parts/picture.js";
import { Loaded } from "../parts/states.js";
import { canRender, Rendered } from "../rendered/rendered.js";
import { rawUrl } from "../request.js";
import { useQuery } from "../use-query.js";
import { Diff } from "./diff.js";

export type AnyChange = FileChange | KeyChange;

export const idOf = (change: AnyChange) =>
  "key" in change ? JSON.stringify([change.namespace, change.key]) : change.path;

/** One path can be in a list twice: as removed, and as added. */
export const rowIdOf = (change: AnyChange) => idOf(change) + change.change;

export function ChangeName({ change }: { change: AnyChange }) {
  const isKey = "key" in change;
  return (
    <>
      <Icon name={isKey ? "key" : change.type ? "folder" : "file"} />
      <span class="mono subject">
        {isKey && <span class="muted">{plain(change.namespace)} · </span>}
        {!isKey && change.from && <span class="muted">{plain(change.from)} → </span>}
        {plain(isKey ? change.key : change.path)}
      </span>
    </>
  );
}

export interface FoldProps {
  readonly title: ComponentChildren;
  readonly aside?: ComponentChildren;
  readonly isOpenAtFirst?: boolean;
  /** With one, it is as the user left it when they come back. */
  readonly id?: string;
  readonly children?: ComponentChildren;
}

const toggledFolds = new Map<string | undefined, boolean>();

/** Its content is not made, and so asks for nothing, until it is opened. */
export function Fold({ title, aside, isOpenAtFirst = false, id, children }: FoldProps) {
  const [isOpen, setOpen] = useState(toggledFolds.get(id) ?? isOpenAtFirst);
  const toggle = () => {
    if (id) toggledFolds.set(id, !isOpen);
    setOpen(!isOpen);
  };
  return (
    <div class="change">
      <div class="change-title">
        <button type="button" aria-expanded={Boolean(children) && isOpen} disabled={!children} onClick={toggle}>
          <Icon name="right" />
          {title}
        </button>
        {aside}
      </div>
      {isOpen && children}
    </div>
  );
}

interface Props extends Pick<FoldProps, "aside" | "isOpenAtFirst" | "id"> {
  readonly change: AnyChange;
  readonly pinned: Pinned;
  readonly isSplit?: boolean;
  readonly isUndone?: boolean;
}

export function Change({ change, pinned, isSplit, isUndone, aside, ...fold }: Props) {
  const [isRendered, setRendered] = useState(false);
  const hasContent = "key" in change || (!change.type && (change.change !== "renamed" || change.modified === true));
  const document = hasContent && !("key" in change) && canRender(change.path) ? change : undefined;
  const title = (
    <>
      <ChangeName change={change} />
      <span class={`badge ${change.change}`}>{change.change}</span>
      {isUndone && <span class="badge undone">undone</span>}
    </>
  );
  const toggle = document && (
    <button type="button" class="quiet rendering" aria-pressed={isRendered} onClick={() => setRendered(!isRendered)}>
      Rendered
    </button>
  );
  return (
    <Fold title={title} aside={[toggle, aside]} {...fold}>
      {hasContent &&
        (document && isRendered ? (
          <Rendered path={document.path} of={{ ...pinned, side: change.change === "removed" ? "before" : "after" }} />
        ) : (
          <Content {...{ change, pinned, isSplit }} />
        ))}
    </Fold>
  );
}

function Content({ change, pinned, isSplit }: Props) {
  const [full, setFull] = useState(false);
  const query = useQuery("key" in change ? "keyDiff" : "fileDiff", { ...change, ...pinned, full });
  const hasBothSides = change.change !== "added" && change.change !== "removed";
  const unchanged = "key" in change ? "Only its expiry changed." : "No lines changed.";
  return (
    <Loaded query={query}>
      {(diff) => (
        <>
          {diff.image && !("key" in change) && <Pictures {...{ change, pinned }} sizes={diff.image} />}
          <Diff diff={diff} isSplit={isSplit && hasBothSides} onShowAll={() => setFull(true)} />
          {diff.hunks.length + diff.notes.length === 0 && !diff.image && (
            <p class="note">{hasBothSides ? unchanged : "It is empty."}</p>
          )}
          {diff.isCut && (
            <p class="note">
              In all, {number(diff.added ?? 0)} lines came and {number(diff.removed ?? 0)} went.
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}

function Pictures(props: { change: FileChange; pinned: Pinned; sizes: NonNullable<FileDiff["image"]> }) {
  const { change, pinned, sizes } = props;
  const paths = { before: change.from ?? change.path, after: change.path };
  return (
    <div class="pictures">
      {(["before", "after"] as const).map((side) => {
        const size = sizes[side];
        const src = rawUrl({ path: paths[side], of: JSON.stringify({ ...pinned, side }) });
        return (
          size !== undefined && (
            <figure key={side} class={side}>
              <figcaption>
                {side} <span class="muted">{bytes(size)}</span>
              </figcaption>
              <Picture src={src} alt={`${plain(paths[side])}, ${side}`} />
            </figure>
          )
        );
      })}
    </div>
  );
}

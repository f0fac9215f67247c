// The files of a change, each with its diff, and ticks that choose among them.

import { useRef, useState } from "preact/hooks";
import type { ChangePage } from "../../api/changes.js";
import { isEverything } from "../../api/choice.js";
import type { Span } from "../../api/spans.js";
import { counted, filesAndKeys, reasonOf } from "../format.js";
import { ActionLink, OffsetPager } from "../parts/bits.js";
import { Icon, type IconName } from "../parts/icon.js";
import type { Output } from "../request.js";
import { href, type Params, useParams } from "../route.js";
import { choiceOf } from "../work.js";
import { type AnyChange, Change, ChangeName, Fold, type FoldProps, idOf, rowIdOf } from "./change.js";
import { Diff } from "./diff.js";
import { FileList, type Item, isTicked } from "./file-list.js";

/** Each diff is a request of its own, so only so many are open at first. */
const OPEN_AT_FIRST = 15;

/** What can be done with the ticked files. */
export interface Offer {
  readonly verb: string;
  readonly icon: IconName;
  readonly params: Params;
}

interface Props {
  readonly page: ChangePage;
  readonly span: Span;
  readonly offer?: Offer;
  readonly conflicts?: Output<"preview">["conflicts"];
  readonly undone?: readonly AnyChange[];
  /** The state in which each file can be opened. Default: this workspace, now. */
  readonly source?: Params;
}

function itemsOf({ page, conflicts = [] }: Props): Item[] {
  const colliding = conflicts.map((conflict): Item => {
    const { path, namespace = "", key = "" } = conflict;
    return { conflict, change: { ...(path === undefined ? { namespace, key } : { path }), change: "modified" } };
  });
  // A file in conflict is also among the changes, if it has lines that do not collide.
  const ids = new Set(colliding.map(({ change }) => idOf(change)));
  const others = page.rows.filter((change) => !ids.has(idOf(change))).map((change) => ({ change }));
  return [...(page.offset === 0 ? colliding : []), ...others];
}

function amountOf(changes: readonly AnyChange[]): string {
  const keys = changes.filter((change) => "key" in change).length;
  return filesAndKeys(changes.length - keys, keys);
}

export function Review(props: Props) {
  const { page, span, offer, undone = [], source } = props;
  const choice = choiceOf(useParams());
  const [isSplit, setSplit] = useState(() => localStorage.getItem("diff") === "split");
  const list = useRef<HTMLDivElement>(null);
  const items = itemsOf(props);
  const isWhole = page.total <= page.size;
  const total = isWhole ? items.length : page.total;
  const ticked = isWhole ? items.map(({ change }) => change).filter((change) => isTicked(choice, change)) : undefined;
  const undoneIds = new Set(undone.map(rowIdOf));
  const hasNone = ticked?.length === 0 || ("only" in choice && choice.only.length === 0);

  const jumpTo = (index: number) => {
    const block = list.current?.children[index];
    const fold = block?.querySelector("button");
    if (fold?.ariaExpanded === "false") fold.click();
    fold?.focus({ preventScroll: true });
    block?.scrollIntoView();
  };
  const layOut = (split: boolean) => {
    localStorage.setItem("diff", split ? "split" : "unified");
    setSplit(split);
  };
  const markOf = ({ change, conflict }: Item) =>
    conflict ? "conflict" : undoneIds.has(rowIdOf(change)) ? "undone" : change.change;

  return (
    <section class="review" aria-label="Changes">
      <header>
        <h2>{counted(total, "change")}</h2>
        <div class="tabs">
          <button type="button" aria-pressed={!isSplit} onClick={() => layOut(false)}>
            Unified
          </button>
          <button type="button" aria-pressed={isSplit} onClick={() => layOut(true)}>
            Side by side
          </button>
        </div>
        {offer && (
          <ActionLink primary action={hasNone ? undefined : offer.params}>
            <Icon name={offer.icon} />
            {offer.verb}
            {!isEverything(choice) && ` ${ticked === undefined ? "what is ticked" : amountOf(ticked)}`}
          </ActionLink>
        )}
      </header>
      {(total > 1 || !isEverything(choice)) && (
        <FileList {...{ items, markOf, jumpTo }} choice={offer && choice} hasNone={hasNone} />
      )}
      <div class="diffs" ref={list}>
        {items.map((item, i) => {
          const { change, conflict } = item;
          const isOpenAtFirst = i < OPEN_AT_FIRST && (change.change !== "removed" || total <= OPEN_AT_FIRST);
          const key = conflict?.id ?? rowIdOf(change);
          const fold = { isOpenAtFirst, id: page.stamp + key, aside: <OpenLink {...{ change, source }} /> };
          return (
            <div key={key} class={offer && !isTicked(choice, change) ? "card left" : "card"}>
              {conflict ? (
                <Colliding {...{ change, conflict, isSplit }} {...fold} />
              ) : (
                <Change
                  {...{ change, isSplit }}
                  {...fold}
                  pinned={{ span, stamp: page.stamp }}
                  isUndone={markOf(item) === "undone"}
                />
              )}
            </div>
          );
        })}
        <OffsetPager param="offset" page={page} />
      </div>
    </section>
  );
}

function OpenLink({ change, source }: { change: AnyChange; source?: Params }) {
  if ("key" in change) {
    return (
      <a href={href("keys", { ...source, at: undefined, namespace: change.namespace, key: change.key })}>Open key</a>
    );
  }
  const to = href("files", { ...source, path: change.path, tab: change.change === "removed" ? "history" : undefined });
  return <a href={to}>{change.change === "removed" ? "History" : change.type ? "Open folder" : "Open file"}</a>;
}

function Colliding(props: Required<Item> & Omit<FoldProps, "title"> & { isSplit: boolean }) {
  const { change, conflict, isSplit, ...fold } = props;
  const title = (
    <>
      <ChangeName change={change} />
      <span class="badge conflict">conflict</span>
    </>
  );
  return (
    <Fold title={title} {...fold}>
      <p class="note">{reasonOf(conflict.reason)} You choose a side as you merge. This is what would come in:</p>
      <Diff diff={conflict.theirs} isSplit={isSplit} />
    </Fold>
  );
}

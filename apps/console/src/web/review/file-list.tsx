import { type Choice, EVERYTHING, isChosen, isEverything, KEYS, NOTHING, toggled } from "../../api/choice.js";
import { plain } from "../format.js";
import { adjust } from "../navigation.js";
import type { Output } from "../request.js";
import { choiceParams } from "../work.js";
import { type AnyChange, rowIdOf } from "./change.js";

export interface Item {
  readonly change: AnyChange;
  readonly conflict?: Output<"preview">["conflicts"][number];
}

const tickOf = (change: AnyChange) => ("key" in change ? KEYS : change.path);

export const isTicked = (choice: Choice, change: AnyChange) => isChosen(choice, tickOf(change));

function namesOf(change: AnyChange): [within: string, name: string] {
  if ("key" in change) return [`Key of ${change.namespace}`, change.key];
  const cut = change.path.lastIndexOf("/");
  return [change.path.slice(0, cut), change.path.slice(cut + 1) || "/"];
}

interface ListProps {
  readonly items: readonly Item[];
  /** Without it there are no ticks. */
  readonly choice?: Choice;
  readonly hasNone: boolean;
  markOf(item: Item): string;
  jumpTo(index: number): void;
}

export function FileList({ items, choice, hasNone, markOf, jumpTo }: ListProps) {
  const choose = (next: Choice) => adjust(choiceParams(next));
  const keys = items.filter(({ change }) => "key" in change).length;
  return (
    <nav class="card file-list" aria-label="Changed files">
      {choice && (
        <label>
          <input
            type="checkbox"
            checked={isEverything(choice)}
            indeterminate={!isEverything(choice) && !hasNone}
            onChange={() => choose(isEverything(choice) ? NOTHING : EVERYTHING)}
          />
          Everything
        </label>
      )}
      <ul>
        {items.map((item, i) => {
          const { change } = item;
          const [within, name] = namesOf(change);
          const mark = markOf(item);
          return (
            <li key={item.conflict?.id ?? rowIdOf(change)}>
              {choice && (
                <input
                  type="checkbox"
                  aria-label={plain("key" in change ? change.key : change.path)}
                  checked={isTicked(choice, change)}
                  onChange={() => choose(toggled(choice, tickOf(change)))}
                />
              )}
              <button type="button" onClick={() => jumpTo(i)}>
                <span class="subject">
                  {plain(name)}
                  {within && <small class="muted">{plain(within)}</small>}
                </span>
                <span class={`badge ${mark}`}>{mark}</span>
              </button>
            </li>
          );
        })}
      </ul>
      {choice && keys > 1 && <p class="note">Keys are ticked all together.</p>}
    </nav>
  );
}

import { useState } from "preact/hooks";
import type { Author as Writer } from "../../api/authors.js";
import type { Side } from "../../api/spans.js";
import { counted, plain, reasonOf } from "../format.js";
import { Author } from "../parts/bits.js";
import { Loaded } from "../parts/states.js";
import type { Output } from "../request.js";
import { Diff } from "../review/diff.js";
import { useQuery } from "../use-query.js";
import type { SideNames } from "./words.js";

export interface Settlement {
  readonly choices: Record<string, Side>;
  readonly listed?: number;
  readonly unlisted?: Side;
}

interface Props {
  readonly preview: Output<"preview">;
  readonly sides: SideNames;
  readonly settlement: Settlement;
  readonly onChange: (next: Settlement) => void;
}

const SIDES = ["ours", "theirs"] as const;
const MORE_CONFLICTS = 20;
const MAX_LISTED = 1000;

export function Conflicts({ preview, sides, settlement, onChange }: Props) {
  const { conflicts, unlisted } = preview;
  const listMore = () => onChange({ ...settlement, listed: conflicts.length + MORE_CONFLICTS });
  return (
    <section aria-label="Conflicts">
      <h3>{counted(conflicts.length + unlisted, "conflict")}</h3>
      <p class="muted">Choose a side for each. In a text file it wins only the lines that collide.</p>
      {conflicts.map((conflict) => (
        <OneConflict
          key={conflict.id}
          {...{ conflict, preview, sides }}
          chosen={settlement.choices[conflict.id]}
          onChoose={(side) => onChange({ ...settlement, choices: { ...settlement.choices, [conflict.id]: side } })}
        />
      ))}
      {unlisted > 0 && (
        <fieldset class="conflict">
          <legend>
            {counted(unlisted, "more conflict")}, not shown{" "}
            {conflicts.length < MAX_LISTED && (
              <button type="button" onClick={listMore}>
                Show more
              </button>
            )}
          </legend>
          <div class="sides">
            {SIDES.map((side) => (
              <div key={side} class="side">
                <label>
                  <input
                    type="radio"
                    name="unlisted"
                    checked={settlement.unlisted === side}
                    onChange={() => onChange({ ...settlement, unlisted: side })}
                  />
                  {sides[side].button}
                </label>
              </div>
            ))}
          </div>
        </fieldset>
      )}
    </section>
  );
}

interface OneProps extends Pick<Props, "preview" | "sides"> {
  readonly conflict: Output<"preview">["conflicts"][number];
  readonly chosen: Side | undefined;
  onChoose(side: Side): void;
}

function OneConflict({ conflict: { id, subject, reason }, preview, sides, chosen, onChoose }: OneProps) {
  // Its id stands for its content, so it need not be read again as other conflicts are settled.
  const current = { span: preview.proposal, stamp: preview.changes.stamp };
  const [input, setInput] = useState({ ...current, full: false });
  const query = useQuery("collision", { ...input, id });
  const showAll = () => setInput({ ...current, full: true });
  return (
    <fieldset class={`conflict ${chosen ?? ""}`}>
      <legend>
        <span class="mono">{plain(subject)}</span> <span class="muted">{reasonOf(reason)}</span>
      </legend>
      <div class="sides">
        {SIDES.map((side) => (
          <div key={side} class="side">
            <label>
              <input type="radio" name={id} checked={chosen === side} onChange={() => onChoose(side)} />
              {sides[side].button}
            </label>
            <Writers {...sides[side]} authors={query.data?.[side].authors ?? []} />
          </div>
        ))}
      </div>
      <Loaded query={query}>
        {({ lines, ...collision }) => (
          <div class="collision">
            {SIDES.some((side) => collision[side].change.notes.length + collision[side].change.hunks.length > 0) && (
              <div class="sides">
                {SIDES.map((side) => (
                  <div key={side}>
                    <Diff diff={collision[side].change} onShowAll={showAll} />
                  </div>
                ))}
              </div>
            )}
            {lines && <Diff diff={lines} isSplit onShowAll={showAll} />}
          </div>
        )}
      </Loaded>
    </fieldset>
  );
}

function Writers({ name, workspace, authors }: SideNames[Side] & { authors: readonly Writer[] }) {
  return (
    <p class="muted">
      {name}
      {authors.map((author, i) => (
        <span key={author.callId ?? author.agent}>
          {i === 0 ? ": " : ", "}
          <Author {...author} workspace={workspace} />
        </span>
      ))}
    </p>
  );
}

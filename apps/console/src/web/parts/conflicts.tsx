import type { Side } from "../../api/actions.js";
import { counted, plain, sentence } from "../format.js";
import type { Output } from "../request.js";
import { Diff } from "./diff.js";

export interface Settlement {
  readonly choices: Record<string, Side>;
  readonly unlisted?: Side;
}

interface Props {
  readonly preview: Output<"preview">;
  readonly labels: Record<Side, string>;
  readonly settlement: Settlement;
  readonly onChange: (next: Settlement) => void;
}

const SIDES = ["ours", "theirs"] as const;

export function Conflicts({ preview: { conflicts, unlisted }, labels, settlement, onChange }: Props) {
  const choice = (name: string, side: Side, chosen: Side | undefined, next: Settlement) => (
    <label>
      <input type="radio" name={name} checked={chosen === side} onChange={() => onChange(next)} />
      {labels[side]}
    </label>
  );
  return (
    <section aria-label="Conflicts">
      <h3>{counted(conflicts.length + unlisted, "conflict")}</h3>
      <p class="muted">Choose a side for each. In a text file it wins only the lines that collide.</p>
      {conflicts.map(({ id, subject, reason, ...sides }) => (
        <fieldset key={id} class="conflict">
          <legend>
            <span class="mono">{plain(subject)}</span> <span class="muted">{sentence(plain(reason))}</span>
          </legend>
          {SIDES.map((side) => (
            <div key={side} class="side">
              {choice(id, side, settlement.choices[id], {
                ...settlement,
                choices: { ...settlement.choices, [id]: side },
              })}
              <Diff diff={sides[side]} />
            </div>
          ))}
        </fieldset>
      ))}
      {unlisted > 0 && (
        <fieldset class="conflict">
          <legend>{counted(unlisted, "more conflict")}, not shown</legend>
          {SIDES.map((side) => (
            <div key={side} class="side">
              {choice("unlisted", side, settlement.unlisted, { ...settlement, unlisted: side })}
            </div>
          ))}
        </fieldset>
      )}
    </section>
  );
}

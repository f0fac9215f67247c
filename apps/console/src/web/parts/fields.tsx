import type { ComponentChildren } from "preact";
import { plain } from "../format.js";
import type { Output } from "../request.js";
import { Card } from "./bits.js";
import { Value } from "./value.js";

/** Named values in a row. One that is missing is left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Fields({ title, fields }: { title: string; fields: Output<"call">["params"] }) {
  return (
    <Card title={title}>
      <div class="fields">
        {fields.length === 0 && <p class="note">None.</p>}
        {fields.map(({ name, value }) => (
          <div key={name} class="named-value">
            {name !== undefined && <span class="mono muted">{plain(name)}</span>}
            <Value value={value} />
          </div>
        ))}
      </div>
    </Card>
  );
}

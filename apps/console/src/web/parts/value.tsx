import { useMemo } from "preact/hooks";
import type { ShownValue } from "../../api/text.js";
import { number } from "../format.js";
import { highlight } from "./highlight.js";

export function Value({ value: { text, json, cutFrom } }: { value: ShownValue }) {
  const lines = useMemo(() => highlight(text, json ? "json" : ""), [text, json]);
  return (
    <div>
      <pre class="value">{text === "" ? <span class="muted">Empty text</span> : lines.map((line) => [line, "\n"])}</pre>
      {cutFrom !== undefined && <p class="note">This is the start of {number(cutFrom)} characters.</p>}
    </div>
  );
}

import type { ComponentChild } from "preact";
import type { Range } from "../../api/text.js";
import { plainText } from "../format.js";

/** Text with some stretches of it marked. They are in order, and do not overlap. */
export function Marked({ text, marks = [] }: { text: string; marks?: readonly Range[] }) {
  const parts: ComponentChild[] = [];
  let done = 0;
  for (const [start, end] of marks) {
    parts.push(plainText(text.slice(done, start)), <mark>{plainText(text.slice(start, end))}</mark>);
    done = end;
  }
  return <>{[...parts, plainText(text.slice(done))]}</>;
}

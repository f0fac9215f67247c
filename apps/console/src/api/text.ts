export const MAX_LINE_CHARS = 2000;
/** A line of this length can be taken in at a glance. */
export const SHORT_LINE_CHARS = 240;
const MAX_VALUE_CHARS = 100_000;
const MAX_HEX_BYTES = 4096;
/** What is kept of a long line on each side of a mark. */
const MARGIN_CHARS = 60;

export function clip(text: string, length = MAX_LINE_CHARS): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

export function linesOf(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** A key's value: JSON, or bytes in hexadecimal. */
export function valueText(value: unknown, maxBytes = MAX_HEX_BYTES): string {
  if (!(value instanceof Uint8Array)) return JSON.stringify(value, null, 2) ?? "";
  const hex = Buffer.from(value.subarray(0, maxBytes)).toString("hex");
  const rows = (hex.match(/.{1,32}/g) ?? []).map((row) => row.replace(/..(?!$)/g, "$& "));
  return [`${value.length} bytes`, ...rows, ...(value.length > maxBytes ? ["…"] : [])].join("\n");
}

export interface ShownValue {
  readonly text: string;
  readonly json: boolean;
  /** The whole length, if `text` is only the start. */
  readonly cutFrom?: number;
}

export function shown(text: string, json: boolean): ShownValue {
  return { text: clip(text, MAX_VALUE_CHARS), json, cutFrom: text.length > MAX_VALUE_CHARS ? text.length : undefined };
}

/** From one character up to another. An empty one is where another text has more. */
export type Range = [start: number, end: number];

/** Of a line that is too long, the parts around its marks, or else its start. */
export function excerpt(line: string, ranges: readonly Range[], limit: number): { text: string; marks: Range[] } {
  if (line.length <= limit || ranges.length === 0) {
    return { text: clip(line, limit), marks: ranges.filter(([start, end]) => end > start) };
  }
  const marks: Range[] = [];
  let [text, done] = ["", 0];
  for (const [start, end] of ranges) {
    if (text.length >= limit) break;
    const kept = done === 0 ? "" : line.slice(done, done + MARGIN_CHARS);
    const isFar = start - done > kept.length + MARGIN_CHARS;
    text += isFar ? `${kept}…${line.slice(start - MARGIN_CHARS, start)}` : line.slice(done, start);
    // One long change must leave room for the next.
    const marked = clip(line.slice(start, end), limit >> 1);
    if (marked) marks.push([text.length, text.length + marked.length]);
    text += marked;
    done = end;
  }
  return { text: (text + clip(line.slice(done), MARGIN_CHARS)).toWellFormed(), marks };
}

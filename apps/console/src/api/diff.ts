import { TOO_MANY_CHANGES, unifiedDiff } from "@agentfs/tree";
import { excerpt, type Range, valueText } from "./text.js";
import { changedWords } from "./words.js";

export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  /** Each begins with a space, `+`, `-`, or `\` for a remark. */
  readonly lines: string[];
  /** For each line, the words that changed, counted from after its sign. */
  readonly marks: Range[][];
}

export interface TextDiff {
  readonly hunks: Hunk[];
  /** What the lines do not tell. */
  readonly notes: string[];
  /** Of the whole diff, also where only a part is shown. */
  readonly added?: number;
  readonly removed?: number;
  /** Asking for it in `full` would show more. */
  readonly isCut?: boolean;
}

/** `chars` is for all lines together. */
const USUAL = { lines: 2000, lineChars: 2000, chars: 1_000_000 };
const FULL = { lines: 20_000, lineChars: 1_000_000, chars: 8_000_000 };

export function diffTexts(before: string, after: string, full = false): TextDiff {
  const patch = unifiedDiff(before, after);
  if (patch === undefined) return { hunks: [], notes: [`There are ${TOO_MANY_CHANGES}.`] };
  const limits = full ? FULL : USUAL;
  const room = { ...limits };
  const hunks: Hunk[] = [];
  let [added, removed, hidden, isCut] = [0, 0, 0, false];
  for (const { lines, ...starts } of hunksOf(patch)) {
    for (const line of lines) {
      if (line.startsWith("+")) added++;
      if (line.startsWith("-")) removed++;
    }
    const hunk: Hunk = { ...starts, lines: [], marks: [] };
    const words = room.lines > 0 && room.chars > 0 ? changedWords(lines, limits.lineChars) : [];
    for (const [i, line] of lines.entries()) {
      if (room.lines <= 0 || room.chars <= 0) break;
      const shown = excerpt(line.slice(1), words[i] ?? [], limits.lineChars);
      isCut ||= line.length - 1 > limits.lineChars;
      hunk.lines.push(line.charAt(0) + shown.text);
      hunk.marks.push(shown.marks);
      room.lines--;
      room.chars -= shown.text.length;
    }
    hidden += lines.length - hunk.lines.length;
    if (hunk.lines.length > 0) hunks.push(hunk);
  }
  const notes = hidden > 0 ? [`${hidden.toLocaleString("en-US")} more lines are not shown.`] : [];
  if (isCut) notes.push("Long lines are cut at each “…”.");
  if (before !== after && before.replaceAll("\r\n", "\n") === after.replaceAll("\r\n", "\n")) {
    notes.push("Only line endings changed.");
  }
  return { hunks, notes, added, removed, isCut: !full && (isCut || hidden > 0) };
}

export function diffValues(before: unknown, after: unknown, full = false): TextDiff {
  const text = (value: unknown) => (value === undefined ? "" : `${valueText(value, Number.POSITIVE_INFINITY)}\n`);
  return diffTexts(text(before), text(after), full);
}

/** A line of a file always has a sign before it, so none can pass for a header. */
function hunksOf(patch: string): Omit<Hunk, "marks">[] {
  const hunks: Omit<Hunk, "marks">[] = [];
  for (const line of patch.split("\n").slice(0, -1)) {
    const start = /^@@ -(\d+),\d+ \+(\d+),/.exec(line);
    if (start) hunks.push({ oldStart: Number(start[1]), newStart: Number(start[2]), lines: [] });
    else hunks.at(-1)?.lines.push(line.replace(/\r$/, ""));
  }
  return hunks;
}

// Finds the words that changed. The lines that went and those that came in their place are each read as one text, so a
// sentence that is wrapped anew, or a line that is split, is matched too.
import { hunksBetween } from "@agentfs/tree";
import type { Range } from "./text.js";

/** Scripts that are written without spaces go by the character. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}_]{1,40}|[ \t]+|./gsu;
const MAX_BLOCK_CHARS = 4_000_000;
/** With more of a line changed than this, marks would only be noise on a line that is coloured already. */
const MOSTLY = 0.7;

/** For each line of a hunk, where its changed words lie. A line over `longLine` keeps them all, to be cut around them. */
export function changedWords(lines: readonly string[], longLine: number): Range[][] {
  const marks: Range[][] = lines.map(() => []);
  const signs = lines.map((line) => line.charAt(0)).join("");
  for (const { index, 1: removed = "", 2: remark = "", 3: added = "" } of signs.matchAll(/(-+)(\\?)(\+*)/g)) {
    if (added === "") continue;
    const starts = [index, index + removed.length + remark.length] as const;
    const textsAt = (start: number, { length }: string) =>
      lines.slice(start, start + length).map((line) => line.slice(1));
    const blocks = [textsAt(starts[0], removed), textsAt(starts[1], added)] as const;
    for (const [side, ranges] of differences(blocks[0].join("\n"), blocks[1].join("\n")).entries()) {
      const block = blocks[side] as string[];
      for (const [i, own] of byLine(block, ranges).entries()) {
        const line = block[i] as string;
        const marked = own.reduce((sum, [start, end]) => sum + end - start, 0);
        if (line.length > longLine || marked <= line.length * MOSTLY) marks[(starts[side] as number) + i] = own;
      }
    }
  }
  return marks;
}

/** The stretches of each text that the other lacks. */
function differences(old: string, next: string): [Range[], Range[]] {
  const words =
    old.length + next.length > MAX_BLOCK_CHARS ? undefined : ([old.match(WORD) ?? [], next.match(WORD) ?? []] as const);
  const hunks = words && hunksBetween(...words);
  if (!words || !hunks) return betweenSharedEnds(old, next);
  const [a, b] = words.map(offsetsOf) as [number[], number[]];
  return [
    hunks.map(({ start, end }) => [a[start], a[end]] as Range),
    hunks.map(({ from, to }) => [b[from], b[to]] as Range),
  ];
}

function offsetsOf(words: readonly string[]): number[] {
  const offsets = [0];
  for (const word of words) offsets.push((offsets.at(-1) as number) + word.length);
  return offsets;
}

function betweenSharedEnds(old: string, next: string): [Range[], Range[]] {
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return [[[head, old.length - tail]], [[head, next.length - tail]]];
}

/** Deals ranges of the joined text out to its lines. Two with only a space between them become one. */
function byLine(lines: readonly string[], ranges: readonly Range[]): Range[][] {
  let [offset, first] = [0, 0];
  return lines.map((line) => {
    const own: Range[] = [];
    while ((ranges[first]?.[1] ?? offset) < offset) first++;
    for (let at = first; at < ranges.length; at++) {
      const [from, to] = ranges[at] as Range;
      if (from > offset + line.length) break;
      const [start, end] = [Math.max(from - offset, 0), Math.min(to - offset, line.length)];
      const last = own.at(-1);
      if (last && line.slice(last[1], start).trim() === "") last[1] = end > start ? end : last[1];
      else own.push([start, end]);
    }
    offset += line.length + 1;
    return own;
  });
}

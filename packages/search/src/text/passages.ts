import { hash } from "node:crypto";

/** The bytes `start` up to `end` of a text in UTF-8. A text's passages follow each other without a gap. */
export interface Passage {
  readonly start: number;
  readonly end: number;
  /** The line that it starts on, from 1. */
  readonly line: number;
}

const MAX_BYTES = 2000;
/** How long a passage must be before each kind of break ends it. */
const MIN_BYTES = { heading: 300, paragraph: 1000 };
const [LF, CR, SPACE, HASH] = [0x0a, 0x0d, 0x20, 0x23];

/** Cuts at headings and blank lines where it can, so that an edit leaves most passages as they were. */
export function* passagesOf(text: Buffer): Generator<Passage> {
  for (let start = 0, line = 1; start < text.length; ) {
    const window = text.subarray(start, start + MAX_BYTES + 1);
    const length = lengthOfFirst(window);
    yield { start, end: start + length, line };
    for (let at = window.indexOf(LF); at >= 0 && at < length; at = window.indexOf(LF, at + 1)) line++;
    start += length;
  }
}

function lengthOfFirst(window: Buffer): number {
  let lineStart = 0;
  for (let at = window.indexOf(LF); at >= 0 && at < MAX_BYTES; at = window.indexOf(LF, at + 1)) {
    const isBlank = at === lineStart || (at === lineStart + 1 && window[lineStart] === CR);
    lineStart = at + 1;
    if (isBlank && lineStart >= (window[lineStart] === HASH ? MIN_BYTES.heading : MIN_BYTES.paragraph))
      return lineStart;
  }
  if (window.length <= MAX_BYTES) return window.length;
  return lineStart >= MIN_BYTES.heading ? lineStart : breakInLine(window);
}

/** After a space, else after any ASCII sign or a Chinese full stop or comma, else between two characters. */
function breakInLine(window: Buffer): number {
  const afterSpace = window.lastIndexOf(SPACE, MAX_BYTES - 1) + 1;
  if (afterSpace >= MIN_BYTES.paragraph) return afterSpace;
  const afterSign = Math.max(
    /^.*[^\w\x80-\xff]/s.exec(window.toString("latin1", 0, MAX_BYTES))?.[0].length ?? 0,
    ...["。", "、", "，"].map((sign) => window.lastIndexOf(sign, MAX_BYTES - 3) + 3),
  );
  if (afterSign >= MIN_BYTES.paragraph) return afterSign;
  const beforeCharacter = window.findLastIndex((byte) => byte >> 6 !== 0b10);
  return beforeCharacter >= MIN_BYTES.paragraph ? beforeCharacter : MAX_BYTES;
}

/** Names a passage's text in 52 bits. Blank space at its ends does not count, so adding to a file keeps its last hash. */
export function hashOf(passage: string): number {
  return Number.parseInt(hash("sha256", passage.trim()).slice(0, 13), 16);
}

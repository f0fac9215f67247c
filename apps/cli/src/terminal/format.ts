/** What moves a terminal's cursor, starts an escape sequence, or reorders the text around it. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, "0");
const spell = (character: string) =>
  NAMED[character] ?? (character < "\u0100" ? `\\x${hex(character, 2)}` : `\\u${hex(character, 4)}`);

/** For a name, or anything else that must stay on one line. */
export function escapeName(text: string): string {
  return text.replace(UNSAFE, spell);
}

/** Keeps tabs and line ends. */
export function escapeLines(text: string): string {
  return text.replace(UNSAFE, (character, at: number) =>
    character === "\n" || character === "\t" || text.startsWith("\r\n", at) ? character : spell(character),
  );
}

/** JSON that is safe on a terminal: `JSON.stringify` leaves some control characters bare. */
export function toJson(value: unknown, indent?: number): string {
  const text = JSON.stringify(value, null, indent) ?? "null";
  return text.replace(UNSAFE, (character) => (character === "\n" ? character : `\\u${hex(character, 4)}`));
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** A word as a POSIX shell must be given it. */
export function shellWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function count(amount: number, noun: string): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 4);
  return power === 0 ? `${bytes} B` : `${(bytes / 1024 ** power).toFixed(1)} ${"KMGT"[power - 1]}iB`;
}

export function span(ms: number | null): string {
  if (ms === null) return "-";
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

/** Local time, in a form that is also a ref. */
export function moment(epochMs: number): string {
  const local = new Date(epochMs - new Date(epochMs).getTimezoneOffset() * 60_000);
  return Number.isNaN(local.getTime()) ? String(epochMs) : local.toISOString().slice(0, -5).replace("T", " ");
}

const HIDDEN = /[\p{Cc}\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out the characters by which one name could pass for another, such as those that reverse the text. */
export function plain(name: string): string {
  return name.replace(HIDDEN, (character) => (character === "\n" ? "\\n" : escaped(character)));
}

/** As `plain`, for text in which tabs and line ends are at home. */
export function plainText(text: string): string {
  return text.replace(/\r$/gm, "").replace(HIDDEN, (each) => ("\t\n".includes(each) ? each : escaped(each)));
}

export const number = (value: number) => value.toLocaleString("en-US");

export const counted = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const sentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

const rounded = (value: number) => Number(value.toFixed(value < 10 ? 1 : 0));

export function bytes(size: number): string {
  const power = Math.min(Math.floor(Math.log2(size || 1) / 10), 4);
  return `${rounded(size / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

const TIME_UNITS = [
  [86_400_000, "d"],
  [3_600_000, "h"],
  [60_000, "min"],
  [1000, "s"],
] as const;

export function duration(ms: number | null): string {
  if (ms === null) return "–";
  const [size, unit] = TIME_UNITS.find(([each]) => ms >= each) ?? [1, "ms"];
  return `${rounded(ms / size)} ${unit}`;
}

/** The date is left out for today, and the year for this year. */
export function time(ms: number, { fraction = false } = {}): string {
  const [date, now] = [new Date(ms), new Date()];
  const clock = date.toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit", second: "2-digit" });
  const exact = fraction ? `${clock}.${String(date.getMilliseconds()).padStart(3, "0")}` : clock;
  if (date.toDateString() === now.toDateString()) return exact;
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${date.toLocaleDateString("en-GB", { day: "numeric", month: "short", year })} ${exact}`;
}

export const refName = (ref: string) => (/^\d+$/.test(ref) ? `revision ${ref}` : `snapshot “${plain(ref)}”`);

export const childPath = (folder: string, name: string) => `${folder === "/" ? "" : folder}/${name}`;

export const READ_ONLY = "This console is read-only.";

/** The page names the sides of a conflict, so the library's "ours" and "theirs" would only puzzle. */
export const reasonOf = (reason: string) =>
  sentence(
    plain(reason)
      .replace("our side", "one side")
      .replace(/\btheirs$/, "the other"),
  );

export function filesAndKeys(files: number, keys: number): string {
  return [...(files || !keys ? [counted(files, "file")] : []), ...(keys ? [counted(keys, "key")] : [])].join(" and ");
}

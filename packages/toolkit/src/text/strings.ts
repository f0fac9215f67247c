const SHOWN_CHARS = 300;

/** `index`, or the one before it if that would split a surrogate pair. */
export function boundary(text: string, index: number): number {
  return index > 0 && (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, boundary(text, length))}…`;
}

/** A JSON string in which nothing can pass for markup or a line break, or be invisible. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/[<>`\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, escapeUnits);
}

export function quoteShort(text: string): string {
  return quote(clip(text, SHOWN_CHARS));
}

export function escapeUnits(text: string): string {
  return text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString("en-US")} ${number === 1 ? one : many}`;
}

export function countNewlines(text: string, from = 0, to = text.length): number {
  let found = 0;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) found++;
  return found;
}

/** Notices follow the content after a blank line, each in brackets. */
export function withNotices(content: string, notices: readonly (string | false | undefined)[]): string {
  const lines = notices.filter(Boolean).map((notice) => `[${notice}]`);
  return [content, lines.join("\n")].filter(Boolean).join("\n\n");
}

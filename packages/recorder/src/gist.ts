/** A run's input or output in one line. Of a conversation that is its last message. */
export function gistOf(value: unknown): string {
  return value === null ? "" : (textOf(value) ?? JSON.stringify(value)).trim().replace(/\s+/g, " ");
}

function textOf(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(textOf).findLast((text) => text !== undefined);
  if (typeof value !== "object" || value === null) return undefined;
  const { prompt, messages, content, text } = value as Record<string, unknown>;
  return textOf(prompt ?? messages ?? content ?? text);
}

// The keys of the SQLite files that the agentfs command opens. They are kept here, where every path becomes an adapter,
// so that no way of opening a file can forget them. The library itself never sets any.
import type { HandleOptions } from "@agentfs/core/internal";

export interface CommandKeys {
  keyOf(file: string): string | undefined;
  /** Kept out of every record. */
  readonly hidden: readonly RegExp[];
}

let keys: CommandKeys | undefined;

export function useKeys(given: CommandKeys): void {
  keys = given;
}

export function keyOf(location: string): string | undefined {
  return location === ":memory:" ? undefined : keys?.keyOf(location);
}

export function hidingKeys(options: HandleOptions): HandleOptions {
  const { redact = [] } = options;
  if (!keys?.hidden.length || typeof redact === "function") return options;
  // The keys go first: another pattern might take a part of one, and leave the rest.
  return { ...options, redact: [...keys.hidden, ...redact] };
}

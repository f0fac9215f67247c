import type { Refusal } from "../executor.js";

/** What became of a command's changes. */
export interface SaveReport {
  readonly changed: { readonly path: string; readonly change: "added" | "modified" | "removed" }[];
  /** What was not saved. The path is `/` if nothing was. */
  readonly refused: Refusal[];
  /** What someone else changed while the command ran, where the two changes could not be merged. */
  readonly conflicts: { readonly path: string; readonly reason: string; readonly savedAs?: string }[];
}

export function emptyReport(): SaveReport {
  return { changed: [], refused: [], conflicts: [] };
}

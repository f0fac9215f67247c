import type { WalkEntry } from "@agentfs/tree";

export interface SearchOptions {
  /** The folder or file to search. Default `/`. */
  readonly path?: string;
  /** Searches only the files that match, as in `grep`. */
  readonly glob?: string | readonly string[];
  /** The most files to give, up to 1,000. Default 10. */
  readonly limit?: number;
  readonly signal?: AbortSignal;
}

export interface SearchHit {
  readonly path: string;
  /** The line on which the snippet starts, from 1. */
  readonly line: number;
  /** Up to 300 characters of the file, from its best passage. */
  readonly snippet: string;
  /** Higher is better. Scores of different searches cannot be compared. */
  readonly score: number;
}

/** One hit for each file, best first. */
export interface SearchResults extends Array<SearchHit> {
  /** What the search had to do without, such as a failing embedder. It is not enumerable, so JSON leaves it out. */
  readonly warnings: readonly string[];
}

export interface Embedding {
  /** Gives one vector for each text, in order. */
  readonly embed: (texts: string[]) => Promise<readonly ArrayLike<number>[]> | readonly ArrayLike<number>[];
  /** Names the vectors. Those of one name must come from one model. */
  readonly model: string;
  /** How long one call of `embed` may take. Default one minute. */
  readonly timeoutMs?: number;
}

/** Keeps files out of a search. They are not read or embedded, and count for nothing in the scores. */
export interface Screen {
  /** Screens with the same key hide the same paths. */
  readonly key: string;
  hides(entry: WalkEntry): boolean;
}

/** For the tools, which have deny patterns and trust. */
export interface ScreenedOptions extends SearchOptions {
  readonly screen?: Screen;
}

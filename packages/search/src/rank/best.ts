import { compareNames } from "@agentfs/db";
import { type File, pathOf } from "../placement.js";
import type { Segment } from "../segment/segment.js";

/** A passage of a file. */
export interface Place {
  readonly file: File;
  readonly segment: Segment;
  readonly passage: number;
}

export const hashAt = ({ segment, passage }: Place) => segment.documents.hash[passage] as number;

export interface Match extends Place {
  readonly score: number;
}

/** Equal scores go by path, so that the order depends on nothing but the files. */
function compareMatches(a: Match, b: Match): number {
  if (a.score !== b.score) return b.score - a.score;
  if (a.file.folder === b.file.folder) return compareNames(a.file.name, b.file.name);
  return compareNames(pathOf(a.file), pathOf(b.file));
}

/** Keeps the best few of many matches. */
export class Best {
  /** Best first. */
  readonly matches: Match[] = [];
  /** A lower score than this need not be offered. */
  threshold = 0;
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  offer(match: Match): void {
    const { matches } = this;
    let at = matches.length;
    while (at > 0 && compareMatches(match, matches[at - 1] as Match) < 0) at--;
    if (at === this.#limit) return;
    matches.splice(at, 0, match);
    if (matches.length > this.#limit) matches.pop();
    this.threshold = matches[this.#limit - 1]?.score ?? 0;
  }
}

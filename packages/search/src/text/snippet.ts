import { eachWanted } from "./terms.js";

const MAX_CHARS = 300;
/** How much of a long line is shown before the first word that matches. */
const LEAD_CHARS = 60;

/** The stretch of a passage whose terms weigh most, or else its start. `skipped` counts the lines before it. */
export function snippetOf(passage: string, weights: ReadonlyMap<string, number>): { text: string; skipped: number } {
  const focus = bestPlace(passage, weights) ?? Math.max(passage.search(/\S/), 0);
  const lineStart = passage.lastIndexOf("\n", focus) + 1;
  let from = Math.max(lineStart, focus - LEAD_CHARS);
  if (from > lineStart) from += passage.slice(from, focus).indexOf(" ") + 1;
  let text = passage.slice(from, from + MAX_CHARS);
  if (from + MAX_CHARS < passage.length) {
    const lastBreak = Math.max(text.lastIndexOf(" "), text.lastIndexOf("\n"));
    if (lastBreak > MAX_CHARS - LEAD_CHARS / 2) text = text.slice(0, lastBreak);
  }
  const skipped = passage.slice(0, lineStart).split("\n").length - 1;
  return { text: text.replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "").trim(), skipped };
}

function bestPlace(passage: string, weights: ReadonlyMap<string, number>): number | undefined {
  const matches: { term: string; at: number }[] = [];
  eachWanted(passage, weights, (term, at) => matches.push({ term, at }));
  matches.sort((a, b) => a.at - b.at);
  let best: { at?: number; weight: number } = { weight: 0 };
  for (const [first, { at }] of matches.entries()) {
    const near = new Set<string>();
    for (let next = first; (matches[next]?.at ?? Infinity) < at + MAX_CHARS - 2 * LEAD_CHARS; next++) {
      near.add(matches[next]?.term as string);
    }
    let weight = 0;
    for (const [term, each] of weights) if (near.has(term)) weight += each;
    if (weight > best.weight) best = { at, weight };
  }
  return best.at;
}

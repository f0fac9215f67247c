import { eachTerm } from "./terms.js";

/** Words that shape a question and say nothing of its subject. Among a few notes they would look rare, and so weighty. */
const FILLERS = new Set(
  `a an the and or but if of at by for with about to from in on as is are was were be been do does did have has had
   i me my we our you your he his she her it its they their this that these those what which who when where why how`.split(
    /\s+/,
  ),
);

/** Goes by the word and not by its stem, which "Doe" shares with "does". */
export const isFiller = (word: string) => FILLERS.has(word.toLowerCase());

/** The terms to look up, each once. No character has a meaning of its own. */
export function termsOfQuery(query: string): string[] {
  const terms = new Set<string>();
  // A filler can also be a part of an identifier.
  eachTerm(query, (term) => isFiller(term) || terms.add(term), "query", isFiller);
  if (terms.size === 0) eachTerm(query, (term) => terms.add(term), "query");
  return [...terms];
}

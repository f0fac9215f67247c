import { eachTerm } from "./terms.js";

/** Words that shape a question and say nothing of its subject. Among a few notes they would look rare, and so weighty. */
const FILLERS = new Set<string>();
eachTerm(
  `a an the and or but if of at by for with about to from in on as is are was were be been do does did have has had
   i me my we our you your he his she her it its they their this that these those what which who when where why how`,
  (term) => FILLERS.add(term),
);

export const isFiller = (word: string) => termsOfQuery(word).every((term) => FILLERS.has(term));

/** The terms to look up, each once. No character has a meaning of its own. */
export function termsOfQuery(query: string): string[] {
  const terms = new Set<string>();
  eachTerm(query, (term) => terms.add(term), "query");
  const telling = [...terms].filter((term) => !FILLERS.has(term));
  return telling.length > 0 ? telling : [...terms];
}

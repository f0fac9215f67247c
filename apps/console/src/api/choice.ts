// Which files of a review are ticked. The page and the server both go by this file, so they cannot disagree.

/** Ticks are kept as the few that were set or cleared, since a review can have more files than the page has seen. */
export type Choice = { readonly only: string[] } | { readonly except: string[] };

export const EVERYTHING: Choice = { except: [] };
export const NOTHING: Choice = { only: [] };

/** Stands in a choice for all the keys, which go together. It is no path, since those begin with a slash. */
export const KEYS = "keys";

const holds = (folder: string, path: string) => `${path}/`.startsWith(folder === "/" ? folder : `${folder}/`);

export const isEverything = (choice: Choice) => "except" in choice && choice.except.length === 0;

/** A folder is taken with all that it holds, so it is ticked only if all of that is. */
export function isChosen(choice: Choice, path: string): boolean {
  return "only" in choice
    ? choice.only.some((each) => holds(each, path))
    : !choice.except.some((each) => holds(path, each));
}

export function toggled(choice: Choice, path: string): Choice {
  const was = isChosen(choice, path);
  return "only" in choice
    ? { only: was ? choice.only.filter((each) => !holds(each, path)) : [...choice.only, path] }
    : { except: was ? [...choice.except, path] : choice.except.filter((each) => !holds(path, each)) };
}

import type { WalkEntry } from "@agentfs/tree";
import { z } from "zod";
import { excludedBy } from "../arguments/globs.js";
import type { ListEntry } from "../files/files.js";
import type { GlobOptions, Searched } from "../files/search.js";
import type { Limits } from "../limits.js";
import type { Setup } from "../setup.js";
import { Room } from "../text/room.js";
import { quoteShort, withNotices } from "../text/strings.js";
import { fitting, unreadableNotice } from "./format.js";
import { type CallContext, defineTool, type Tool } from "./tool.js";

export const GLOB_SYNTAX =
  '"*" stays within a name and "**" crosses directories: "*.md" is one level, "**/*.md" is all.';

export const IGNORED_LAST = "What .gitignore names comes last.";

export const folder = z.string().optional().describe('An absolute path. Default "/"');

export const exclusion = z.string().optional().describe('Files and directories to leave out, such as "dist,*.min.js"');

export function maxResults({ searchResults, maxSearchResults }: Limits) {
  return z.int().min(1).optional().describe(`Default ${searchResults}, and at most ${maxSearchResults}`);
}

export function resultLimit({ searchResults, maxSearchResults }: Limits, asked = searchResults): number {
  return Math.min(asked, maxSearchResults);
}

export function moreNotice(found: Searched<unknown>, shown: number, limits: Limits, option: string): string {
  const isCapped = shown === found.results.length;
  const raise = isCapped && shown < limits.maxSearchResults ? `, or raise ${option}` : "";
  const where = isCapped && found.hasAllOwn ? " All of those are in ignored files." : "";
  return `There are more matches than the ${shown} shown.${where} Narrow the pattern or the path${raise}.`;
}

export function withSlash(path: string, { type, target }: ListEntry): string {
  return (target ?? type) === "directory" ? `${path}/` : path;
}

export function ls({ limits }: Setup): Tool {
  return defineTool({
    name: "ls",
    description: 'List a directory, as a JSON array of absolute paths. Directories end in "/".',
    input: z.strictObject({ path: folder, offset: z.int().min(0).optional().describe("Entries to skip") }),
    async run({ path = "/", offset = 0 }, { files, paths }) {
      const found = await files.list(path, { offset, limit: limits.listEntries }).catch(async (error) => {
        if (error.code !== "ENOTDIR") throw error;
        return { results: [await files.stat(path)], truncated: false, unreadable: [] };
      });
      const { shown, truncated } = fitting(found, new Room(limits), (entry) => withSlash(entry.path, entry));
      return withNotices(JSON.stringify(shown), [
        unreadableNotice(found, paths),
        truncated && `There are more entries. Continue with offset=${offset + shown.length}.`,
      ]);
    },
  });
}

export function glob({ limits }: Setup): Tool {
  return defineTool({
    name: "glob",
    description: `Find paths that match a pattern, as a JSON array. ${GLOB_SYNTAX} ${IGNORED_LAST}`,
    input: z.strictObject({
      pattern: z.string().min(1).describe("Matched from path, unless it is absolute"),
      path: folder,
      exclude: exclusion,
      max_results: maxResults(limits),
    }),
    async run({ pattern, path = "/", exclude, max_results }, context) {
      const found = await findPaths(context, path, pattern, { exclude, limit: resultLimit(limits, max_results) });
      const { shown, truncated } = fitting(found, new Room(limits), (entry) => withSlash(entry.path, entry));
      return withNotices(JSON.stringify(shown), [
        found.advice,
        unreadableNotice(found, context.paths),
        truncated && moreNotice(found, shown.length, limits, "max_results"),
      ]);
    },
  });
}

/** An empty answer has `advice`, if the pattern looks misunderstood. */
export async function findPaths(
  context: CallContext,
  path: string,
  given: string,
  options: Omit<GlobOptions, "exclude"> & { exclude?: string },
): Promise<Searched<WalkEntry> & { advice?: string }> {
  const { files, paths } = context;
  const isExclusion = given.startsWith("!");
  const pattern = isExclusion ? "**" : paths.globFromCommand(given);
  const left = [isExclusion ? given.slice(1) : undefined, options.exclude];
  const exclude = left.flatMap((each) => excludedBy(each, paths.parse(path), paths));
  const found = await files.glob(path, pattern, { ...options, exclude });
  if (found.results.length > 0) return { ...found, advice: undefined };
  // Only now, since a name may hold " !".
  const [, wanted, unwanted] = /^(.*?[^ ,])(?:, ?| )(!.+)$/s.exec(pattern) ?? [];
  if (wanted) return findPaths(context, path, wanted, { ...options, exclude: `${unwanted},${options.exclude ?? ""}` });
  const similar = await files.similarGlob(path, pattern);
  const advice = similar === pattern ? "All that matches is left out." : `Did you mean ${quoteShort(similar ?? "")}?`;
  return { ...found, advice: similar && `No path matches. ${advice}` };
}

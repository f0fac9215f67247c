import { z } from "zod";
import { globsIn } from "../arguments/globs.js";
import type { Setup } from "../setup.js";
import { Room } from "../text/room.js";
import { withNotices } from "../text/strings.js";
import { folder } from "./find-files.js";
import { fitting, someOf } from "./format.js";
import { defineTool, type Tool } from "./tool.js";

const DEFAULT_RESULTS = 10;
const MAX_RESULTS = 100;

export function searchFiles({ limits }: Setup): Tool {
  const most = Math.min(MAX_RESULTS, limits.maxSearchResults);
  const usual = Math.min(DEFAULT_RESULTS, most);
  return defineTool({
    name: "search_files",
    description:
      "Find the text files that are most about some words, best first, as a JSON array of path, line and snippet. " +
      "The words may stand in any order and form, and a file need not hold them all. Use it to recall notes.",
    input: z.strictObject({
      query: z.string().min(1).describe("Plain words, with no operators"),
      path: folder,
      glob: z.string().min(1).optional().describe('Search only files that match, such as "*.md"'),
      max_results: z.int().min(1).optional().describe(`Default ${usual}, and at most ${most}`),
    }),
    always: ["recursive"],
    async run({ query, path = "/", glob, max_results = usual }, { files, paths }) {
      const request = { glob: globsIn(glob, paths.parse(path), paths), limit: Math.min(max_results, most) };
      const { results, unindexed, hadWarnings } = await files.search(path, query, request);
      const { shown, truncated } = fitting({ results, truncated: false }, new Room(limits), (hit) => ({
        path: paths.show(hit.path),
        line: hit.line,
        snippet: hit.snippet,
      }));
      return withNotices(JSON.stringify(shown), [
        results.length === 0 &&
          `No file ${glob || path !== "/" ? "within that path and glob " : ""}holds any of those words. ` +
            "Names of files are not searched. Try other words that mean the same.",
        truncated && `Only the best ${shown.length} fit. Narrow the path or the glob to see others.`,
        unindexed.length > 0 && `Not searched, being on a disk: ${someOf(unindexed, paths)}.`,
        // The warning itself may name a server.
        hadWarnings && "A part of the search failed, so this may be ranked by words alone.",
      ]);
    },
  });
}

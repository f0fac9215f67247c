import { compileGlob, compileRegex } from "@agentfs/tree";
import { type AgentFS, AgentFSError, type FileSystem } from "agentfs";
import { z } from "zod";
import { reading } from "./define.js";
import { layersAt, pageOf, unless } from "./endpoint.js";
import { clip, SHORT_LINE_CHARS } from "./text.js";

const MAX_MATCHES = 200;
const MAX_RANKED = 50;
const LEAD_CHARS = 60;
const MARKED_CHARS = 40;

export interface Match {
  readonly path: string;
  readonly line?: number;
  readonly text?: string;
  /** The part of the line to bring into view, where that may be long. */
  readonly mark?: string;
}

/** Within its first line, and never up to the middle of a character. */
const startOf = (text: string, length: number) => text.slice(0, length).replace(/[\r\n].*|[\ud800-\udbff]$/s, "");

/** A name can hold `*` or `?` itself, so the query counts both as it stands and as a glob. */
async function* byName(fs: FileSystem, query: string, signal: AbortSignal): AsyncGenerator<Match> {
  const pattern = query.includes("/") ? query : `**/${query}`;
  const glob = /[*?[{]/.test(query) ? await compileGlob(pattern, "/").catch(unless("EINVAL")) : undefined;
  const wanted = query.toLowerCase();
  for await (const entry of fs.walk("/")) {
    if (signal.aborted) return;
    if (entry.path.toLowerCase().includes(wanted) || glob?.matches(entry)) yield { path: entry.path };
  }
}

async function* byText(fs: FileSystem, query: string, regex: boolean, signal: AbortSignal): AsyncGenerator<Match> {
  const literal = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
  const pattern = regex ? await compileRegex(query, "the regular expression") : undefined;
  for await (const { path, line, text } of fs.grep(query, { regex, ignoreCase: !regex, signal })) {
    if (text.length <= SHORT_LINE_CHARS) {
      yield { path, line, text: text.trim() };
      continue;
    }
    const column = Math.max(pattern ? pattern.search(text) : text.search(literal), 0);
    const start = Math.max(column - LEAD_CHARS, 0);
    const shown = (start > 0 ? "…" : "") + clip(text.slice(start).toWellFormed(), SHORT_LINE_CHARS);
    yield { path, line, text: shown, mark: startOf(text.slice(column), regex ? MARKED_CHARS : query.length) };
  }
}

async function ranked(afs: AgentFS, query: string, at: string | undefined, signal: AbortSignal) {
  if (at !== undefined) throw new AgentFSError("EINVAL", "only the latest files are ranked; search the past by text");
  const hits = await afs.search(query, { limit: MAX_RANKED + 1, signal });
  const rows = hits.slice(0, MAX_RANKED).map(
    ({ path, line, snippet }): Match => ({
      path,
      line,
      text: snippet.replace(/\s+/g, " "),
      mark: startOf(snippet, LEAD_CHARS + MARKED_CHARS),
    }),
  );
  return { rows, more: hits.length > MAX_RANKED, warnings: hits.warnings };
}

export const search = reading(
  { query: z.string().min(1), by: z.enum(["text", "ranked", "regex", "name"]), at: z.string().optional() },
  async ({ afs, signal }, { query, by, at }) => {
    if (by === "ranked") return ranked(afs, query, at, signal);
    const { fs } = await layersAt(afs, at);
    const page = await pageOf(MAX_MATCHES, async (limit) => {
      const found: Match[] = [];
      for await (const match of by === "name" ? byName(fs, query, signal) : byText(fs, query, by === "regex", signal)) {
        if (found.push(match) === limit) break;
      }
      return found;
    });
    return { ...page, warnings: [] };
  },
);

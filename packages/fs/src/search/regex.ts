import { AgentFSError } from "@agentfs/db";

export interface Pattern {
  test(text: string): boolean;
}

/** Matching takes time in proportion to the text and to the compiled pattern, so that is bounded too. */
const MAX_PROGRAM_SIZE = 10_000;

/** RE2 never backtracks, so no pattern from a model can hang the process. It loads on first use. */
export async function compileRegex(source: string, what: string, ignoreCase = false): Promise<Pattern> {
  const { RE2JS } = await import("re2js");
  let compiled: ReturnType<typeof RE2JS.compile>;
  try {
    compiled = RE2JS.compile(source, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
  } catch (cause) {
    const why = (cause as Error).message.slice(0, 200);
    throw new AgentFSError("EINVAL", `${what} is not valid (${why})`, { cause });
  }
  if (compiled.programSize() > MAX_PROGRAM_SIZE) throw new AgentFSError("E2BIG", `${what} is too complex`);
  return compiled;
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

import type { CallContext, RunOptions, TurnEngine } from "@agentfs/toolkit/internal";

/** Frameworks let a model spell a path from the top, with or without a slash. */
export function absolute(path: string): string {
  return path.startsWith("/") ? path : `/${path}`;
}

/** Bytes are recorded by their number alone. */
export function forTheRecord(content: string | Uint8Array): string | { bytes: number } {
  return typeof content === "string" ? content : { bytes: content.length };
}

/** One recorded call, whose record holds a summary of what may be a whole file. It throws a `ToolError`. */
export async function runSummarised<T>(
  turn: TurnEngine,
  call: RunOptions & { readonly name: string; readonly params: unknown },
  work: (context: CallContext) => Promise<T>,
  summarise: (value: T) => unknown,
): Promise<T> {
  const { name, params, ...options } = call;
  let value: T | undefined;
  const recorded = async (context: CallContext) => {
    value = await work(context);
    return summarise(value);
  };
  await turn.run(name, params, recorded, options);
  return value as T;
}

import type { AgentFS } from "agentfs";
import { createToolkit } from "agentfs/toolkit";

export const TREE = "/project";
export const INDEX = "/reports/README.md";

/** Calls a tool as a model would. A tool's error is thrown, since a script cannot think of a way round it. */
export type CallTool = (name: string, input: object) => Promise<string>;

export async function withTools<T>(afs: AgentFS, work: (call: CallTool) => Promise<T>): Promise<T> {
  await using kit = await createToolkit({ filesystem: afs });
  const turn = kit.turn({ trust: "agent" });
  return await work(async (name, input) => {
    const { text, isError } = await turn.call(name, input);
    if (isError) throw new Error(`${name}: ${text}`);
    return text;
  });
}

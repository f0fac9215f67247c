import type { AgentFS } from "agentfs";
import { createToolkit } from "agentfs/toolkit";

export const TREE = "/project";
export const INDEX = "/reports/README.md";

/** Calls a tool as a model would. A tool's error is thrown, since a script cannot think of a way round it. */
export type CallTool = (name: string, input: object) => Promise<string>;

/** Works on a request as one run. What `work` gives is the agent's answer. */
export async function runWithTools(afs: AgentFS, request: string, work: (call: CallTool) => Promise<string>) {
  await using kit = await createToolkit({ filesystem: afs });
  return await afs.runs.track("request", { input: request }, () => {
    const turn = kit.turn({ trust: "agent" });
    return work(async (name, input) => {
      const { text, isError } = await turn.call(name, input);
      if (isError) throw new Error(`${name}: ${text}`);
      return text;
    });
  });
}

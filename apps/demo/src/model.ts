import { pathToFileURL } from "node:url";
import type { AgentFS } from "agentfs";
import { heading, say } from "./print.js";
import { TREE } from "./tools.js";

const AGENT = "model";
const REPORT = `/reports/${AGENT}.md`;

/** Gives an agent that the module's default export drives. It is loaded first, so that a mistake shows at once. */
export async function loadModel(file: string): Promise<(afs: AgentFS) => Promise<void>> {
  const { createAgent } = await import("agentfs/ai-sdk");
  const { default: model } = await import(pathToFileURL(file).href).catch((cause: Error) => {
    throw new Error(`the model in ${file} could not be loaded: ${cause.message}`, { cause });
  });
  if (typeof model !== "string" && typeof model?.doGenerate !== "function") {
    throw new Error(`the default export of ${file} must be an AI SDK model`);
  }
  return async (afs) => {
    heading("Your model reads the tree, and writes a report");
    await using filesystem = await afs.workspaces.open(afs.workspace, { agent: AGENT });
    const instruction = "You review source trees. Read a few files, not all, and change none of them.";
    await using agent = createAgent({ name: AGENT, instruction, model, filesystem, maxSteps: 20 });
    const { text, steps } = await agent.run(`Find out what ${TREE} is for, and write a short report to ${REPORT}.`);
    say(
      `It called: ${steps.flatMap(({ toolCalls }) => toolCalls.map(({ toolName }) => toolName)).join(", ") || "nothing"}`,
    );
    for (const line of text.split("\n")) say(line);
    if (!(await afs.fs.exists(REPORT))) say(`It did not write ${REPORT}.`);
  };
}

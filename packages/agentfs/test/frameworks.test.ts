import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";

const FRAMEWORKS = /^(ai|deepagents|@(ai-sdk|anthropic-ai|langchain|mastra|modelcontextprotocol|openai)\/.*)$/;
const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const HOOKS = `export function resolve(specifier, context, next) {
  if (!${FRAMEWORKS}.test(specifier)) return next(specifier, context);
  throw Object.assign(new Error("asked for " + specifier), { code: "ERR_MODULE_NOT_FOUND" });
}`;

/** Imports in a process to which no framework is known. */
function importAlone(specifier) {
  const program = `(await import("node:module")).register(${JSON.stringify(asModule(HOOKS))});
    console.log(await import("${specifier}").then(() => "loaded", (error) => error.message));`;
  const running = promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], {
    cwd: import.meta.dirname,
  });
  return running.then(({ stdout }) => stdout);
}

it.each([
  ["agentfs", "loaded\n"],
  ["agentfs/toolkit", "loaded\n"],
  ["agentfs/deepagents", "loaded\n"],
  ["agentfs/anthropic", "loaded\n"],
  ["agentfs/mcp", "asked for @modelcontextprotocol/server"],
  ["agentfs/ai-sdk", "asked for ai"],
  ["agentfs/langgraph", "asked for @langchain/langgraph-checkpoint"],
  ["agentfs/mastra", "asked for @mastra/core"],
  ["agentfs/openai-agents", "asked for @openai/agents"],
])("with no framework installed, %s gives %j", async (specifier, expected) => {
  expect(await importAlone(specifier)).toContain(expected);
});

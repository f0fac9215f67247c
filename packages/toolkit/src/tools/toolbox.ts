import { definitionOf } from "../arguments/definition.js";
import { EXECUTE } from "../execute/commands.js";
import { executeTool } from "../execute/tool.js";
import type { Outputs } from "../outputs.js";
import type { Policy } from "../policy.js";
import type { Setup } from "../setup.js";
import { quoteShort } from "../text/strings.js";
import { ToolError } from "../tool-error.js";
import type { ToolDefinition } from "../types.js";
import { deleteFile, editFile, moveFile, writeFile } from "./change-files.js";
import { glob, ls } from "./find-files.js";
import { grep } from "./grep.js";
import { mountTools } from "./mount-tools.js";
import { readFile } from "./read-file.js";
import { readImage } from "./read-image.js";
import { searchFiles } from "./search-files.js";
import type { Tool } from "./tool.js";

const EXECUTE_IS_OFF =
  `${EXECUTE} is off. Use the other tools, or ask the user to turn it on with filesystem: { type: "sandbox" }, ` +
  "or with allowExecute: true on a disk filesystem, which is not isolated.";

/** The one place that says which tools a toolkit has, and which of them a turn gets. */
export class Toolbox {
  readonly #tools: ReadonlyMap<Tool, ToolDefinition>;

  constructor(setup: Setup, outputs: Outputs) {
    const fileTools = [readFile(setup), ls(setup), glob(setup), grep(setup), writeFile, editFile, moveFile, deleteFile];
    const tools: Tool[] = [];
    const extras = fileTools.filter(({ name }) => setup.extraTools.includes(name));
    if (setup.mounts.length > 0) tools.push(...(setup.toolset === "files" ? fileTools : mountTools(setup, extras)));
    if (setup.search) tools.push(searchFiles(setup));
    if (setup.commands) tools.push(executeTool(setup.commands, outputs));
    if (setup.vision) tools.push(readImage(setup));
    this.#tools = new Map(tools.map((tool) => [tool, definitionOf(tool)]));
  }

  offered(policy: Policy): Tool[] {
    return [...this.#tools.keys()].filter(
      ({ change, isOffered }) => isOffered?.(policy) ?? (!change || policy.allows(change)),
    );
  }

  /** Copies, since frameworks alter the schemas that they are given. */
  definitions(policy: Policy): ToolDefinition[] {
    return this.offered(policy).map((tool) => structuredClone(this.#tools.get(tool) as ToolDefinition));
  }

  /** Whether or not a turn may use it. */
  named(name: string): Tool | undefined {
    return [...this.#tools.keys()].find((each) => each.name === name);
  }

  pick(name: string, policy: Policy): Tool {
    const offered = this.offered(policy);
    const tool = offered.find((each) => each.name === name);
    if (tool) return tool;
    const advice = `Use one of ${offered.map((each) => each.name).join(", ")}, or tell the user.`;
    if (!this.named(name)) {
      if (name === EXECUTE) throw new ToolError("ENOTSUP", EXECUTE_IS_OFF);
      throw new ToolError("ENOTSUP", `There is no tool ${quoteShort(name)}. ${advice}`);
    }
    throw new ToolError("EACCES", `${name} is not allowed with ${policy.trust} trust on these mounts. ${advice}`);
  }
}

import { checkOptions } from "@agentfs/db/internal";
import type { ToolkitOptions } from "../types.js";
import { located } from "./locations.js";
import { findProblem } from "./schema.js";

/**
 * Reads a YAML file into options for `createToolkit`. Relative paths in it resolve from `directory`, the agent's
 * directory, which is by default the file's own.
 */
export async function loadToolkitConfig(file: string, options: { directory?: string } = {}): Promise<ToolkitOptions> {
  checkOptions(options, "the options of loadToolkitConfig", ["directory"]);
  // A program with no settings file loads no YAML parser.
  const { readSettings } = await import("./file.js");
  const { settings, errorFor } = await readSettings(file);
  const problem = findProblem(settings);
  if (problem) throw errorFor(problem);
  return located(settings as ToolkitOptions, file, options.directory);
}

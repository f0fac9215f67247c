import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { addAuditCommands } from "./catalog/audit.js";
import { examples } from "./catalog/define.js";
import { addFileCommands } from "./catalog/files.js";
import { addFolderCommands } from "./catalog/folders.js";
import { addCallCommands, addHistoryCommands } from "./catalog/history.js";
import { addAgentCommands, addUpkeepCommands } from "./catalog/operations.js";
import { escapeLines } from "./terminal/format.js";

export function createProgram(): Command {
  const program = new Command("agentfs")
    .description("See what agents did with their files, keys and tools, and take it back.")
    .option(
      "--db <path|url>",
      "a SQLite file, or a postgres:// or mysql:// URL (env: AGENTFS_DB; its key: AGENTFS_KEY)",
    )
    .option("-w, --workspace <name>", "the workspace (default: main)")
    .option("--agent <name>", "who writes, and whose keys; timeline and log show only this agent")
    .option("--config <file>", "the settings (default: the nearest agentfs.yaml)")
    .option("--json", "print JSON")
    .version(version())
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (text, write) => write(escapeLines(text.replace(/^error:/, "agentfs:"))) })
    .showHelpAfterError("Add --help for usage and examples.")
    .addHelpText("after", examples(["init", "import ./src /src", "timeline --follow", "undo 3f9a1c2e", "help undo"]))
    .exitOverride();
  addAgentCommands(program);
  addFileCommands(program);
  addFolderCommands(program);
  addCallCommands(program);
  addAuditCommands(program);
  addHistoryCommands(program);
  addUpkeepCommands(program);
  return program.helpCommand("help [command]", "Show a command's options and examples");
}

export async function runProgram(args: readonly string[]): Promise<void> {
  const program = createProgram();
  try {
    await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else await (await import("./failure.js")).report(error, program.opts().json === true);
  }
}

function version(): string {
  return JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version;
}

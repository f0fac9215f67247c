import { type Command, Option } from "commander";
import { define } from "./define.js";
import { duration, port } from "./values.js";

const upkeep = () => import("../commands/upkeep.js");

const trust = (levels: string[], usual: string) =>
  new Option("--trust <level>", "public reads, agent also writes, creator also removes and moves")
    .choices(levels)
    .default(usual);

export function addAgentCommands(program: Command): void {
  program.commandsGroup("Set up and run:");
  define(program, "init [dir]", {
    summary: "Set up a folder for an agent",
    details: "It writes agentfs.yaml, a skill, a first file and a gitignore entry, and overwrites nothing.",
    examples: ["init", "init my-agent --disk"],
    load: async () => (await import("../commands/init.js")).init,
  }).option("--disk", "keep the agent's files in data/workspace, with no undo");
  define(program, "run <command...>", {
    summary: "Run a command in the sandbox, on the workspace's files",
    details: "One argument is a shell script. The exit code is the command's, and its changes can be undone.",
    examples: ["run -- wc -l /plan.md", "run -- 'sort names.txt | uniq > sorted.txt'", "run --mounts -- ls /skills"],
    load: async () => (await import("../commands/run.js")).run,
  })
    .option("--mounts", "show the mounts of agentfs.yaml, each at /<name>, as the agent sees them")
    .addOption(new Option("--executor <name>", "the kind of sandbox").choices(["bubblewrap", "just-bash", "e2b"]))
    .option("--network", "let it reach the network, this machine's own services included")
    .option("--timeout <duration>", "end it after so long (default: 2m)", duration)
    .addOption(trust(["agent", "creator"], "creator"));
  define(program, "mcp", {
    summary: "Serve the tools over MCP, on standard input and output",
    details: "They are those of agentfs.yaml, or else the file tools over the workspace.",
    examples: ["mcp --db agent.db", "mcp --config ~/my-agent/agentfs.yaml --trust creator"],
    load: async () => (await import("../commands/mcp.js")).mcp,
  })
    .addOption(trust(["public", "agent", "creator"], "agent"))
    .option("--search", "also offer search_files");
  define(program, "console", {
    summary: "Serve the web console on this machine",
    examples: ["console", "console --port 4300 --read-only"],
    load: async () => (await import("../commands/console.js")).serveConsole,
  })
    .option("-p, --port <n>", "the port (default: any free one)", port)
    .option("--read-only", "refuse undo, restore, merge and snapshots");
  define(program, "capabilities", {
    summary: "Show the mounts, limits and tools that an agent gets",
    examples: ["capabilities", "capabilities --json"],
    load: async () => (await import("../commands/capabilities.js")).capabilities,
  });
}

export function addUpkeepCommands(program: Command): void {
  program.commandsGroup("Upkeep:");
  define(program, "check", {
    summary: "Verify the workspace's tree, sizes and checksums",
    details: "It repairs nothing. The exit code is 1 if it finds a problem.",
    examples: ["check"],
    load: async () => (await upkeep()).check,
  });
  define(program, "backup <file>", {
    summary: "Copy a whole SQLite database to a new file",
    details: "Writers need not stop.",
    examples: ["backup monday.db"],
    load: async () => (await upkeep()).backup,
  });
  define(program, "transfer <target>", {
    summary: "Copy the workspace to another database",
    details:
      "--db may also be a file of Turso's AgentFS, which is left untouched. " +
      "A target file is encrypted with AGENTFS_TARGET_KEY, or else with AGENTFS_KEY, also if the source is plain.",
    examples: ["transfer postgres://localhost/agents", "transfer new.db --db .agentfs/turso-agent.db --as imported"],
    load: async () => (await import("../commands/transfer.js")).transfer,
  })
    .option("--as <name>", "the copy's name, which must be free (default: the same)")
    .option("--content <location>", "keep the copy's large content in s3://bucket/prefix (default: in the target)")
    .option("--no-history", "leave out revisions and snapshots")
    .option("--no-calls", "leave out tool calls");
}

import type { Command } from "commander";
import { define, examples, REFS } from "./define.js";
import { duration, integer, list } from "./values.js";

const read = () => import("../commands/read-files.js");
const change = () => import("../commands/change-files.js");
const keys = () => import("../commands/keys.js");

const AT = ["--at <ref>", `as it was then. ${REFS}`] as const;
const NAMESPACE = ["--namespace <name>", "whose keys (default: the agent's)"] as const;
const IF_VERSION = ["--if-version <n>", "only if this is still its version; 0 means absent", integer] as const;

export function addFileCommands(program: Command): void {
  program.commandsGroup("Files and keys:");
  define(program, "ls [path]", {
    summary: "List a folder",
    examples: ["ls", "ls -l /reports", "ls /reports --at 1h"],
    load: async () => (await read()).ls,
  })
    .option("-l, --long", "with modes, sizes and times")
    .option(...AT);
  define(program, "tree [path]", {
    summary: "Show a folder and all that it holds",
    examples: ["tree", "tree /src --depth 2"],
    load: async () => (await read()).tree,
  })
    .option("-L, --depth <n>", "go only so many levels down", integer)
    .option(...AT);
  define(program, "cat <paths...>", {
    summary: "Print files",
    details: "A pipe gets the exact bytes. On a terminal, control characters are escaped.",
    examples: ["cat /plan.md", "cat /plan.md --at before:3f9a1c2e", "cat /chart.png > chart.png"],
    load: async () => (await read()).cat,
  }).option(...AT);
  define(program, "stat <path>", {
    summary: "Show a file's type, size, times and version",
    examples: ["stat /plan.md"],
    load: async () => (await read()).stat,
  }).option(...AT);
  define(program, "grep <pattern> [path]", {
    summary: "Search the text of files",
    details: "The exit code is 1 if nothing matches.",
    examples: ["grep TODO", "grep -iE 'api[_-]?key' /src --glob '*.ts'"],
    load: async () => (await import("../commands/grep.js")).grep,
  })
    .option("-E, --regex", "the pattern is a regular expression, not literal text")
    .option("-i, --ignore-case", "match either case")
    .option("-l, --files-with-matches", "print only paths")
    .option("-C, --context <n>", "lines to show around each match", integer)
    .option("-g, --glob <pattern>", "search only such files, or with ! all others; can be repeated", list)
    .option(...AT);
  define(program, "search <query...>", {
    summary: "Find the files that are most about some words",
    details: "It gives one line for each file, best first. The exit code is 1 if nothing is found.",
    examples: ["search allergy restaurant", "search parse config --path /src --glob '*.ts' -n 3"],
    load: async () => (await import("../commands/search.js")).search,
  })
    .option("--path <path>", "search only this folder or file")
    .option("-g, --glob <pattern>", "search only such files, or with ! all others; can be repeated", list)
    .option("-n, --limit <n>", "the most files to show (default: 10)", integer)
    .option("--rebuild", "throw the index away first, with any vectors in it");
  define(program, "write <path> [text]", {
    summary: "Write a file from text or standard input",
    details: "It creates parent folders.",
    examples: ["write /plan.md 'Ship it'", "write /chart.png < chart.png", "date | agentfs write --append /log.txt"],
    load: async () => (await change()).write,
  })
    .option("-a, --append", "add to the end")
    .option(...IF_VERSION);
  define(program, "rm <paths...>", {
    summary: "Remove files or folders",
    details: "They stay in history: see undo and purge.",
    examples: ["rm /draft.md", "rm -r /scratch"],
    load: async () => (await change()).rm,
  })
    .option("-r, --recursive", "remove folders with all that they hold")
    .option("-f, --force", "pass over what is missing");
  define(program, "mv <from> <to>", {
    summary: "Move or rename a file or folder",
    examples: ["mv /draft.md /final.md", "mv /final.md /archive/"],
    load: async () => (await change()).mv,
  }).option("-f, --force", "replace what is there");
  define(program, "cp <from> <to>", {
    summary: "Copy a file or folder",
    examples: ["cp /plan.md /plan-b.md", "cp -r /src /src-old"],
    load: async () => (await change()).cp,
  })
    .option("-r, --recursive", "copy a folder with all that it holds")
    .option("-f, --force", "replace what is there");
  addKeyCommands(program.command("kv").description("Get, set, delete and scan keys"));
}

function addKeyCommands(kv: Command): void {
  kv.addHelpText("after", examples(["kv set retries 3", "kv get retries", "kv scan job: --agent writer"]));
  define(kv, "get <key>", {
    summary: "Print a key's value",
    details: "A string is printed bare, and bytes exactly.",
    examples: ["kv get cursor", "kv get cursor --agent writer --at 1h"],
    load: async () => (await keys()).get,
  })
    .option(...NAMESPACE)
    .option(...AT);
  define(kv, "set <key> [value]", {
    summary: "Set a key from text or standard input",
    details: "What is JSON is stored as JSON, and other text as a string.",
    examples: [`kv set job '{"step":2}'`, "kv set zip 10115 --string", "kv set lock held --ttl 5m"],
    load: async () => (await keys()).set,
  })
    .option("--string", "store the text as it is")
    .option("--bytes", "store the exact bytes")
    .option("--ttl <duration>", "expire after so long, such as 90s", duration)
    .option(...IF_VERSION)
    .option(...NAMESPACE);
  define(kv, "delete <key>", {
    summary: "Delete a key",
    examples: ["kv delete cursor"],
    load: async () => (await keys()).remove,
  }).option(...NAMESPACE);
  define(kv, "scan [prefix]", {
    summary: "List keys",
    examples: ["kv scan", "kv scan job: --values"],
    load: async () => (await keys()).scan,
  })
    .option("--values", "with their values")
    .option(...NAMESPACE)
    .option(...AT);
}

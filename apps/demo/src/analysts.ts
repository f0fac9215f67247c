import { extname } from "node:path/posix";
import type { AgentFS } from "agentfs";
import { type CallTool, TREE } from "./tools.js";

interface Analyst {
  readonly request: string;
  /** Studies the tree, and gives a report and a one-line summary of it. */
  study(afs: AgentFS, call: CallTool): Promise<{ summary: string; lines: string[] }>;
}

function ranked(counts: Map<string, number>, most = 10): [string, number][] {
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, most);
}

function add(counts: Map<string, number>, name: string, amount = 1): void {
  counts.set(name, (counts.get(name) ?? 0) + amount);
}

export const ANALYSTS: Record<string, Analyst> = {
  /** Uses a tool of its own, which `track` records like any other. */
  counter: {
    request: "What kinds of files is this project made of?",
    async study(afs, call) {
      await call("ls", { path: TREE });
      const bytes = new Map<string, number>();
      const files = await afs.track("measure_tree", { path: TREE }, async () => {
        let count = 0;
        for await (const { type, name, size } of afs.fs.walk(TREE)) {
          if (type !== "file") continue;
          add(bytes, extname(name) || "(none)", size);
          count++;
        }
        return count;
      });
      const lines = ranked(bytes).map(([kind, size]) => `- ${kind}: ${size} bytes`);
      return { summary: `${files} files of ${bytes.size} kinds`, lines };
    },
  },

  mapper: {
    request: "Which modules does the project import most?",
    async study(_, call) {
      const search = { pattern: "^(import|from|use|#include) ", regex: true, path: TREE, max_results: 1000 };
      const modules = new Map<string, number>();
      for (const line of (await call("grep", search)).split("\n")) {
        const [, quoted, bare] = /:\d+:(?:.*["'<]([^"'<>]+)["'>]|\w+ ([\w.]+))/.exec(line) ?? [];
        const name = quoted ?? bare;
        if (name && !name.startsWith(".")) add(modules, name);
      }
      const lines = ranked(modules).map(([name, count]) => `- ${name}: ${count}`);
      return { summary: `${modules.size} modules in the first page of imports`, lines };
    },
  },

  reader: {
    request: "Look into the largest files.",
    async study(afs, call) {
      const sizes = new Map<string, number>();
      for await (const { type, path, size } of afs.fs.walk(TREE)) if (type === "file") sizes.set(path, size);
      const lines: string[] = [];
      for (const [path, size] of ranked(sizes, 5)) {
        const isText = await call("read_file", { path, limit: 20 }).then(Boolean, () => false);
        lines.push(`- ${path}: ${size} bytes${isText ? " of text" : ""}`);
        await afs.kv.increment("files read");
      }
      return { summary: `looked into the ${lines.length} largest files`, lines };
    },
  },
};

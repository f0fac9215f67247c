import { AgentFSError } from "@agentfs/db";
import { checkOptions } from "@agentfs/db/internal";
import type { Bucket } from "@agentfs/fs";
import { Database, type Open } from "./database.js";
import { PARTS, type Part } from "./parts.js";

export interface ConformanceOptions {
  /** Makes a fresh, empty database, and gives an `AgentDB` on it or a way to connect to it. The suite closes it. */
  readonly open: Open;
  readonly describe: (name: string, body: () => void) => unknown;
  readonly it: (name: string, body: () => Promise<void>) => unknown;
  /**
   * `afterAll` of vitest, or `after` of node:test. With it, cases that need only a workspace share a database,
   * which is quicker where creating tables is slow. Without it, `open` is called once per case.
   */
  readonly after?: (body: () => Promise<void>) => unknown;
  /** Default: all of them. */
  readonly parts?: readonly Part[];
  /** A bucket that every handle keeps its large content in. The suite leaves objects behind. */
  readonly content?: Bucket;
}

/** Defines the tests that any `AgentDB` must pass. */
export function defineConformance(options: ConformanceOptions): void {
  checkOptions(options, "the options of defineConformance", ["open", "describe", "it", "after", "parts", "content"]);
  const all = Object.keys(PARTS) as Part[];
  const { open, describe, it, after, content, parts = all } = options;
  if ([open, describe, it].some((each) => typeof each !== "function")) {
    throw new AgentFSError("EINVAL", "defineConformance takes the functions open, describe and it");
  }
  if (!Array.isArray(parts) || parts.length === 0 || parts.some((part) => !all.includes(part))) {
    throw new AgentFSError("EINVAL", `parts must list some of ${all.join(", ")}`);
  }
  for (const part of parts as readonly Part[]) {
    describe(part, () => {
      const { cases, shares } = PARTS[part];
      let shared: Promise<Database> | undefined;
      after?.(async () => (await shared)?.drop());
      for (const { name, fresh, run } of cases) {
        it(name, async () => {
          if (after && shares && !fresh) {
            shared ??= Database.create(open, content);
            return (await shared).use(run, false);
          }
          const database = await Database.create(open, content);
          await database.use(run, true).finally(() => database.drop());
        });
      }
    });
  }
}

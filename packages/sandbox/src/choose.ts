import { AgentFSError } from "@agentfs/db";
import { hasCode } from "@agentfs/db/internal";
import { bubblewrap } from "./bubblewrap/executor.js";
import { e2b } from "./e2b/executor.js";
import type { Executor } from "./executor.js";
import { justBash } from "./just-bash/executor.js";

export type ExecutorName = "bubblewrap" | "just-bash" | "e2b";

const BY_NAME: Record<ExecutorName, () => Executor> = { bubblewrap, "just-bash": justBash, e2b };

/** One executor, or several of which the first usable one is taken. */
export type ExecutorChoice = Executor | ExecutorName | readonly (Executor | ExecutorName)[];

export async function chooseExecutor(choice: ExecutorChoice = ["bubblewrap", "just-bash"]) {
  const reasons: string[] = [];
  for (const executor of [choice].flat().map(executorOf)) {
    try {
      return { executor, description: await executor.prepare() };
    } catch (error) {
      if (!hasCode(error, "ENOTSUP")) throw error;
      reasons.push(error.reason);
    }
  }
  throw new AgentFSError(
    "ENOTSUP",
    `commands cannot be run here: ${reasons.join(". Or: ") || "no executor is listed"}`,
  );
}

function executorOf(choice: Executor | ExecutorName): Executor {
  if (typeof choice === "string" && Object.hasOwn(BY_NAME, choice)) return BY_NAME[choice]();
  if (typeof choice === "object" && typeof choice?.start === "function") return choice;
  throw new AgentFSError("EINVAL", 'executor must be "bubblewrap", "just-bash", "e2b" or an Executor');
}

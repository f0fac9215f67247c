// How LangGraph names a checkpoint.
import { AgentFSError } from "@agentfs/db";
import { type CheckpointTuple, getCheckpointId } from "@langchain/langgraph-checkpoint";
import type { Place } from "./threads.js";

/** LangChain's `RunnableConfig`. */
export type Config = CheckpointTuple["config"];

export function placeOf(config: Config | undefined): Partial<Place> {
  const { thread_id, checkpoint_ns } = config?.configurable ?? {};
  return {
    thread: nameOf(thread_id, "thread_id"),
    graph: nameOf(checkpoint_ns, "checkpoint_ns"),
    id: nameOf(getCheckpointId(config ?? {}) || undefined, "checkpoint_id"),
  };
}

export function requireThread(config: Config): Omit<Place, "id"> & { id?: string } {
  const { thread, graph = "", id } = placeOf(config);
  if (!thread) throw new AgentFSError("EINVAL", 'a thread is needed, as in { configurable: { thread_id: "chat-1" } }');
  return { thread, graph, id };
}

export function configOf({ thread, graph, id }: Place): Config {
  return { configurable: { thread_id: thread, checkpoint_ns: graph, checkpoint_id: id } };
}

function nameOf(given: unknown, what: string): string | undefined {
  if (given === undefined || given === null) return undefined;
  if (typeof given === "string" || typeof given === "number") return String(given);
  throw new AgentFSError("EINVAL", `${what} must be a string or a number`);
}

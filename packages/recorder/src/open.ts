import type { AgentDB } from "@agentfs/db";
import { checkOptions } from "@agentfs/db/internal";
import { Recorder } from "./recorder.js";
import { recorderSchema } from "./table.js";
import type { RecorderOptions, ToolCalls } from "./types.js";

/** Opens the record of tool calls by itself, creating only `tool_calls`. Closing `db` is left to the caller. */
export async function openRecorder(db: AgentDB, options: RecorderOptions = {}): Promise<ToolCalls> {
  checkOptions(options, "the options", ["agent", "workspace", "readOnly", "redact", "durability"]);
  const recorder = new Recorder(db, options);
  await db.migrate([recorderSchema], { readOnly: options.readOnly });
  return recorder;
}

import type { Turn } from "@agentfs/toolkit";
import { type CallContext, ToolError } from "@agentfs/toolkit/internal";
import type { ApplyPatchOperation, ApplyPatchResult, ApplyPatchTool, applyPatchTool, Editor } from "@openai/agents";
import { absolute } from "../calls.js";
import { checkTurn } from "../turns.js";
import { agents } from "./sdk.js";

/** An editor is told no call id, but the question of approval is, about the same object. */
const callIds = new WeakMap<ApplyPatchOperation, string | undefined>();

/** The `editor` of `applyPatchTool`. Each operation is one recorded call. */
export function createEditor(turn: Turn): Editor {
  const engine = checkTurn(turn);
  const edit = async (operation: ApplyPatchOperation): Promise<ApplyPatchResult> => {
    const call = { externalId: callIds.get(operation), path: absolute(operation.path) };
    const outcome = await engine.attempt("apply_patch", operation, (context) => apply(context, operation), call);
    return outcome.error
      ? { status: "failed", output: outcome.error.message }
      : { status: "completed", output: outcome.value };
  };
  return { createFile: edit, updateFile: edit, deleteFile: edit };
}

/** `applyPatchTool` with that editor, whose records also have the model's id for the call. */
export function createPatchTool(
  turn: Turn,
  options: Omit<Parameters<typeof applyPatchTool>[0], "editor"> = {},
): ApplyPatchTool {
  const tool = agents.applyPatchTool({ ...options, editor: createEditor(turn) });
  return {
    ...tool,
    needsApproval(context, operation, callId) {
      callIds.set(operation, callId);
      return tool.needsApproval(context, operation, callId);
    },
  };
}

async function apply({ files, paths }: CallContext, operation: ApplyPatchOperation): Promise<string> {
  const path = absolute(operation.path);
  if (operation.type === "delete_file") {
    await files.remove(path);
    return `Deleted ${operation.path}.`;
  }
  if (operation.type === "create_file") {
    await files.write(path, patched("", operation.diff, "create"));
    return `Created ${operation.path}.`;
  }
  const update = (text: string) => patched(text, operation.diff);
  const destination = absolute(operation.moveTo ?? path);
  if (paths.parse(destination) === paths.parse(path)) await files.transform(path, update);
  else {
    await files.exclusively(path, async () => {
      // A disk cannot take a step back, so whatever may be refused comes before the first change.
      update(await files.readText(path));
      await files.move(path, destination);
      await files.transform(destination, update);
    });
  }
  return `Updated ${operation.moveTo ?? operation.path}.`;
}

function patched(text: string, diff: string, mode?: "create"): string {
  try {
    return agents.applyDiff(text, diff, mode);
  } catch (cause) {
    throw new ToolError(
      "EINVAL",
      `The patch does not apply. Read the file, and try again. ${(cause as Error).message}`,
      { cause },
    );
  }
}

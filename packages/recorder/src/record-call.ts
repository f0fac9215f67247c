import { currentCall, runAsCall } from "@agentfs/db/internal";
import { checkExitCode } from "./filter.js";
import { chainOf, type RunRef } from "./live-run.js";
import { underSpan } from "./otel.js";
import { type InternalStartOptions, Recorder } from "./recorder.js";
import { currentRun, type RunningCall, runningCalls, withinRun } from "./scope.js";
import type { StartOptions, ToolCalls } from "./types.js";

export interface CallToRecord {
  readonly name: string;
  readonly params: unknown;
  readonly options?: StartOptions & Pick<InternalStartOptions, "baseRevision">;
}

/** Records a pending call, runs `work` once in its scope, and records how that ended. */
export async function recordCall<T>(
  tools: ToolCalls,
  { name, params, options = {} }: CallToRecord,
  work: (id: string) => Promise<T>,
): Promise<T> {
  // A recorder of the user's own making is given only what the interface promises.
  const id = await (tools instanceof Recorder
    ? tools.start(name, params, { isHeld: true, ...options })
    : tools.start(name, params, options));
  // The work is done by then. To fail would invite the caller to do it twice, so the call stays pending.
  const warn = ({ message }: Error) =>
    process.emitWarning(`the end of the tool call ${id} could not be recorded: ${message}`, "AgentFSWarning");
  const call: RunningCall = { tools, outer: currentCall() };
  let result: T;
  runningCalls.set(id, call);
  try {
    result = await runAsCall(id, () =>
      withinRun(runNamed(options.runId), () =>
        underSpan(tools instanceof Recorder ? tools.spanOf(id) : undefined, () => work(id)),
      ),
    );
  } catch (error) {
    await tools.error(id, error, { exitCode: call.exitCode }).catch(warn);
    throw error;
  } finally {
    runningCalls.delete(id);
  }
  await tools.success(id, result, { exitCode: call.exitCode }).catch(warn);
  return result;
}

/** The calls nested in one belong to its run. */
function runNamed(runId: StartOptions["runId"]): RunRef | undefined {
  if (runId === undefined) return currentRun();
  return runId === null ? undefined : (chainOf(currentRun()).find(({ id }) => id === runId) ?? { id: runId });
}

/** Gives a call that is under way the exit code of its command. It is stored when the call ends. */
export function setExitCode(id: string, exitCode: number | null): void {
  const [call, code] = [runningCalls.get(id), checkExitCode(exitCode)];
  if (call) call.exitCode = code;
}

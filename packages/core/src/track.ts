import { AgentFSError } from "@agentfs/db";
import { checkFlags, checkOptions, inContext } from "@agentfs/db/internal";
import { recordCall, setExitCode } from "@agentfs/recorder/internal";
import type { HandleState } from "./handle.js";

export interface TrackOptions {
  /** All of the call's writes make one commit, or none does. It never reruns, so a conflict gives `ECONFLICT`. */
  readonly atomic?: boolean;
  /** The framework's own id for the call. */
  readonly externalId?: string | null;
  /** By default the run around the call, if any. `null` records a call with no run. */
  readonly runId?: string | null;
}

/** What the callback of `track` is given. */
export interface TrackedCall {
  readonly id: string;
  /** Records the exit code of the command that the call ran. */
  setExitCode(exitCode: number | null): void;
}

export async function track<T>(
  { session, recorder }: HandleState,
  name: string,
  params: unknown,
  work: (call: TrackedCall) => T | Promise<T>,
  options: TrackOptions,
): Promise<T> {
  checkOptions(options, "the options of track", ["atomic", "externalId", "runId"]);
  checkFlags({ atomic: options.atomic });
  if (typeof work !== "function") throw new AgentFSError("EINVAL", "track takes a name, params and a function");
  const { externalId, runId } = options;
  return recordCall(recorder, { name, params, options: { externalId, runId, baseRevision: "head" } }, async (id) => {
    session.engine.checkedFor = id;
    const run = async () => work({ id, setExitCode: (code) => setExitCode(id, code) });
    try {
      return await (options.atomic ? session.transact(run, false) : run());
    } catch (error) {
      throw inContext(error, { operation: "track" });
    }
  });
}

import type { Runs, ToolCalls } from "@agentfs/recorder";
import type { Recorder } from "@agentfs/recorder/internal";
import type { HandleState } from "./handle.js";

/** The recorder's runs, with a `track` that closing the handle waits for. */
export function runsOf({ session, recorder: { runs } }: HandleState): Runs {
  return {
    track: (name, options, work) =>
      session.lifetime.hold({ operation: "runs.track" }, () => runs.track(name, options, work)),
    start: (name, options) => runs.start(name, options),
    finish: (id, end) => runs.finish(id, end),
    get: (id) => runs.get(id),
    find: (prefix) => runs.find(prefix),
    list: (options) => runs.list(options),
  };
}

/** The id of each call's run, by the call's id. It is known for a pruned call too. */
export function runsOfCalls(
  { tools }: { readonly tools: ToolCalls },
  ids: readonly string[],
): Promise<Map<string, string>> {
  return (tools as Recorder).runs.ofCalls(ids);
}

import { AgentFSError } from "@agentfs/db";
import { hasCode } from "@agentfs/db/internal";
import type { Recorder } from "@agentfs/recorder/internal";
import type { PurgeScope } from "./reach.js";

/** Blanks the payloads in the record of a call, or in those of a run, its calls and the runs nested in it. */
export async function purgeRecords(
  recorder: Recorder,
  target: { readonly call: string } | { readonly run: string },
  scope: PurgeScope,
  dryRun: boolean,
) {
  const id = "call" in target ? target.call : target.run;
  const { calls, runs } = await ("call" in target ? recordsOfCall(recorder, id) : recordsOfRun(recorder, id));
  const copies = { onlyOwn: scope === "own" };
  const workspaces = new Set<string>();
  const kept: string[] = [];
  for (const [log, ids] of [
    [recorder, calls],
    [recorder.runs, runs],
  ] as const) {
    for (const each of ids) {
      const holders = await log.holders(each, copies);
      for (const name of holders) workspaces.add(name);
      if (holders.length === 0 && (await isRecorded(log, each))) kept.push(each);
    }
  }
  if (!dryRun) {
    await recorder.erase(calls, copies);
    for (const run of runs) await recorder.runs.erase(run, copies);
  }
  return { versions: 0, kept, calls: [], workspaces: [...workspaces] };
}

/** A record that is damaged can be purged too. */
async function isRecorded(log: Recorder | Recorder["runs"], id: string): Promise<boolean> {
  try {
    return (await log.get(id)) !== undefined;
  } catch (error) {
    if (hasCode(error, "EIO") && error.key === id) return true;
    throw error;
  }
}

async function recordsOfCall(recorder: Recorder, id: string) {
  if (!(await isRecorded(recorder, id))) throw new AgentFSError("ENOENT", "there is no call with that id");
  return { calls: [id], runs: [] };
}

async function recordsOfRun(recorder: Recorder, id: string) {
  const isKnown = await isRecorded(recorder.runs, id);
  const linked = (await recorder.runs.calls(id)).filter(({ isFormer }) => !isFormer).map((call) => call.id);
  if (!isKnown && linked.length === 0) throw new AgentFSError("ENOENT", "there is no run with that id");
  return { calls: linked, runs: [...new Set([id, ...(await recorder.runs.ofCalls(linked)).values()])] };
}

// What a rewind does to the files. The workspace may be shared with other threads, whose work it must not take unasked.
import type { AgentFS, Outcome, Revision } from "@agentfs/core";
import { runsOfCalls } from "@agentfs/core/internal";
import { AgentFSError } from "@agentfs/db";
import { ancestors } from "@agentfs/tree";
import { threadOf } from "../requests.js";
import type { Saved, Threads } from "./threads.js";

export interface RewindOptions {
  /**
   * `"all"` restores the files, whoever has changed them since. `"own"` undoes only the thread's calls.
   * By default it is `"all"`, but gives `ECONFLICT` if that would take back a write of another thread.
   */
  readonly scope?: "all" | "own";
  /** Takes back only this file or folder. */
  readonly path?: string;
  /** Changes nothing, and tells what would change. */
  readonly dryRun?: boolean;
}

/** A revision that wrote files for a thread. */
interface ThreadWrite {
  /** Unknown once the record of its run has been pruned. */
  readonly thread: string | undefined;
  /** A rewind has none. */
  readonly callId?: string;
  readonly paths: readonly string[];
}

const PAGE = 500;

export async function rewindFiles(afs: AgentFS, threads: Threads, target: Saved, options: RewindOptions) {
  const { scope, path, dryRun } = options;
  if (scope === "own") return undoOwnCalls(afs, threads, target, options);
  if (scope !== undefined && scope !== "all") throw new AgentFSError("EINVAL", 'scope must be "all" or "own"');
  const outcome = await afs.history.restore(target.mark.revision, { path: path ?? "/", dryRun });
  if (scope === undefined) await assertTakesNoOthers(afs, threads, target, outcome);
  return outcome;
}

async function assertTakesNoOthers(afs: AgentFS, threads: Threads, target: Saved, { files }: Outcome): Promise<void> {
  if (files.length === 0) return;
  const changed = new Set(files.flatMap(({ path, from }) => (from === undefined ? [path] : [path, from])));
  const above = new Set([...changed].flatMap((path) => [...ancestors(path)]));
  // In a diff and in the log alike, a folder can stand for what it holds.
  const isChanged = (path: string) => above.has(path) || [path, ...ancestors(path)].some((each) => changed.has(each));
  for await (const { thread, paths } of writesSince(afs, threads, target)) {
    const path = thread === threadOf(target.thread) ? undefined : paths.find(isChanged);
    if (path === undefined) continue;
    if (thread === undefined) throw unknownWriter(path);
    throw new AgentFSError(
      "ECONFLICT",
      `the thread ${JSON.stringify(thread)} has written ${path} since that checkpoint; ` +
        'pass scope: "own" to keep its work, or scope: "all" to take that back too',
    );
  }
}

async function undoOwnCalls(afs: AgentFS, threads: Threads, target: Saved, { path, dryRun }: RewindOptions) {
  const { thread, graph } = target;
  const originOf = ({ id, copyOf }: Saved) => copyOf ?? id;
  let step = await threads.find({ thread, graph });
  while (step && originOf(step) !== originOf(target)) {
    step = step.parent === undefined ? undefined : await threads.find({ thread, graph, id: step.parent });
  }
  if (!step) {
    throw new AgentFSError(
      "EINVAL",
      'the thread has left that checkpoint\'s branch; only scope: "all" brings its files back',
    );
  }
  const calls = new Set<string>();
  for await (const write of writesSince(afs, threads, target)) {
    if (write.thread === undefined) throw unknownWriter(write.paths[0] as string);
    if (write.callId && write.thread === threadOf(thread)) calls.add(write.callId);
  }
  if (calls.size > 0) return afs.history.undo([...calls], { paths: [path ?? "/"], dryRun });
  return { revision: await afs.history.head(), files: [], keys: [], conflicts: [], skipped: [] };
}

function unknownWriter(path: string): AgentFSError {
  return new AgentFSError(
    "EPRUNED",
    `the run that wrote ${path} has been pruned, so its thread is unknown; pass scope: "all" to take back every write`,
  );
}

/** Newest first. What the thread's own rewinds have restored away is left out, since it is no longer there to take back. */
async function* writesSince(afs: AgentFS, threads: Threads, target: Saved): AsyncGenerator<ThreadWrite> {
  const since = target.mark.revision;
  const threadOfRun = new Map<string, string | null | undefined>();
  let next: Revision | undefined;
  for (let before = (await afs.history.head()) + 1; before > since + 1; ) {
    const page = await afs.history.log({ before, limit: Math.min(PAGE, before - since - 1) });
    if (page.length === 0) return;
    const runs = await runsOfCalls(
      afs,
      page.flatMap(({ callId, paths }) => (callId !== null && paths.length > 0 ? callId : [])),
    );
    for (const row of page) {
      const { revision, callId, paths, restore, undo } = row;
      const mayBeRewind = (restore ?? undo) !== undefined && next?.revision === revision + 1;
      const rewind = mayBeRewind && next && (await threads.rewindIn(next));
      next = row;
      if (revision <= since) return;
      if (revision >= before) continue;
      before = revision;
      const runId = callId === null ? undefined : runs.get(callId);
      if (rewind) {
        if (rewind.thread !== target.thread) yield { thread: rewind.thread, paths };
        else if (rewind.tookBack === "whole") before = rewind.mark.revision + 1;
      } else if (callId !== null && runId && paths.length > 0) {
        if (!threadOfRun.has(runId)) threadOfRun.set(runId, (await afs.runs.get(runId))?.thread);
        const thread = threadOfRun.get(runId);
        if (thread !== null) yield { thread, callId, paths };
      }
    }
  }
}

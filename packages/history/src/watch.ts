import { AgentFSError } from "@agentfs/db";
import { checkInteger, checkOptions, hasCode } from "@agentfs/db/internal";
import { type Engine, type HeadRow, revisionsAfter } from "@agentfs/workspace/internal";
import type { Handle } from "./handle.js";
import { HeadPoller } from "./head-poller.js";
import { describe, type Revision } from "./revision.js";

export interface WatchOptions {
  /** The last revision already seen. Default: the head when `watch` is called. */
  readonly since?: number;
  /** Ends the iteration, without an error. So does closing the handle. */
  readonly signal?: AbortSignal;
}

export function watch(handle: Handle, options: WatchOptions): AsyncIterableIterator<Revision> {
  const { engine, lifetime } = handle.session;
  const context = { operation: "history.watch" };
  // Read now, not at the first step, so that no write made after this call is missed.
  const start = lifetime.run(context, async () => {
    checkOptions(options, "the options of watch", ["since", "signal"]);
    if (options.signal !== undefined && !(options.signal instanceof AbortSignal)) {
      throw new AgentFSError("EINVAL", "signal must be an AbortSignal");
    }
    const head = await engine.head();
    const { revision } = head;
    const since = checkInteger(options.since ?? revision, "since");
    if (since <= revision) return { since, seen: engine.bookmark(head) };
    throw new AgentFSError("ENOENT", `there is no revision ${options.since}; the latest is ${revision}`);
  });
  start.catch(() => {});

  async function* follow(from: Awaited<typeof start>, signals: AbortSignal[]): AsyncGenerator<Revision> {
    for (let { since: last, seen } = from; !signals.some((signal) => signal.aborted); ) {
      const head = await engine.head();
      if (!seen.leadsTo(head)) await seen.assertSurvives(engine.db);
      seen = engine.bookmark(head);
      const lineage = engine.lineageAt(head.revision);
      if (lineage[0].revision <= last) await nextCommit(engine, head, signals);
      for await (const row of revisionsAfter(engine.db, lineage, last)) {
        const revision = await describe(engine.db, lineage, row, handle.mount);
        if (signals.some((signal) => signal.aborted)) return;
        if (revision) yield revision;
        last = row.revision;
      }
    }
  }

  const left = new AbortController();
  const revisions = (async function* () {
    const from = await start;
    const signals = [lifetime.signal, left.signal, ...(options.signal ? [options.signal] : [])];
    try {
      yield* lifetime.iterate(context, () => follow(from, signals));
    } catch (error) {
      if (!hasCode(error, "ECLOSED") || !lifetime.signal.aborted) throw error;
    }
  })();
  // A generator's own `return` queues behind a pending step, which would wait for the next write.
  const finish = revisions.return.bind(revisions);
  revisions.return = (value) => {
    left.abort();
    return finish(value);
  };
  return revisions;
}

/** Commits of this process wake a watcher at once. Those of others are found by asking. */
async function nextCommit({ db, events }: Engine, seen: HeadRow, signals: readonly AbortSignal[]): Promise<void> {
  if (signals.some((signal) => signal.aborted)) return;
  let stop = () => {};
  await new Promise<void>((resolve, fail) => {
    const wake = () => resolve();
    const stopPolling = HeadPoller.of(db).add({ seen, wake, fail });
    events.on("commit", wake);
    for (const signal of signals) signal.addEventListener("abort", wake);
    stop = () => {
      stopPolling();
      events.off("commit", wake);
      for (const signal of signals) signal.removeEventListener("abort", wake);
    };
  }).finally(() => stop());
}

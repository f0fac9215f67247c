/*
 * A rewind deletes nothing. As LangGraph's own time travel does, it adds a copy of the checkpoint beside the original:
 *
 *   1 - 2 - 3 - 4        rewinding to 2 adds 2', which is now the latest, and restores the files of 2
 *     \ 2'               rewinding to 4 afterwards brings that turn back, with its files
 *
 * The copy has none of the original's pending writes, so the steps whose files were taken back run again.
 */
import type { AgentFS, Outcome } from "@agentfs/core";
import { assertOwnMark } from "@agentfs/core/internal";
import { AgentFSError } from "@agentfs/db";
import { checkFlags, checkOptions } from "@agentfs/db/internal";
import { emptyCheckpoint, type SerializerProtocol, uuid6 } from "@langchain/langgraph-checkpoint";
import { type Config, configOf, requireThread } from "./config.js";
import { type RewindOptions, rewindFiles } from "./rewind-files.js";
import { type Saved, Threads } from "./threads.js";

export interface Rewound extends Outcome {
  /** Names the thread's latest checkpoint. After a dry run, it names the one that was asked for. */
  readonly config: Config;
}

export async function rewindThread(
  afs: AgentFS,
  serde: SerializerProtocol,
  config: Config,
  options: RewindOptions,
): Promise<Rewound> {
  checkOptions(options, "the options of rewind", ["scope", "path", "dryRun"]);
  checkFlags({ dryRun: options.dryRun });
  const threads = new Threads(afs);
  const { outcome, latest } = await afs.transaction(async () => {
    const target = await findTarget(afs, threads, config);
    const outcome = await rewindFiles(afs, threads, target, options);
    if (options.dryRun) return { outcome, latest: target };
    const isWhole = options.scope !== "own" && (options.path ?? "/") === "/";
    const extent = isWhole ? "whole" : "part";
    const latest = await addCopy(threads, serde, target, outcome.files.length > 0 ? extent : undefined);
    await rewindSubgraphs(threads, serde, target);
    return { outcome, latest };
  });
  return { ...outcome, config: configOf(latest) };
}

export async function forkThread<Handle extends AgentFS>(
  afs: Handle,
  serde: SerializerProtocol,
  config: Config,
  name: string,
): Promise<Handle> {
  const target = await findTarget(afs, new Threads(afs), config);
  const fork = await afs.fork(name);
  try {
    await rewindThread(fork, serde, configOf(target), { scope: "all" });
    return fork;
  } catch (error) {
    await fork.close();
    await afs.workspaces.delete(name);
    throw error;
  }
}

async function findTarget(afs: AgentFS, threads: Threads, config: Config): Promise<Saved> {
  const place = requireThread(config);
  if (place.graph !== "") {
    throw new AgentFSError("EINVAL", "this is a subgraph's checkpoint; name one from the thread's getStateHistory");
  }
  const target = await threads.find(place);
  if (!target) {
    throw new AgentFSError(
      "ENOENT",
      `the thread ${JSON.stringify(place.thread)} has no checkpoint ${place.id ?? "yet"}`,
    );
  }
  await assertOwnMark(afs, target.mark);
  return target;
}

/** A subgraph with a task's id in its name starts afresh in each task. Any other carries on from its latest checkpoint. */
async function rewindSubgraphs(threads: Threads, serde: SerializerProtocol, target: Saved): Promise<void> {
  const { thread } = target;
  for await (const latest of threads.latestOfEachGraph(thread)) {
    if (latest.graph === "" || latest.graph.includes(":") || latest.id < target.id) continue;
    const { value: then } = await threads.list(thread, latest.graph, target.id).next();
    await (then ? addCopy(threads, serde, then) : addEmpty(threads, serde, latest));
  }
}

async function addCopy(threads: Threads, serde: SerializerProtocol, original: Saved, tookBack?: Saved["tookBack"]) {
  const { thread, copyOf = original.id } = original;
  const id = await nextId(threads, original);
  const before = await serde.loadsTyped(...(await threads.read(thread, original.metadata)));
  const metadata = await serde.dumpsTyped({ ...before, source: "fork" });
  return threads.add(thread, (keep) => ({ ...original, id, copyOf, tookBack, metadata: keep(metadata) }));
}

/** For a subgraph that had not run yet. */
async function addEmpty(threads: Threads, serde: SerializerProtocol, latest: Saved): Promise<Saved> {
  const { thread, graph, mark } = latest;
  const place = { thread, graph, id: await nextId(threads, latest) };
  const frame = await serde.dumpsTyped(emptyCheckpoint());
  const metadata = await serde.dumpsTyped({ source: "fork", step: -2, parents: {} });
  return threads.add(thread, (keep) => ({
    ...place,
    mark,
    frame: keep(frame),
    metadata: keep(metadata),
    channels: [],
  }));
}

/** LangGraph orders checkpoints by their ids, which it makes from the clock. */
async function nextId(threads: Threads, { thread, graph }: Saved): Promise<string> {
  const latest = await threads.find({ thread, graph });
  const id = uuid6(0);
  if (!latest || id > latest.id) return id;
  throw new AgentFSError("ECONFLICT", "the thread's latest checkpoint is ahead of this machine's clock");
}

import { isDeepStrictEqual } from "node:util";
import type { AgentFS } from "@agentfs/core";
import { leaveScope } from "@agentfs/core/internal";
import { AgentFSError } from "@agentfs/db";
import { checkOptions, KeyedMutex } from "@agentfs/db/internal";
import {
  BaseCheckpointSaver,
  type ChannelVersions,
  type Checkpoint,
  type CheckpointListOptions,
  type CheckpointMetadata,
  type CheckpointPendingWrite,
  type CheckpointTuple,
  maxChannelVersion,
  type PendingWrite,
  type SerializerProtocol,
  TASKS,
  WRITES_IDX_MAP,
} from "@langchain/langgraph-checkpoint";
import { type Config, configOf, placeOf, requireThread } from "./config.js";
import { forkThread, type Rewound, rewindThread } from "./rewind.js";
import type { RewindOptions } from "./rewind-files.js";
import { StepMarks } from "./step-marks.js";
import { type Saved, Threads, type Value } from "./threads.js";

export interface CheckpointerOptions {
  /** By default LangGraph's own. */
  readonly serde?: SerializerProtocol;
}

/** A LangGraph checkpointer whose checkpoints each note the state of the workspace's files. */
export interface Checkpointer<Handle = AgentFS> extends BaseCheckpointSaver {
  /** Makes a checkpoint its thread's latest, and the files as they were then, in one commit. */
  rewind(config: Config, options?: RewindOptions): Promise<Rewound>;
  /** A new workspace in which the thread and the files are rewound to a checkpoint. Close its handle when done. */
  fork(config: Config, name: string): Promise<Handle>;
}

export function createCheckpointer<Handle extends AgentFS>(
  afs: Handle,
  options: CheckpointerOptions = {},
): Checkpointer<Handle> {
  if (typeof afs?.transaction !== "function") throw new AgentFSError("EINVAL", "a checkpointer needs an AgentFS");
  checkOptions(options, "the options of createCheckpointer", ["serde"]);
  return new AgentFSSaver(afs, options.serde);
}

/** It saves outside the caller's call and transaction, so that no undo takes away a chunk that later checkpoints share. */
class AgentFSSaver<Handle extends AgentFS> extends BaseCheckpointSaver implements Checkpointer<Handle> {
  readonly #afs: Handle;
  readonly #threads: Threads;
  readonly #marks: StepMarks;
  /** A task's later interrupt must replace its earlier one, and LangGraph does not wait between them. */
  readonly #tasks = new KeyedMutex();

  constructor(afs: Handle, serde: SerializerProtocol | undefined) {
    super(serde);
    this.#afs = afs;
    this.#threads = new Threads(afs);
    this.#marks = new StepMarks(afs);
  }

  override getNextVersion(current: number | undefined): number {
    return this.#marks.nextVersion(current);
  }

  async put(config: Config, checkpoint: Checkpoint, metadata: CheckpointMetadata, newVersions?: ChannelVersions) {
    const { thread, graph, id: parent } = requireThread(config);
    const { channel_values, ...frame } = checkpoint;
    // A channel with no new version is an earlier checkpoint's, and the first of a thread has none before it.
    const isFirst = parent === undefined && metadata?.source === "input";
    const names = Object.keys(channel_values ?? {}).filter((name) => !isFirst || !newVersions || name in newVersions);
    const [mark, frameBytes, metadataBytes, values] = await Promise.all([
      this.#marks.take(newVersions ?? {}),
      this.serde.dumpsTyped(frame),
      this.serde.dumpsTyped(metadata),
      Promise.all(names.map(async (name) => [name, await this.serde.dumpsTyped(channel_values[name])] as const)),
    ]);
    const save = () =>
      this.#threads.add(thread, (keep) => ({
        thread,
        graph,
        id: checkpoint.id,
        parent,
        mark,
        frame: keep(frameBytes),
        metadata: keep(metadataBytes),
        channels: values.map(([name, value]) => [name, keep(value)]),
      }));
    return configOf(await leaveScope(save));
  }

  async putWrites(config: Config, writes: PendingWrite[], task: string, path = ""): Promise<void> {
    const { thread, graph, id } = requireThread(config);
    if (id === undefined) throw new AgentFSError("EINVAL", "writes need a checkpoint_id in config.configurable");
    const serialize = async ([channel, value]: PendingWrite, i: number) => ({
      index: Object.hasOwn(WRITES_IDX_MAP, channel) ? (WRITES_IDX_MAP[channel] as number) : i,
      channel,
      value: await this.serde.dumpsTyped(value),
    });
    const save = async () =>
      this.#threads.addWrites({ thread, graph, id }, task, path, await Promise.all(writes.map(serialize)));
    await leaveScope(() => this.#tasks.run(`${id}/${task}`, save));
  }

  async getTuple(config: Config): Promise<CheckpointTuple | undefined> {
    const { thread, graph = "", id } = placeOf(config);
    const saved = thread === undefined ? undefined : await this.#threads.find({ thread, graph, id });
    return saved && this.#tupleOf(saved);
  }

  async *list(config: Config, options: CheckpointListOptions = {}): AsyncGenerator<CheckpointTuple> {
    const { thread, graph, id } = placeOf(config);
    const filter = Object.entries(options.filter ?? {});
    let left = options.limit ?? Number.POSITIVE_INFINITY;
    if (left <= 0) return;
    for await (const saved of this.#threads.list(thread, graph, placeOf(options.before).id)) {
      if (id !== undefined && saved.id !== id) continue;
      const metadata = filter.length > 0 && (await this.#load(saved, saved.metadata));
      if (!filter.every(([name, value]) => isDeepStrictEqual(metadata?.[name], value))) continue;
      yield await this.#tupleOf(saved);
      if (--left <= 0) return;
    }
  }

  async deleteThread(threadId: string): Promise<void> {
    await this.#threads.delete(requireThread({ configurable: { thread_id: threadId } }).thread);
  }

  rewind(config: Config, options: RewindOptions = {}): Promise<Rewound> {
    return rewindThread(this.#afs, this.serde, config, options);
  }

  fork(config: Config, name: string): Promise<Handle> {
    return forkThread(this.#afs, this.serde, config, name);
  }

  async #load({ thread }: Saved, value: Value) {
    return this.serde.loadsTyped(...(await this.#threads.read(thread, value)));
  }

  async #writesOf(saved: Saved, id: string): Promise<CheckpointPendingWrite[]> {
    const writes = await this.#threads.writesOf({ ...saved, id });
    return Promise.all(writes.map(async ({ task, channel, value }) => [task, channel, await this.#load(saved, value)]));
  }

  async #tupleOf(saved: Saved): Promise<CheckpointTuple> {
    const { parent } = saved;
    const [frame, metadata, channels, pendingWrites] = await Promise.all([
      this.#load(saved, saved.frame),
      this.#load(saved, saved.metadata),
      Promise.all(saved.channels.map(async ([name, value]) => [name, await this.#load(saved, value)])),
      this.#writesOf(saved, saved.id),
    ]);
    const checkpoint: Checkpoint = { ...frame, id: saved.id, channel_values: Object.fromEntries(channels) };
    const tuple = { config: configOf(saved), checkpoint, metadata, pendingWrites };
    if (parent === undefined) return tuple;
    if (checkpoint.v < 4) addSends(checkpoint, await this.#writesOf(saved, parent));
    return { ...tuple, parentConfig: configOf({ ...saved, id: parent }) };
  }
}

/** Before version 4, the tasks sent to a checkpoint were kept only among its parent's writes. */
function addSends(checkpoint: Checkpoint, writesOfParent: readonly CheckpointPendingWrite[]): void {
  const versions = Object.values(checkpoint.channel_versions);
  checkpoint.channel_values[TASKS] = writesOfParent.filter(([, name]) => name === TASKS).map(([, , send]) => send);
  checkpoint.channel_versions[TASKS] = versions.length > 0 ? maxChannelVersion(...versions) : 1;
}

/*
 * How threads lie among a workspace's keys, in three namespaces:
 *
 *   langgraph:checkpoints   <thread>/<graph>/<id, newest first>    a `Saved`
 *   langgraph:writes        <thread>/<graph>/<id>/<task>           a `TaskWrites`
 *   langgraph:chunks        <thread>/<hash>                        a part of a large value
 *
 * `graph` is LangGraph's `checkpoint_ns`. Short of deleting a thread, keys are only added and none points to the latest,
 * so a merge of two workspaces that both went on with a thread has all that each checkpoint needs.
 */
import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { AgentFS, Revision } from "@agentfs/core";
import { changeKeys, type Mark } from "@agentfs/core/internal";
import { compareWritesSortKeys } from "@langchain/langgraph-checkpoint";
import { CHUNKS, type Kept, NewChunks, readChunks } from "./chunks.js";

export interface Place {
  readonly thread: string;
  readonly graph: string;
  readonly id: string;
}

/** What a serializer gives: a type and bytes. */
export type Serialized = readonly [string, Uint8Array];
export type Value = readonly [string, Kept];

export interface Saved extends Place {
  readonly parent?: string;
  /** The first checkpoint of which a rewind made this a copy. */
  readonly copyOf?: string;
  /** Set if that rewind changed files, which it did in the revision before this copy's. `whole` is a restore of `/`. */
  readonly tookBack?: "whole" | "part";
  /** The state of the files. */
  readonly mark: Mark;
  /** The checkpoint without its channels' values. */
  readonly frame: Value;
  readonly metadata: Value;
  readonly channels: readonly (readonly [string, Value])[];
}

export interface Write<V> {
  /** Its place among the task's writes. An error, an interrupt and the like each have a negative one. */
  readonly index: number;
  readonly channel: string;
  readonly value: V;
}

interface TaskWrites {
  readonly task: string;
  readonly path: string;
  readonly writes: readonly Write<Value>[];
}

const CHECKPOINTS = "langgraph:checkpoints";
const WRITES = "langgraph:writes";
const MAX_LABEL_BYTES = 200;
const PAGE = 100;

export class Threads {
  readonly #afs: AgentFS;
  readonly #checkpoints: AgentFS["kv"];

  constructor(afs: AgentFS) {
    this.#afs = afs;
    this.#checkpoints = afs.kv.namespace(CHECKPOINTS);
  }

  async read(thread: string, [type, kept]: Value): Promise<Serialized> {
    // A copy, since a small Buffer shares its memory with others.
    return [type, new Uint8Array(await readChunks(this.#afs, prefixOf(thread), kept))];
  }

  /** Stores the checkpoint that `make` gives, with the values that it keeps. */
  async add(thread: string, make: (keep: (value: Serialized) => Value) => Saved): Promise<Saved> {
    const chunks = new NewChunks(prefixOf(thread));
    const saved = make(([type, bytes]) => [type, chunks.add(bytes)]);
    const packed = pack(saved);
    await changeKeys(this.#afs, async (batch) => {
      await chunks.store(batch);
      batch.set(CHECKPOINTS, keyOf(saved), packed);
    });
    return saved;
  }

  /** Without an id, the latest. */
  async find({ thread, graph, id }: Omit<Place, "id"> & { id?: string }): Promise<Saved | undefined> {
    const [key] = id
      ? [keyOf({ thread, graph, id })]
      : await this.#checkpoints.scan(prefixOf(thread, graph), { limit: 1 });
    return key === undefined ? undefined : this.#at(key);
  }

  /** The copy that a rewind made after it changed files, if that is what a revision wrote. */
  async rewindIn({ keys }: Revision): Promise<Saved | undefined> {
    const key = keys.find(({ namespace }) => namespace === CHECKPOINTS)?.key;
    const saved = key === undefined ? undefined : await this.#at(key);
    return saved?.tookBack && saved;
  }

  async #at(key: string): Promise<Saved | undefined> {
    const bytes = await this.#checkpoints.get<Buffer>(key);
    return bytes && unpack<Saved>(bytes);
  }

  /** Newest first. */
  async *list(thread: string | undefined, graph: string | undefined, before?: string): AsyncGenerator<Saved> {
    for await (const key of this.#keys(thread, graph, before ? newestFirst(before) : "")) {
      const saved = await this.#at(key);
      if (saved && (graph ?? saved.graph) === saved.graph) yield saved;
    }
  }

  async *#keys(thread: string | undefined, graph: string | undefined, after: string): AsyncGenerator<string> {
    if (thread === undefined || graph === undefined) {
      const keys = await this.#checkpoints.scan(thread === undefined ? "" : prefixOf(thread));
      const ranked = keys.map((key) => ({ key, rank: key.slice(key.lastIndexOf("/") + 1) }));
      ranked.sort((a, b) => (a.rank < b.rank ? -1 : Number(a.rank > b.rank)));
      for (const { key, rank } of ranked) if (rank > after) yield key;
      return;
    }
    const prefix = prefixOf(thread, graph);
    for (let last: string | undefined = prefix + after; last !== undefined; ) {
      const keys: string[] = await this.#checkpoints.scan(prefix, { after: last, limit: PAGE });
      yield* keys;
      last = keys[PAGE - 1];
    }
  }

  /** The latest checkpoint of the thread's own graph, and of each subgraph. */
  async *latestOfEachGraph(thread: string): AsyncGenerator<Saved> {
    for (let after = ""; ; ) {
      const [key] = await this.#checkpoints.scan(prefixOf(thread), { after, limit: 1 });
      if (key === undefined) return;
      const saved = await this.#at(key);
      if (saved) yield saved;
      after = key.slice(0, key.lastIndexOf("/") + 1) + newestFirst("");
    }
  }

  /** A write that is there stays, unless its index is negative. */
  addWrites({ thread, graph, id }: Place, task: string, path: string, given: readonly Write<Serialized>[]) {
    const key = prefixOf(thread, graph, id, task);
    const chunks = new NewChunks(prefixOf(thread));
    const kept = given.map(({ value: [type, bytes], ...write }) => ({
      ...write,
      value: [type, chunks.add(bytes)] as const,
    }));
    return changeKeys(this.#afs, async (batch) => {
      const [bytes] = await batch.getMany<Buffer>(WRITES, [key]);
      const before = bytes && unpack<TaskWrites>(bytes);
      const writes = new Map(before?.writes.map((write) => [write.index, write]));
      const added = kept.filter(({ index }) => index < 0 || !writes.has(index));
      if (added.length === 0) return;
      for (const write of added) writes.set(write.index, write);
      await chunks.store(batch);
      batch.set(WRITES, key, pack<TaskWrites>({ task, path: before?.path || path, writes: [...writes.values()] }));
    });
  }

  /** In the order in which LangGraph applies them. */
  async writesOf({ thread, graph, id }: Place): Promise<(Write<Value> & { task: string })[]> {
    const all = [];
    for await (const { value } of this.#afs.kv.namespace(WRITES).entries<Buffer>(prefixOf(thread, graph, id))) {
      const { task, path, writes } = unpack<TaskWrites>(value);
      for (const write of writes) all.push({ ...write, task, path });
    }
    return all.sort((a, b) => compareWritesSortKeys([a.path, a.task, a.index], [b.path, b.task, b.index]));
  }

  delete(thread: string): Promise<void> {
    return changeKeys(this.#afs, async (batch) => {
      for (const namespace of [CHECKPOINTS, WRITES, CHUNKS]) await batch.deleteUnder(namespace, prefixOf(thread));
    });
  }
}

function keyOf({ thread, graph, id }: Place): string {
  return prefixOf(thread, graph) + newestFirst(id);
}

/** Any text can be a name. As JSON, none is the start of another. */
function prefixOf(...names: string[]): string {
  const labels = names.map((name) => {
    const json = JSON.stringify(name);
    return Buffer.byteLength(json) > MAX_LABEL_BYTES ? `#${createHash("sha256").update(json).digest("hex")}` : json;
  });
  return `${labels.join("/")}/`;
}

/** Keys are read in rising order only, so this turns the order of ids round. */
function newestFirst(id: string): string {
  return `${Buffer.from(Buffer.from(id).map((byte) => ~byte)).toString("hex")}~`;
}

function pack<T>(record: T): Buffer {
  return deflateRawSync(JSON.stringify(record));
}

function unpack<T>(bytes: Buffer): T {
  return JSON.parse(inflateRawSync(bytes).toString());
}

/*
 * Chunks whose data lies in a bucket. Such a chunk's row names its object, and is the only record of it, so:
 *
 *   to store    1. commit the row    2. put the object       3. let writers share it, and files point to it
 *   to free     1. find it unused    2. delete the object    3. delete the row
 *
 * Wherever a process dies, each object has a row, through which a later collection finds it. No bucket is ever listed.
 */
import { type AgentDB, AgentFSError, type Key, type Reader, type Row, type Table } from "@agentfs/db";
import { Semaphore } from "@agentfs/db/internal";
import { type ChunkRow, chunks, MAX_OBJECT_BYTES } from "../tables.js";

/** Where large content goes, as `s3()` gives it. Every failure is an `AgentFSError`. */
export interface Bucket {
  /** Such as `s3://notes/agents/`. Each object's name follows it. */
  readonly location: string;
  /** Shorter content stays in the database. */
  readonly minBytes: number;
  put(name: string, data: Uint8Array): Promise<void>;
  /** Nothing, if there is no such object. */
  get(name: string): Promise<Uint8Array | undefined>;
  /** An absent object is no error. */
  delete(name: string): Promise<void>;
}

const MAX_NAME_BYTES = 64;
const REQUESTS_AT_ONCE = 16;
const BUCKET = Symbol("bucket");

const joined = new WeakMap<Bucket, WeakMap<AgentDB, AgentDB>>();

/** A database whose `get` gives chunks with their data, wherever that lies. A missing object reads as a missing row. */
export function withBucket(db: AgentDB, bucket: Bucket | undefined): AgentDB {
  if (bucket === undefined || bucketOf(db) === bucket) return db;
  if (typeof bucket?.location !== "string" || typeof bucket.put !== "function") {
    throw new AgentFSError("EINVAL", "content must be what s3() of agentfs/s3 gives");
  }
  if (Buffer.byteLength(bucket.location) > MAX_OBJECT_BYTES - MAX_NAME_BYTES) {
    throw new AgentFSError(
      "EINVAL",
      `a bucket's name and prefix are limited to ${MAX_OBJECT_BYTES - MAX_NAME_BYTES} bytes`,
    );
  }
  if (typeof db?.migrate !== "function") return db;
  // Handles share their caches and their queue of writes only if they have the same `AgentDB`.
  const known = joined.get(bucket) ?? new WeakMap<AgentDB, AgentDB>();
  const transaction: AgentDB["transaction"] = (work, options) =>
    db.transaction((tx) => work(overriding(tx, { get: fillingIn(tx, bucket) })), options);
  const both = known.get(db) ?? overriding(db, { [BUCKET]: bucket, get: fillingIn(db, bucket), transaction });
  joined.set(bucket, known.set(db, both));
  return both;
}

export function bucketOf(db: AgentDB): Bucket | undefined {
  return (db as { [BUCKET]?: Bucket } | undefined)?.[BUCKET];
}

function overriding<T extends object>(target: T, overrides: Record<PropertyKey, unknown>): T {
  return new Proxy(target, {
    get(_, name) {
      if (Object.hasOwn(overrides, name)) return overrides[name];
      const value = target[name as keyof T];
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
}

function fillingIn(reader: Reader, bucket: Bucket): Reader["get"] {
  const fill = async (row: ChunkRow | undefined) => {
    const name = row?.object && nameIn(bucket, row.object);
    if (!row || !name) return row;
    const data = await bucket.get(name);
    return data && { ...row, data };
  };
  return <R extends Row>(table: Table<R>, keys: readonly Key[]) =>
    table === (chunks as Table)
      ? (reader.get(chunks, keys).then((rows) => sideBySide(rows, fill)) as Promise<(R | undefined)[]>)
      : reader.get(table, keys);
}

function nameIn({ location }: Bucket, object: string): string | undefined {
  return object.slice(0, object.lastIndexOf("/") + 1) === location ? object.slice(location.length) : undefined;
}

/** The row without its data. `writer` is random, since a restored database gives out its ids again. */
export function inBucket(row: ChunkRow, bucket: Bucket, writer: string): ChunkRow {
  return { ...row, object: `${bucket.location}${writer}${row.content}`, data: null };
}

export async function putObjects(bucket: Bucket, objects: readonly { object: string; data: Uint8Array }[]) {
  await sideBySide(objects, ({ object, data }) => bucket.put(nameIn(bucket, object) as string, data));
}

export async function deleteObjects(db: AgentDB, objects: readonly string[]): Promise<void> {
  await sideBySide(objects, async (object) => {
    const { bucket, name } = reach(db, object);
    await bucket.delete(name);
  });
}

/** Deletes the objects of those of `rows` that the database no longer has. */
export async function deleteUnrecorded(db: AgentDB, family: number, rows: readonly ChunkRow[]): Promise<void> {
  const objects = rows.flatMap(({ object }) => object ?? []);
  const ranges = objects.map((object) => ({ index: "object", prefix: [family, object], limit: 1 }));
  const found = await db.scan(chunks, ranges, ["object"]);
  await deleteObjects(
    db,
    objects.filter((_, i) => found[i]?.length === 0),
  );
}

/** For work that must not begin unless it can get at every object of the family. */
export async function assertObjectsInReach(db: AgentDB, family: number): Promise<void> {
  const ends = [false, true].map((reverse) => ({ index: "object", prefix: [family], reverse, limit: 1 }));
  for (const { object } of (await db.scan(chunks, ends, ["object"])).flat()) reach(db, object as string);
}

function reach(db: AgentDB, object: string): { bucket: Bucket; name: string } {
  const bucket = bucketOf(db);
  const name = bucket && nameIn(bucket, object);
  if (!bucket || !name) throw notInReach(object);
  return { bucket, name };
}

export function notInReach(object: string): AgentFSError {
  const location = object.slice(0, object.lastIndexOf("/") + 1);
  const advice = "open it with content: s3(…) for that bucket and prefix, or set AGENTFS_CONTENT for the command";
  return new AgentFSError("ENOTSUP", `this workspace keeps its large content in ${location}; ${advice}`);
}

/** No request is still under way when it rejects, so that what follows a failure cannot be overtaken by one. */
async function sideBySide<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const places = new Semaphore(REQUESTS_AT_ONCE);
  const failure = new AbortController();
  const outcomes = await Promise.allSettled(
    items.map(async (item) => {
      await places.acquire();
      try {
        failure.signal.throwIfAborted();
        return await work(item);
      } catch (error) {
        failure.abort(error);
        throw error;
      } finally {
        places.release();
      }
    }),
  );
  failure.signal.throwIfAborted();
  return outcomes.map((outcome) => (outcome as PromiseFulfilledResult<R>).value);
}

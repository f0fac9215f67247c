// The measurements that `apart` runs.
import assert from "node:assert/strict";
import { createCipheriv, randomBytes } from "node:crypto";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { crc32 } from "node:zlib";
import { peakMemoryMb } from "@agentfs/test-servers/peak-memory";
import { AgentFS } from "agentfs";
import { timed } from "./measure.js";

async function timedOn(db: string, work: (afs: AgentFS) => Promise<unknown>): Promise<{ ms: number }> {
  await using afs = await AgentFS.open({ db });
  return { ms: await timed(() => work(afs)) };
}

async function bytesKept(): Promise<number> {
  setFlagsFromString("--expose-gc");
  // Buffers are freed some time after the collection that finds them dead.
  for (let round = 0; round < 2; round++) await sleep(50, runInNewContext("gc")());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const undoLast = async ({ history }: AgentFS) => (await history.undo(await history.head())).files.length;

/** Each gives the number of files that it dealt with. */
const ON_LARGE_FOLDER = {
  list: async ({ fs }: AgentFS) => (await fs.readdir("/large")).length,
  async remove(afs: AgentFS, count: number) {
    await afs.fs.remove("/large");
    return (await afs.fs.exists("/large")) ? 0 : count;
  },
  undo: undoLast,
  "undo the undo": undoLast,
  "restore the folder": async ({ history }: AgentFS) =>
    (await history.restore("full", { path: "/large" })).files.length,
  "restore everything": async ({ history }: AgentFS) => (await history.restore("full")).files.length,
};

export const JOBS = {
  async stream(db: string, mebibytes: number) {
    await using afs = await AgentFS.open({ db });
    await afs.kv.set("beside", 0);
    // No block repeats another, since equal chunks would be stored once.
    const noise = createCipheriv("aes-128-ctr", randomBytes(16), Buffer.alloc(16));
    const zeros = Buffer.alloc(1 << 20);
    const sums = { written: 0, read: 0 };
    const beside = { running: true, writes: 0, slowestMs: 0 };
    const writer = (async () => {
      for (; beside.running; beside.writes++) {
        beside.slowestMs = Math.max(beside.slowestMs, await timed(() => afs.kv.increment("beside")));
        await sleep(10);
      }
    })();
    function* blocks() {
      for (let i = 0; i < mebibytes; i++) {
        const block = noise.update(zeros);
        sums.written = crc32(block, sums.written);
        yield block;
      }
    }
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    const inMs = await timed(() => afs.fs.writeFile("/large", blocks()));
    const outMs = await timed(async () => {
      for await (const part of afs.fs.createReadStream("/large")) sums.read = crc32(part, sums.read);
    });
    beside.running = false;
    await writer;
    assert.equal(sums.read, sums.written);
    assert.equal(await afs.kv.get("beside"), beside.writes);
    return { inMs, outMs, stallMs: delay.max / 1e6, ...beside };
  },

  import: (db: string, count: number, top: string) =>
    timedOn(db, async (afs) => assert.equal((await afs.importDirectory(top, "/")).files, count)),

  walk: (db: string, count: number) =>
    timedOn(db, async ({ fs }) => {
      let files = 0;
      for await (const { type } of fs.walk("/")) if (type === "file") files++;
      assert.equal(files, count);
    }),

  statistics: (db: string, count: number) =>
    timedOn(db, async ({ tools }) =>
      assert.equal(
        (await tools.statistics()).reduce((sum, row) => sum + row.totalCalls, 0),
        count,
      ),
    ),

  largeFolder: (db: string, count: number, step: keyof typeof ON_LARGE_FOLDER) =>
    timedOn(db, async (afs) => assert.equal(await ON_LARGE_FOLDER[step](afs, count), count)),

  async seal(db: string) {
    let checkpoint = "";
    return { ...(await timedOn(db, async ({ audit }) => (checkpoint = await audit.seal()))), checkpoint };
  },

  /** Times the first query, and then asks the others, for their memory. */
  async search(db: string, queries: string[]) {
    await using afs = await AgentFS.open({ db });
    const before = await bytesKept();
    const ms = await timed(() => afs.search(queries[0] as string));
    for (const query of queries) await afs.search(query);
    return { ms, keptBytes: (await bytesKept()) - before };
  },

  verify: (db: string, checkpoint: string) =>
    timedOn(db, async ({ audit }) => assert.deepEqual((await audit.verify({ checkpoint })).problems, [])),

  check: (db: string, _count: number) => timedOn(db, async (afs) => assert.ok((await afs.check()).ok)),
};

const [name, args = "[]"] = process.argv.slice(2);
const job = JOBS[name as keyof typeof JOBS] as (...args: unknown[]) => Promise<object>;
const result = await job(...JSON.parse(args));
console.log(JSON.stringify({ ...result, peakMb: peakMemoryMb() }));

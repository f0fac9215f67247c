// A writer comes to share a chunk that nothing uses any more, just as upkeep frees it. Each runs whole between any two
// steps of the other.
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { freshDatabase, noise } from "./database.js";

/** `db`, and a way to have something happen after its nth write, or read of content, from now. */
function interruptible(db) {
  let next = null;
  const proxy = new Proxy(db, {
    get(target, method) {
      const member = target[method];
      if (typeof member !== "function") return member;
      return async (...args) => {
        const result = await member.apply(target, args);
        const isStep = !["get", "scan"].includes(method) || /^fs_(hash|hold|chunk|inode)$/.test(args[0].name);
        if (next && isStep && --next.steps === 0) await next.work();
        return result;
      };
    },
  });
  /** Gives whether `main` had that many steps. */
  async function during(main, steps, work) {
    next = { steps, work };
    await main();
    const wasReached = next.steps <= 0;
    next = null;
    return wasReached;
  }
  return { db: proxy, during };
}

/** The order of steps is all that matters here, so the objects lie in memory. */
function bucket() {
  const objects = new Map();
  const [put, get] = [async (name, data) => void objects.set(name, data), async (name) => objects.get(name)];
  return { location: "s3://races/", minBytes: 2048, put, get, delete: async (name) => void objects.delete(name) };
}

const write = ({ fs }, bytes) => fs.writeFile("/new", bytes);
const prune = async ({ history }) => history.prune({ before: await history.head() });
const purge = ({ history }) => history.purge({ path: "/old" });
const RACES = [
  ["a write beside a purge", write, purge],
  // Its commit presumes that the chunk is new, and learns otherwise.
  ["a write of one chunk beside a purge", write, purge, { size: 2000 }],
  ["a write beside a prune", write, prune],
  ["a transaction beside a purge", (afs, bytes) => afs.transaction((tx) => write(tx, bytes)), purge],
  // Zeros are one chunk many times over, which makes the upload store a parcel ahead of its commit at little cost.
  ["an upload beside a purge", (afs, bytes) => write(afs, [bytes, Buffer.alloc(2_300_000)]), purge],
  ["a write to a bucket beside a prune", write, prune, { bucket }],
];

describe.each(backends.filter(({ shared }) => shared))("a chunk that is reused as it is freed, on $name", (backend) => {
  // Upkeep takes the same steps on every backend. A server adds the commit that takes no lock.
  it.each(backend.adapter === "sqlite" ? RACES : RACES.slice(0, 2))(
    "survives %s",
    async (_, write, free, { size = 60_000, bucket } = {}) => {
      const { connect, open } = await freshDatabase(backend);
      const sides = [interruptible(connect()), interruptible(connect())];
      const options = { durability: "relaxed", content: bucket?.() };
      const parent = await open({ ...options, db: sides[0].db });
      await parent.fork("fork").then((fork) => fork.close());
      const fork = await open({ ...options, db: sides[1].db, workspace: "fork" });
      const judge = await open({ ...options, workspace: "fork" });
      const counts = [];
      for (const paused of [0, 1]) {
        let steps = 0;
        for (let wasReached = true; wasReached; ) {
          const bytes = noise(`${paused} ${++steps}`, size);
          await parent.fs.writeFile("/old", bytes);
          await parent.fs.remove("/old");
          await fork.fs.writeFile("/new", "");
          const work = [() => free(parent), () => write(fork, bytes)];
          wasReached = await sides[paused].during(work[paused], steps, work[1 - paused]);
          if (wasReached) expect(bytes.equals(await judge.fs.read("/new", { length: bytes.length }))).toBe(true);
        }
        counts.push(steps);
      }
      expect([counts[0] > 10, counts[1] > 1]).toEqual([true, true]);
      expect(await judge.check()).toEqual({ ok: true, problems: [] });
      for (const each of [fork, parent]) await prune(each);
      expect((await judge.usage()).historyBytes).toBe(0);
    },
  );
});

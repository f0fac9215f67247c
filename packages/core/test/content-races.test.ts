// A writer comes to share a chunk that nothing uses any more, just as upkeep frees it. Each runs whole between any two
// steps of the other.
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { freshDatabase, noise } from "./database.js";

/** `db`, and a way to have something happen after its nth statement or transaction from now. */
function interruptible(db) {
  let next = null;
  const proxy = new Proxy(db, {
    get(target, method) {
      const member = target[method];
      if (typeof member !== "function") return member;
      return async (...args) => {
        const result = await member.apply(target, args);
        if (next && --next.steps === 0) await next.work();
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

const WRITES = {
  "a write": ({ fs }, bytes) => fs.writeFile("/new", bytes),
  "a transaction": (afs, bytes) => afs.transaction(({ fs }) => fs.writeFile("/new", bytes)),
  // Zeros are one chunk many times over, which makes the upload store a parcel ahead of its commit at little cost.
  "an upload": ({ fs }, bytes) => fs.writeFile("/new", [bytes, Buffer.alloc(2_300_000)]),
  // Its commit presumes that the chunk is new, and learns otherwise.
  "a write of one chunk": ({ fs }, bytes) => fs.writeFile("/new", bytes),
};
const UPKEEP = {
  "a prune": async ({ history }) => history.prune({ before: await history.head() }),
  "a purge": ({ history }) => history.purge({ path: "/old" }),
};

describe.each(backends.filter(({ shared }) => shared))("a chunk that is reused as it is freed, on $name", (backend) => {
  const pairs = Object.keys(WRITES).flatMap((write) => Object.keys(UPKEEP).map((upkeep) => [write, upkeep]));
  // The order of steps is the same on every backend, so a server takes only the two that differ most.
  it.each(backend.adapter === "sqlite" ? pairs : [pairs[1], pairs[4]])(
    "survives %s beside %s",
    async (write, upkeep) => {
      const { connect, open } = await freshDatabase(backend);
      const sides = [interruptible(connect()), interruptible(connect())];
      const parent = await open({ db: sides[0].db, durability: "relaxed" });
      await parent.fork("fork").then((fork) => fork.close());
      const fork = await open({ db: sides[1].db, workspace: "fork", durability: "relaxed" });
      const judge = await open({ workspace: "fork" });
      const counts = [];
      for (const paused of [0, 1]) {
        let steps = 0;
        for (let wasReached = true; wasReached; ) {
          const bytes = noise(`${paused} ${++steps}`, write.endsWith("one chunk") ? 2000 : 60_000);
          await parent.fs.writeFile("/old", bytes);
          await parent.fs.remove("/old");
          const work = [() => UPKEEP[upkeep](parent), () => WRITES[write](fork, bytes)];
          wasReached = await sides[paused].during(work[paused], steps, work[1 - paused]);
          if (wasReached) expect((await judge.fs.readFile("/new")).subarray(0, bytes.length).equals(bytes)).toBe(true);
        }
        counts.push(steps);
      }
      expect([counts[0] > 10, counts[1] > 1]).toEqual([true, true]);
      expect(await judge.check()).toEqual({ ok: true, problems: [] });
      for (const each of [fork, parent]) await UPKEEP["a prune"](each);
      expect((await judge.usage()).historyBytes).toBe(0);
    },
  );
});

import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentFS } from "@agentfs/core";
import { type AgentDB, AgentFSError } from "@agentfs/db";
import { scanAll } from "@agentfs/db/internal";
import { leases } from "@agentfs/workspace/internal";
import { rejectsWith, times } from "../store/fixtures.js";
import type { TestCase } from "../test-case.js";

export const leaseCases: readonly TestCase[] = [
  {
    name: "a lock has one holder at a time, and each has a larger token",
    async run({ open }) {
      const handles = await Promise.all(times(3, () => open({ connection: "own" })));
      const tokens: number[] = [];
      let holders = 0;
      const work = async ({ token }: { token: number }) => {
        assert.equal(++holders, 1);
        tokens.push(token);
        await sleep(5);
        holders--;
      };
      await Promise.all(handles.flatMap((afs) => times(3, () => afs.withLock("job", work))));
      assert.equal(new Set(tokens).size, 9);
      assert.deepEqual(
        tokens,
        tokens.toSorted((a, b) => a - b),
      );
    },
  },
  {
    name: "a wait for a lock can time out or be aborted, and a throw gives the lock back",
    async run({ open, unique }) {
      const [afs, other] = [await open(), await open({ connection: "own" })];
      const elsewhere = await open({ workspace: unique("elsewhere") });
      const never = () => assert.fail("the lock is taken");
      const holding = afs.withLock("job", async () => {
        await rejectsWith("EBUSY", afs.withLock("job", never));
        await rejectsWith("ETIMEDOUT", other.withLock("job", never, { timeoutMs: 10 }));
        await assert.rejects(other.withLock("job", never, { signal: AbortSignal.abort("enough") }), /enough/);
        await other.withLock("Job", () => elsewhere.withLock("job", () => {}, { timeoutMs: 0 }), { timeoutMs: 0 });
        throw new Error("mine");
      });
      await assert.rejects(holding, /mine/);
      assert.equal(await other.withLock("job", () => "free", { timeoutMs: 0 }), "free");
      assert.equal(await afs.history.head(), 0);
    },
  },
  {
    name: "a live holder renews its lease",
    async run({ open, connect, unique }) {
      const [afs, db, name] = [await open(), await connect(), unique("job")];
      const deadline = async () => (await scanAll(db, leases, {})).find((row) => row.name === name)?.expires_at;
      const work = async ({ signal: lost }: { signal: AbortSignal }) => {
        for (const first = await deadline(); (await deadline()) === first; await sleep(50)) lost.throwIfAborted();
        assert.equal(lost.aborted, false);
      };
      await afs.withLock(name, work, { ttlMs: 4500 });
    },
  },
  {
    name: "a holder that is cut off from the database is told, and is replaced",
    async run({ open, connect, workspace }) {
      const db = await connect();
      let cut = false;
      const transaction: AgentDB["transaction"] = async (work, options) => {
        if (cut) throw new AgentFSError("EUNAVAILABLE", "cut off");
        return db.transaction(work, options);
      };
      const flaky = new Proxy(db, {
        get(target, name) {
          const member = name === "transaction" ? transaction : Reflect.get(target, name);
          return typeof member === "function" ? member.bind(target) : member;
        },
      });
      const [afs, other] = [await AgentFS.open({ db: flaky, workspace }), await open()];
      // A lease's own timers do not keep a process alive.
      const alive = setInterval(() => {}, 1000);
      const work = async ({ signal: lost, token }: { signal: AbortSignal; token: number }) => {
        cut = true;
        assert.ok((await other.withLock("job", (lease) => lease.token)) > token);
        if (!lost.aborted) await once(lost, "abort");
        assert.equal(lost.reason.code, "ECONFLICT");
      };
      await afs.withLock("job", work, { ttlMs: 300 }).finally(() => clearInterval(alive));
      await afs.close();
    },
  },
];

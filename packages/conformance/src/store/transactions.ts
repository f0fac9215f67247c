import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentFSError } from "@agentfs/db";
import { getOne, scanOne } from "@agentfs/db/internal";
import type { TestCase } from "../test-case.js";
import { counters, entries, entry, openWith, rejectsWith, sameRows, signal, times } from "./fixtures.js";

/** Long enough for a faulty adapter to do what it must not. A sound one passes however long things take. */
const WINDOW_MS = 60;
const DAY_MS = 86_400_000;

const counter = (id: string, value = 0, turns = 0) => ({ id, turns, value });

export const transactionCases: readonly TestCase[] = [
  {
    name: "a transaction reads its own writes, commits them and gives its result, at either durability",
    async run(database) {
      const db = await openWith(database, entries);
      const other = await database.connect();
      for (const [space, durability] of (["relaxed", "full"] as const).entries()) {
        const row = entry(space, "new", { until: 1 });
        await db.put(entries, [entry(space, "old")]);
        const result = await db.transaction(
          async (tx) => {
            await Promise.all([tx.put(entries, [row]), tx.delete(entries, [[space, "old"]])]);
            sameRows(await tx.get(entries, [[space, "old"]]), [undefined]);
            sameRows(await scanOne(tx, entries, { index: "by_until", prefix: [space], limit: 9 }), [row]);
            return (await tx.query(entries, { where: [["space", "=", space]] }))[0]?.count;
          },
          { durability },
        );
        assert.equal(result, 1);
        sameRows(await scanOne(other, entries, { prefix: [space], limit: 9 }), [row]);
      }
    },
  },
  {
    name: "a transaction that rejects leaves nothing, and its error passes through once and unchanged",
    async run(database) {
      const db = await openWith(database, counters);
      const before = [counter("a"), counter("b"), counter("c")];
      await db.put(counters, before);
      const lookalike = Object.assign(new Error("mine"), { code: "40001", errno: 1213 });
      for (const thrown of [lookalike, new AgentFSError("EBUSY", "mine"), "not an error"]) {
        let runs = 0;
        const outcome = db.transaction(async (tx) => {
          runs++;
          await tx.lock(counters, ["a"], "turns");
          await tx.put(counters, [counter("b", 1), counter("d")]);
          await tx.delete(counters, [["c"]]);
          throw thrown;
        });
        await assert.rejects(outcome, (error) => error === thrown);
        assert.equal(runs, 1);
        sameRows(await scanOne(db, counters, { limit: 9 }), before);
      }
    },
  },
  {
    name: "nobody else sees an open transaction's writes, or loses a write to its rollback",
    async run(database) {
      const db = await openWith(database, counters);
      const other = await database.connect();
      const written = signal();
      const doomed = assert.rejects(
        db.transaction(async (tx) => {
          await tx.put(counters, [counter("secret")]);
          written.fire();
          await sleep(WINDOW_MS);
          throw new Error("roll back");
        }),
        /roll back/,
      );
      await Promise.race([written.fired, doomed]);
      const reads = [db, other].map((reader) => getOne(reader, counters, ["secret"]));
      const [seen] = await Promise.all([Promise.all(reads), db.put(counters, [counter("kept")]), doomed]);
      sameRows(seen, [undefined, undefined]);
      sameRows(await scanOne(db, counters, { limit: 9 }), [counter("kept")]);
    },
  },
  {
    name: "lock adds 1 and gives the row, or no row, with the clock",
    async run(database) {
      const db = await openWith(database, counters);
      await db.put(counters, [counter("a", 7, 41)]);
      const before = await db.now();
      const held = await db.transaction(async (tx) => [
        await tx.lock(counters, ["a"], "turns"),
        await tx.lock(counters, ["a"], "turns"),
        await tx.lock(counters, ["missing"], "turns"),
      ]);
      const after = await db.now();
      sameRows(
        held.map(({ row }) => row),
        [counter("a", 7, 42), counter("a", 7, 43), undefined],
      );
      assert.ok(held.every(({ now }) => Number.isInteger(now) && now >= before && now <= after));
      sameRows(await scanOne(db, counters, { limit: 9 }), [counter("a", 7, 43)]);
    },
  },
  {
    name: "lock orders writers on many connections, so that no update is lost",
    async run(database) {
      const db = await openWith(database, counters);
      await db.put(counters, [counter("lock"), counter("total")]);
      const connections = [db, ...(await Promise.all(times(3, () => database.connect())))];
      const turns = await Promise.all(
        connections.flatMap((connection) =>
          times(10, () =>
            connection.transaction(async (tx) => {
              // A read before the lock must not fix what the reads after it see.
              await getOne(tx, counters, ["total"]);
              const { row } = await tx.lock(counters, ["lock"], "turns");
              const total = await getOne(tx, counters, ["total"]);
              await sleep(1);
              await tx.put(counters, [counter("total", (total?.value ?? 0) + 1)]);
              return row?.turns;
            }),
          ),
        ),
      );
      assert.deepEqual(new Set(turns), new Set(times(40, (i) => i + 1)));
      sameRows(await db.get(counters, [["total"]]), [counter("total", 40)]);
    },
  },
  {
    name: "lock reads the clock after its wait",
    async run(database) {
      const db = await openWith(database, counters);
      const other = await database.connect();
      await db.put(counters, [counter("a")]);
      const locked = signal();
      const first = db.transaction(async (tx) => {
        const { row } = await tx.lock(counters, ["a"], "turns");
        locked.fire();
        await sleep(WINDOW_MS);
        return { row, now: await tx.now() };
      });
      await Promise.race([locked.fired, first]);
      const [holder, waiter] = await Promise.all([first, other.transaction((tx) => tx.lock(counters, ["a"], "turns"))]);
      // Where a conflict reruns a transaction instead of blocking it, the second may come first.
      const [early, late] = holder.row?.turns === 1 ? [holder, waiter] : [waiter, holder];
      assert.equal(late.row?.turns, 2);
      assert.ok(late.now >= early.now);
    },
  },
  {
    name: "transactions that lock in opposite orders both commit, once each",
    async run(database) {
      const db = await openWith(database, counters);
      const other = await database.connect();
      await db.put(counters, [counter("a"), counter("b")]);
      await Promise.all(
        [db, other].map((connection, i) =>
          connection.transaction(async (tx) => {
            await tx.lock(counters, [i ? "a" : "b"], "turns");
            await sleep(WINDOW_MS);
            await tx.lock(counters, [i ? "b" : "a"], "turns");
          }),
        ),
      );
      sameRows(await scanOne(db, counters, { limit: 9 }), [counter("a", 0, 2), counter("b", 0, 2)]);
    },
  },
  {
    name: "the clock is in whole epoch milliseconds, and runs during a transaction",
    async run(database) {
      const db = await openWith(database, counters);
      const now = await db.now();
      assert.ok(Number.isInteger(now) && Math.abs(now - Date.now()) < DAY_MS);
      await db.transaction(async (tx) => {
        const start = await tx.now();
        await sleep(20);
        assert.ok((await tx.now()) > start);
      });
    },
  },
  {
    name: "close waits for running work, and later calls give ECLOSED",
    async run(database) {
      const db = await openWith(database, counters);
      const { backend, persistent } = db.capabilities;
      assert.ok(backend.length > 0 && typeof persistent === "boolean");
      let finished = false;
      const running = db.transaction(async (tx) => {
        await sleep(20);
        await tx.put(counters, [counter("a")]);
        finished = true;
      });
      await Promise.all([running, db.close().then(() => assert.ok(finished))]);
      await Promise.all(
        [
          db.get(counters, [["a"]]),
          db.scan(counters, [{ limit: 1 }]),
          db.query(counters, {}),
          db.now(),
          db.put(counters, [counter("b")]),
          db.delete(counters, [["a"]]),
          db.batch([{ table: counters, add: [counter("b")] }]),
          db.transaction(async () => {}),
          db.migrate([{ layer: "test", version: 1, tables: [counters] }]),
        ].map((call) => rejectsWith("ECLOSED", call)),
      );
      await db.close();
      if (persistent && database.reconnects)
        sameRows(await (await database.connect()).get(counters, [["a"]]), [counter("a")]);
    },
  },
];

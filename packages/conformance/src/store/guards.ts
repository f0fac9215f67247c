import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentDB, Guard, GuardedOutcome, StampedWrite } from "@agentfs/db";
import { getOne, scanOne } from "@agentfs/db/internal";
import type { TestCase, TestDatabase } from "../test-case.js";
import {
  type Counter,
  cell,
  cells,
  counters,
  entries,
  entry,
  NAMES,
  openWith,
  sameRows,
  signal,
  times,
} from "./fixtures.js";

type Guarded = AgentDB & Required<Pick<AgentDB, "batchIf">>;

const counter = (id: string, turns = 0, value = 0): Counter => ({ id, turns, value });

/** Takes the row `a` from `turns` to the next. */
const step = (turns: number): Guard => ({ table: counters, key: ["a"], equal: { turns }, set: { turns: turns + 1 } });

const statusOf = async (outcome: Promise<GuardedOutcome>) => (await outcome).status;

/** A backend that lacks `batchIf`, or declines even the smallest batch, has nothing to prove. */
function guarded(name: string, run: (db: Guarded, database: TestDatabase) => Promise<void>): TestCase {
  return {
    name,
    async run(database) {
      const db = await openWith(database, counters, entries, cells);
      const probe = await db.batchIf?.(undefined, [{ table: counters, add: [counter("a")] }]);
      if (probe && probe.status !== "declined") await run(db as Guarded, database);
    },
  };
}

export const guardCases: TestCase[] = [
  guarded("batchIf applies every kind of write, and changes only the columns that it sets", async (db) => {
    await db.batch([
      { table: counters, put: [counter("a", 3, 42)] },
      { table: entries, put: times(5, (i) => entry(1, `k${i}`)) },
    ]);
    const names = NAMES.map((name, i) => cell(i, { name, text: `'${name}"?\\`, bytes: Buffer.from([0, i, 255]) }));
    const numbers = [cell(100, { integer: Number.MAX_SAFE_INTEGER, real: 0.1 }), cell(101, { real: -3 }), cell(102)];
    const outcome = db.batchIf({ ...step(3), equal: { turns: 3, id: "a" } }, [
      { table: entries, put: [entry(1, "k0", { at: 1 })] },
      { table: entries, add: [entry(1, "k1", { at: 1 }), entry(1, "new", { until: 7 })] },
      { table: entries, delete: [[1, "k2"]] },
      { table: entries, delete: [3, 4, 5].map((i) => [1, `k${i}`]) },
      { table: cells, put: [...names, ...numbers] },
      { table: cells, add: [] },
    ]);
    assert.equal(await statusOf(outcome), "applied");
    sameRows(await scanOne(db, counters, { limit: 9 }), [counter("a", 4, 42)]);
    const left = [entry(1, "k0", { at: 1 }), entry(1, "k1"), entry(1, "new", { until: 7 })];
    sameRows(await scanOne(db, entries, { limit: 9 }), left);
    sameRows(await scanOne(db, cells, { limit: 99 }), [...names, ...numbers]);
  }),

  guarded("batchIf changes nothing if any column differs, or the row is absent", async (db) => {
    const before = times(3, (i) => entry(1, `k${i}`, { owner: "plan" }));
    await db.put(entries, before);
    const writes: StampedWrite[] = [
      { table: entries, put: [entry(1, "k0", { at: 1 })] },
      { table: entries, delete: [[1, "k1"]] },
      { table: entries, delete: [1, 9].map((space) => [space, "k1"]) },
      { table: cells, add: [cell(1), cell(2)] },
    ];
    for (const set of [undefined, { at: 5 }]) {
      for (const wrong of [
        { equal: { at: 0, owner: "Plan" } },
        { equal: { at: 1, owner: "plan" } },
        { key: [1, "k9"] },
      ]) {
        const guard = { table: entries, key: [1, "k2"], equal: { at: 0 }, set, ...wrong };
        assert.equal(await statusOf(db.batchIf(guard, writes)), "missed");
      }
    }
    sameRows(await scanOne(db, entries, { limit: 9 }), before);
    sameRows(await scanOne(db, cells, { limit: 9 }), []);
    const onlyRead = { table: entries, key: [1, "k2"], equal: { owner: "plan" } };
    assert.equal(await statusOf(db.batchIf(onlyRead, writes.slice(3))), "applied");
    sameRows(await scanOne(db, cells, { limit: 9 }), [cell(1), cell(2)]);
  }),

  guarded("batchIf changes nothing if a row that must be absent is there", async (db) => {
    await db.put(entries, [entry(1, "there")]);
    const send = (...names: string[]) => {
      const absent = [{ table: counters, key: ["b"] }, ...names.map((name) => ({ table: entries, key: [1, name] }))];
      return statusOf(db.batchIf({ ...step(0), absent }, [{ table: entries, put: [entry(1, "new")] }]));
    };
    assert.equal(await send("new", "there"), "missed");
    sameRows([await getOne(db, counters, ["a"]), await getOne(db, entries, [1, "new"])], [counter("a"), undefined]);
    assert.equal(await send("new", "There"), "applied");
    sameRows(
      [await getOne(db, counters, ["a"]), await getOne(db, entries, [1, "new"])],
      [counter("a", 1), entry(1, "new")],
    );
  }),

  guarded("batchIf stamps with one reading of the clock, and lowers no value", async (db) => {
    const [before, later] = [await db.now(), 2 ** 50];
    const outcome = await db.batchIf({ ...step(0), set: { turns: 1, value: 5 }, stamp: "value" }, [
      { table: entries, put: [entry(1, "past", { until: 1 }), entry(1, "later", { at: later })], stamp: "at" },
      { table: entries, put: [entry(1, "unstamped")] },
    ]);
    assert.ok(outcome.status === "applied");
    const { now } = outcome;
    assert.ok(Number.isInteger(now) && now >= before && now <= (await db.now()));
    sameRows(await db.get(counters, [["a"]]), [counter("a", 1, now)]);
    const stored = [entry(1, "later", { at: later }), entry(1, "past", { at: now, until: 1 }), entry(1, "unstamped")];
    sameRows(await scanOne(db, entries, { limit: 9 }), stored);
  }),

  guarded("batchIf leaves nothing if a write is refused, and takes or declines a large batch whole", async (db) => {
    const unfit = { ...entry(1, "b"), at: null };
    const refused = db.batchIf(step(0), [
      { table: cells, put: [cell(1)] },
      { table: entries, put: [unfit] },
    ]);
    // A backend need not check its rows.
    if (await refused.catch(() => false)) return;
    sameRows([await getOne(db, counters, ["a"]), await getOne(db, cells, [1])], [counter("a"), undefined]);
    const large = times(6, (id) => cell(id, { bytes: Buffer.alloc(1 << 20, id) }));
    const isApplied = (await statusOf(db.batchIf(step(0), [{ table: cells, put: large }]))) === "applied";
    sameRows(await scanOne(db, cells, { limit: 9 }), isApplied ? large : []);
    sameRows(await db.get(counters, [["a"]]), [counter("a", isApplied ? 1 : 0)]);
  }),

  guarded(
    "batchIf declines or waits while another holds the row, and misses only if that commits",
    async (db, database) => {
      const other = (await database.connect()) as Guarded;
      for (const commits of [false, true]) {
        const turns = (await getOne(db, counters, ["a"]))?.turns as number;
        const locked = signal();
        let lastHeld = 0;
        const holder = db.transaction(async (tx) => {
          await tx.lock(counters, ["a"], "turns");
          locked.fire();
          await sleep(100);
          lastHeld = await tx.now();
          if (!commits) throw new Error("rolled back");
        });
        await Promise.race([locked.fired, holder]);
        const send = () => other.batchIf(step(turns), [{ table: cells, put: [cell(turns)] }]);
        const [first] = await Promise.all([send(), holder.catch(() => {})]);
        const outcome = first.status === "declined" ? await send() : first;
        assert.equal(outcome.status, commits ? "missed" : "applied");
        assert.ok(outcome.status !== "applied" || outcome.now >= lastHeld);
      }
      sameRows(await scanOne(db, cells, { limit: 9 }), [cell(0)]);
    },
  ),

  guarded("batchIf and lock order writers on many connections, so that no update is lost", async (db, database) => {
    await db.put(counters, [counter("total")]);
    const add = async (from: Pick<AgentDB, "get">) => {
      const [total] = await from.get(counters, [["total"]]);
      return [{ table: counters, put: [counter("total", 0, (total?.value ?? 0) + 1)] }];
    };
    const addGuarded = async (on: Guarded): Promise<void> => {
      const turns = (await getOne(on, counters, ["a"]))?.turns as number;
      if ((await statusOf(on.batchIf(step(turns), await add(on)))) === "applied") return;
      await on.transaction(async (tx) => {
        await tx.lock(counters, ["a"], "turns");
        await tx.batch(await add(tx));
      });
    };
    const connections = [db, ...(await Promise.all(times(3, () => database.connect())))];
    await Promise.all(
      connections.map(async (on) => {
        for (let i = 0; i < 15; i++) await addGuarded(on as Guarded);
      }),
    );
    sameRows(await scanOne(db, counters, { limit: 9 }), [counter("a", 60), counter("total", 0, 60)]);
  }),
];

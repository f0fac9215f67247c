import assert from "node:assert/strict";
import { compareKeys, type Filter, keyOf, type Range } from "@agentfs/db";
import { scanAll, scanOne } from "@agentfs/db/internal";
import type { TestCase } from "../test-case.js";
import { type Entry, entries, entry, NAMES, openWith, sameRows, times } from "./fixtures.js";

const ROWS = [-1, 2, 10].flatMap((space) =>
  NAMES.map((key, i) => entry(space, key, { at: i % 3, until: i % 4 ? i % 5 : null, owner: i % 2 ? "a" : "A" })),
);

const HOLDS: Record<Filter[1], (order: number) => boolean> = {
  "=": (order) => order === 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

function orderOf(index: string | undefined): readonly string[] {
  return entries.indexes?.[index ?? ""] ?? entries.primaryKey;
}

/** What a scan means, written as plainly as it can be. */
function expected({ index, prefix = [], gt, gte, lt, lte, where = [], reverse, offset = 0, limit }: Range): Entry[] {
  const order = orderOf(index);
  const rows = ROWS.filter((row) => {
    const key = keyOf(order, row);
    const rest = key.slice(prefix.length);
    const matches = ([column, operator, value]: Filter) =>
      row[column as keyof Entry] !== null && HOLDS[operator](compareKeys(keyOf([column], row), [value]));
    return (
      order.every((column) => row[column as keyof Entry] !== null) &&
      compareKeys(key, prefix) === 0 &&
      (!gt || compareKeys(rest, gt) > 0) &&
      (!gte || compareKeys(rest, gte) >= 0) &&
      (!lt || compareKeys(rest, lt) < 0) &&
      (!lte || compareKeys(rest, lte) <= 0) &&
      where.every(matches)
    );
  }).sort((a, b) => compareKeys(keyOf(order, a), keyOf(order, b)));
  return (reverse ? rows.reverse() : rows).slice(offset, offset + limit);
}

/** The same ranges on every run. */
function sampleRanges(count: number): Range[] {
  let state = 1;
  const below = (bound: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  const pick = <T>(items: readonly T[]) => items[below(items.length)] as T;
  const indexed = ROWS.filter((row) => row.until !== null);
  return times(count, () => {
    const index = pick([undefined, "by_owner", "by_until"]);
    const order = orderOf(index);
    const fixed = below(order.length + 1);
    const bound = () => keyOf(order.slice(fixed, fixed + 1 + below(3)), pick(indexed));
    const bounds = fixed === order.length ? [] : [pick(["gt", "gte", ""]), pick(["lt", "lte", "", ""])];
    const column = pick(["at", "until", "key", "owner"] as const);
    const filter = [column, pick(Object.keys(HOLDS)), pick(indexed)[column]] as Filter;
    return {
      index,
      prefix: keyOf(order.slice(0, fixed), pick(indexed)),
      ...Object.fromEntries(bounds.filter(Boolean).map((name) => [name, bound()])),
      where: pick([undefined, undefined, [filter]]),
      reverse: pick([false, true]),
      offset: pick([undefined, 0, 0, 2]),
      limit: pick([0, 1, 3, 100, 100, 100]),
    };
  });
}

export const scanCases: readonly TestCase[] = [
  {
    name: "a scan orders names as UTF-8 bytes and integers as numbers",
    async run(database) {
      const db = await openWith(database, entries);
      await db.put(entries, ROWS.toReversed());
      sameRows(await scanOne(db, entries, { limit: 100 }), ROWS);
      sameRows(await scanOne(db, entries, { limit: 100, reverse: true }), ROWS.toReversed());
    },
  },
  {
    name: "names with a long common start are ordered by their ends",
    async run(database) {
      const db = await openWith(database, entries);
      const rows = [..."abcdefgh"].map((last) => entry(1, "x".repeat(1023) + last));
      await db.put(entries, rows.toReversed());
      sameRows(await scanOne(db, entries, { index: "by_owner", prefix: [""], limit: 5 }), rows.slice(0, 5));
    },
  },
  {
    name: "prefixes, bounds, filters, offsets and limits agree with a model, singly and together",
    async run(database) {
      const db = await openWith(database, entries);
      await db.put(entries, ROWS);
      const ranges = sampleRanges(300);
      const together = await db.scan(entries, ranges);
      assert.equal(together.length, ranges.length);
      for (const [i, range] of ranges.entries()) {
        const alone = await scanOne(db, entries, range);
        try {
          sameRows(alone, expected(range));
          sameRows(together[i], expected(range));
        } catch (cause) {
          throw new Error(`wrong rows for ${JSON.stringify(range)}`, { cause });
        }
      }
    },
  },
  {
    name: "a scan resumes after any row of any index, in either direction",
    async run(database) {
      const db = await openWith(database, entries);
      await db.put(entries, ROWS);
      for (const index of [undefined, "by_owner", "by_until"]) {
        for (const reverse of [false, true]) {
          sameRows(await scanAll(db, entries, { index, reverse, limit: 2 }), expected({ index, reverse, limit: 100 }));
        }
      }
    },
  },
  {
    name: "an index follows puts and deletes, and leaves out rows with a null in it",
    async run(database) {
      const db = await openWith(database, entries);
      await db.put(entries, [...[..."abc"].map((key, until) => entry(1, key, { until })), entry(1, "d")]);
      const moved = [entry(1, "d", { until: 5 }), entry(1, "a", { until: 9 })];
      await db.put(entries, [...moved, entry(1, "b")]);
      await db.delete(entries, [[1, "c"]]);
      sameRows(await scanOne(db, entries, { index: "by_until", limit: 9 }), moved);
    },
  },
  {
    name: "a scan for some columns gives those columns, still in order",
    async run(database) {
      const db = await openWith(database, entries);
      await db.put(entries, ROWS);
      const ranges = [2, 10].map((space) => ({ prefix: [space], reverse: true, limit: 7 }));
      for (const some of [ranges, ranges.slice(1)]) {
        assert.deepEqual(
          (await db.scan(entries, some, ["until"])).map((rows) => rows.map((row) => row.until)),
          some.map((range) => expected(range).map((row) => row.until)),
        );
      }
    },
  },
];

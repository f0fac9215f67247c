import assert from "node:assert/strict";
import type { TestCase } from "../test-case.js";
import { cell, cells, entries, entry, NAMES, openWith } from "./fixtures.js";

export const queryCases: readonly TestCase[] = [
  {
    name: "a query counts and sums as numbers, with nulls as 0 and outside every filter",
    async run(database) {
      const db = await openWith(database, cells);
      assert.deepEqual(await db.query(cells, { sum: ["integer"] }), []);
      await db.put(cells, [cell(1, { integer: 2 ** 40, real: 0.25 }), cell(2, { integer: -1, real: 0.5 }), cell(3)]);
      const sum = ["integer", "real"];
      assert.deepEqual(await db.query(cells, { sum }), [{ key: [], count: 3, sums: [2 ** 40 - 1, 0.75] }]);
      assert.deepEqual(await db.query(cells, { where: [["id", "=", 3]], sum }), [{ key: [], count: 1, sums: [0, 0] }]);
      assert.deepEqual(await db.query(cells, { where: [["real", "<", 0.3]] }), [{ key: [], count: 1, sums: [] }]);
      const where = [["id", ">=", 2] as const, ["integer", ">", -1] as const];
      assert.deepEqual(await db.query(cells, { where }), []);
    },
  },
  {
    name: "groups are told apart and ordered as UTF-8 bytes",
    async run(database) {
      const db = await openWith(database, entries);
      const rows = NAMES.flatMap((owner, at) => [1, 2].map((space) => entry(space, `k${at}`, { owner, at })));
      await db.put(entries, rows.reverse());
      assert.deepEqual(
        await db.query(entries, { groupBy: [{ column: "owner" }], sum: ["at"] }),
        NAMES.map((owner, at) => ({ key: [owner], count: 2, sums: [2 * at] })),
      );
    },
  },
  {
    name: "a step rounds a group's column down",
    async run(database) {
      const db = await openWith(database, entries);
      const late = 1_800_000_000_000;
      const rows = [0, 999, 2000, 10_500, late + 1].map((at) => entry(1, `k${at}`, { at }));
      await db.put(entries, [...rows, entry(0, "", { at: 2999 })]);
      const groups = await db.query(entries, { groupBy: [{ column: "at", step: 1000 }, { column: "space" }] });
      assert.deepEqual(
        groups.map(({ key, count }) => [...key, count]),
        [
          [0, 1, 2],
          [2000, 0, 1],
          [2000, 1, 1],
          [10_000, 1, 1],
          [late, 1, 1],
        ],
      );
    },
  },
];

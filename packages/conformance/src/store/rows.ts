import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { column, type Table } from "@agentfs/db";
import { getOne } from "@agentfs/db/internal";
import type { TestCase } from "../test-case.js";
import { cell, cells, counters, entries, entry, NAMES, openWith, sameRows, times } from "./fixtures.js";

const MIB = 1024 * 1024;

export const rowCases: readonly TestCase[] = [
  {
    name: "every type of cell comes back as it went in",
    async run(database) {
      const db = await openWith(database, cells);
      const awkward = ["", "'", '"', "\\", "\\'; --", "?", "$1", ":a", "{a,b}", "NULL", "007", "\r\n\x1a", "\uFEFF🐢 "];
      const rows = [
        {},
        ...[0, -1, 2 ** 31, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER].map((integer) => ({ integer })),
        ...[0, 3, 0.1 + 0.2, -1e-7, 1798177912972.123, 2 ** 70, Number.MAX_VALUE, 5e-324].map((real) => ({ real })),
        ...awkward.map((text) => ({ text, name: text })),
        { name: "é".repeat(2048) },
        { bytes: new Uint8Array() },
        { bytes: Uint8Array.from(times(256, (i) => i)) },
        { bytes: Uint8Array.of(1, 2, 3, 4).subarray(1, 3) },
      ].map((rest, id) => cell(id, rest));
      await db.put(cells, rows);
      const keys = rows.map((row) => [row.id]);
      sameRows(await db.get(cells, keys), rows);
      sameRows((await db.scan(cells, [{ limit: 100 }]))[0], rows);
      for (const row of rows) sameRows(await db.get(cells, [[row.id]]), [row]);
    },
  },
  {
    name: "text and bytes hold 4 MiB each, and a batch holds many of them",
    async run(database) {
      const db = await openWith(database, cells);
      const bytes = randomBytes(4 * MIB);
      const text = "🐢".repeat(MIB);
      const rows = [cell(0, { bytes, text }), cell(1, { text: "'".repeat(4 * MIB) })];
      rows.push(...times(12, (i) => cell(i + 2, { bytes: bytes.subarray(i, i + MIB) })));
      await db.put(cells, rows);
      for (const row of rows) {
        const found = await getOne(db, cells, [row.id]);
        assert.ok(found?.text === row.text, `the text of row ${row.id}`);
        assert.equal(Buffer.compare(found.bytes ?? Buffer.of(), row.bytes ?? Buffer.of()), 0);
      }
    },
  },
  {
    name: "names differing in case, accents or spaces are different keys",
    async run(database) {
      const db = await openWith(database, entries);
      const names = [...NAMES, "NULL", '"{a,b}\\', "x".repeat(1024), `${"x".repeat(1023)}y`];
      const rows = names.map((key, at) => entry(1, key, { at }));
      for (const row of rows) await db.put(entries, [row]);
      sameRows(await db.get(entries, [...names.map((key) => [1, key]), [1, "PLAN"]]), [...rows, undefined]);
      await db.delete(entries, [[1, "plan"]]);
      const left = await Promise.all(names.map((key) => getOne(db, entries, [1, key])));
      sameRows(
        left,
        rows.map((row) => (row.key === "plan" ? undefined : row)),
      );
    },
  },
  {
    name: "get answers in the order of its keys, with repeats and gaps",
    async run(database) {
      const db = await openWith(database, entries);
      const [a, b, c] = [entry(1, "a"), entry(1, "b"), entry(2, "a")];
      await db.put(entries, [a, b, c]);
      const keys = [c, entry(2, "b"), b, a, c].map((row) => [row.space, row.key]);
      sameRows(await db.get(entries, keys), [c, undefined, b, a, c]);
    },
  },
  {
    name: "rows that were read belong to the caller",
    async run(database) {
      const db = await openWith(database, cells);
      const original = () => cell(1, { integer: 1, bytes: Uint8Array.of(1) });
      await db.put(cells, [original()]);
      const [first, second] = await db.get(cells, [[1], [1]]);
      for (const row of [first, (await db.scan(cells, [{ limit: 1 }]))[0]?.[0]]) {
        assert.ok(row);
        row.integer = 2;
        row.bytes?.fill(2);
      }
      sameRows([second, await getOne(db, cells, [1])], [original(), original()]);
    },
  },
  {
    name: "put replaces every column, add replaces none, and delete allows a missing key",
    async run(database) {
      const marks: Table = { name: "marks", columns: { id: column.integer }, primaryKey: ["id"] };
      const db = await openWith(database, cells, marks);
      await db.put(cells, [cell(1, { integer: 1, text: "old" }), cell(2, { text: "kept" }), cell(3)]);
      await db.put(marks, [{ id: 1 }]);
      await db.batch([
        { table: cells, put: [cell(1, { real: 1.5 })] },
        { table: cells, add: [cell(2, { text: "lost" }), cell(4, { text: "new" })] },
        { table: cells, delete: [[3], [5]] },
        { table: marks, put: [{ id: 1 }, { id: 2 }] },
      ]);
      const expected = [cell(1, { real: 1.5 }), cell(2, { text: "kept" }), cell(4, { text: "new" })];
      sameRows((await db.scan(cells, [{ limit: 9 }]))[0], expected);
      sameRows((await db.scan(marks, [{ limit: 9 }]))[0], [{ id: 1 }, { id: 2 }]);
    },
  },
  {
    name: "empty lists are no work and no error",
    async run(database) {
      const db = await openWith(database, counters);
      await db.put(counters, []);
      await db.delete(counters, []);
      await db.batch([]);
      await db.batch([{ table: counters, add: [] }]);
      assert.deepEqual([await db.get(counters, []), await db.scan(counters, [])], [[], []]);
    },
  },
  {
    name: "put, get and delete take more rows than a statement has parameters",
    async run(database) {
      const db = await openWith(database, entries);
      const rows = times(14_000, (i) => entry(i < 13_000 ? 0 : i, `k${i}`, { at: i }));
      const keys = rows.map((row) => [row.space, row.key]);
      await db.put(entries, rows);
      const found = await db.get(entries, keys);
      assert.ok(found.length === rows.length && found.every((row, i) => row?.at === i));
      await db.delete(entries, keys.slice(1));
      sameRows((await db.scan(entries, [{ limit: 9 }]))[0], rows.slice(0, 1));
    },
  },
  {
    name: "nobody sees a part of a batch",
    async run(database) {
      const db = await openWith(database, entries);
      const other = await database.connect();
      let writing = true;
      const rows = times(8_000, (i) => entry(1, `k${i}`));
      const written = db.put(entries, rows).finally(() => {
        writing = false;
      });
      const counts = new Set<number>();
      while (writing) {
        counts.add((await other.query(entries, {}))[0]?.count ?? 0);
        await new Promise(setImmediate);
      }
      await written;
      assert.deepEqual(
        [...counts].filter((count) => count !== 0 && count !== rows.length),
        [],
      );
    },
  },
];

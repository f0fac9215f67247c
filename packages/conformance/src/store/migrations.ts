import assert from "node:assert/strict";
import { column, type Schema, type Table } from "@agentfs/db";
import { scanOne } from "@agentfs/db/internal";
import type { TestCase } from "../test-case.js";
import { counters, entries, entry, rejectsWith, sameRows, times } from "./fixtures.js";

const notes: Table = { name: "notes", columns: { id: column.integer, size: column.integer }, primaryKey: ["id"] };
const rankedNotes: Table = {
  ...notes,
  columns: { ...notes.columns, rank: column.nullable(column.integer) },
  indexes: { by_rank: ["rank", "id"] },
};

const first: Schema = { layer: "notes", version: 1, tables: [notes] };
const unrelated: Schema = { layer: "entries", version: 1, tables: [entries] };

/** Not idempotent, so that running it twice shows. */
const third: Schema = {
  layer: "notes",
  version: 3,
  tables: [rankedNotes, counters],
  async upgrade(tx, from) {
    const rows = await scanOne(tx, rankedNotes, { limit: 9 });
    await tx.put(
      rankedNotes,
      rows.map((row) => ({ ...row, size: Number(row.size) * 2, rank: from })),
    );
  },
};

export const migrationCases: readonly TestCase[] = [
  {
    name: "many first migrations at once all succeed, and none upgrades or loses a row",
    async run(database) {
      const connections = await Promise.all(times(8, () => database.connect()));
      const fresh = { ...third, upgrade: async () => assert.fail("there is nothing to upgrade") };
      await Promise.all(
        connections.map(async (db, i) => {
          await db.migrate(i % 2 ? [unrelated, fresh] : [unrelated]);
          await db.put(entries, [entry(i, "")]);
        }),
      );
      assert.equal((await (await database.connect()).query(entries, {}))[0]?.count, 8);
    },
  },
  {
    name: "an upgrade adds tables, columns and indexes, and runs once however many ask",
    async run(database) {
      const db = await database.connect();
      await db.migrate([first]);
      await db.put(notes, [{ id: 1, size: 5 }]);
      await Promise.all(times(4, async () => (await database.connect()).migrate([third])));
      await db.migrate([third]);
      sameRows(await scanOne(db, rankedNotes, { index: "by_rank", limit: 9 }), [{ id: 1, size: 10, rank: 1 }]);
      assert.deepEqual(await db.query(counters, {}), []);
    },
  },
  {
    name: "a failed upgrade keeps the old rows and version, and can be run again",
    async run(database) {
      const db = await database.connect();
      await db.migrate([first]);
      await db.put(notes, [{ id: 1, size: 5 }]);
      const upgrade: Schema["upgrade"] = async (tx, from) => {
        await third.upgrade?.(tx, from);
        throw new Error("interrupted");
      };
      await assert.rejects(db.migrate([{ ...third, upgrade }]), /interrupted/);
      await db.migrate([first], { readOnly: true });
      await db.migrate([third]);
      sameRows(await db.get(rankedNotes, [[1]]), [{ id: 1, size: 10, rank: 1 }]);
    },
  },
  {
    name: "a newer layer gives EFORMAT, and no other layer is created",
    async run(database) {
      const db = await database.connect();
      await db.migrate([third]);
      await rejectsWith("EFORMAT", db.migrate([unrelated, first]));
      await rejectsWith("EFORMAT", db.migrate([first], { readOnly: true }));
      await rejectsWith("ENOENT", db.migrate([unrelated], { readOnly: true }));
      await db.migrate([third], { readOnly: true });
    },
  },
  {
    name: "a table that belongs to someone else gives EFORMAT, and is left alone",
    async run(database) {
      const db = await database.connect();
      await db.migrate([{ ...first, layer: "stranger" }]);
      await db.put(notes, [{ id: 1, size: 5 }]);
      await rejectsWith("EFORMAT", db.migrate([unrelated, third]));
      await rejectsWith("ENOENT", db.migrate([unrelated], { readOnly: true }));
      sameRows(await db.get(notes, [[1]]), [{ id: 1, size: 5 }]);
    },
  },
  {
    name: "a read-only migration only checks",
    async run(database) {
      const db = await database.connect();
      await rejectsWith("ENOENT", db.migrate([first], { readOnly: true }));
      await rejectsWith("ENOENT", db.migrate([first], { readOnly: true }));
      await db.migrate([first]);
      await rejectsWith("EFORMAT", db.migrate([third], { readOnly: true }));
      await db.migrate([first], { readOnly: true });
    },
  },
];

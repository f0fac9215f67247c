import assert from "node:assert/strict";
import { column, type Schema } from "@agentfs/db";
import { openFileSystem } from "@agentfs/fs";
import { fsSchema } from "@agentfs/fs/internal";
import { openKv } from "@agentfs/kv";
import { kvSchema } from "@agentfs/kv/internal";
import { openRecorder } from "@agentfs/recorder";
import { recorderSchema } from "@agentfs/recorder/internal";
import { workspaceSchema } from "@agentfs/workspace/internal";
import { assertClean } from "../helpers.js";
import { rejectsWith, sameRows } from "../store/fixtures.js";
import type { TestCase, TestDatabase } from "../test-case.js";

async function layersIn({ connect }: TestDatabase): Promise<string[]> {
  const db = await connect();
  const present: string[] = [];
  for (const schema of [workspaceSchema, fsSchema, kvSchema, recorderSchema]) {
    const isThere = await db.migrate([schema], { readOnly: true }).then(
      () => true,
      (error) => error.code !== "ENOENT",
    );
    if (isThere) present.push(schema.layer);
  }
  return present;
}

export const formatCases: readonly TestCase[] = [
  {
    name: "the key-value store alone creates only its own tables",
    fresh: true,
    async run(database) {
      const kv = await openKv(await database.connect(), { namespace: "team" });
      await kv.set("k", 1);
      await kv.close();
      await rejectsWith("ECLOSED", kv.get("k"));
      assert.deepEqual(await layersIn(database), ["workspace", "kv"]);
      const afs = await database.open({ workspace: "main", agent: "team" });
      assert.equal(await afs.kv.get("k"), 1);
      await assertClean(afs);
    },
  },
  {
    name: "the recorder and the filesystem alone create only their own tables",
    fresh: true,
    async run(database) {
      const db = await database.connect();
      await rejectsWith("ENOENT", database.open({ readOnly: true }));
      await (await openRecorder(db)).start("tool");
      assert.deepEqual(await layersIn(database), [recorderSchema.layer]);
      const fs = await openFileSystem(db, { mountPoint: "/m" });
      await fs.writeFile("/a", "alone");
      await fs.close();
      assert.deepEqual(await layersIn(database), ["workspace", "fs", recorderSchema.layer]);
      assert.equal(await (await database.open({ workspace: "main" })).fs.readFile("/m/a", "utf8"), "alone");
    },
  },
  {
    name: "a newer format gives EFORMAT, and nothing is created",
    fresh: true,
    async run(database) {
      await (await database.connect()).migrate([{ ...kvSchema, version: kvSchema.version + 1 }]);
      await rejectsWith("EFORMAT", database.open());
      assert.deepEqual(await layersIn(database), ["kv"]);
    },
  },
  {
    name: "a stranger's table of the same name gives EFORMAT, and is left untouched",
    fresh: true,
    async run(database) {
      const db = await database.connect();
      const table = { name: "fs_inode", columns: { ino: column.integer, uid: column.integer }, primaryKey: ["ino"] };
      await db.migrate([{ layer: "stranger", version: 1, tables: [table] } satisfies Schema]);
      await db.put(table, [{ ino: 1, uid: 7 }]);
      await rejectsWith("EFORMAT", database.open());
      await rejectsWith("ENOENT", db.migrate([workspaceSchema], { readOnly: true }));
      sameRows(await db.get(table, [[1]]), [{ ino: 1, uid: 7 }]);
    },
  },
];

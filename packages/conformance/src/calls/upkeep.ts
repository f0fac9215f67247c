import assert from "node:assert/strict";
import type { AgentDB } from "@agentfs/db";
import { openRecorder } from "@agentfs/recorder";
import { Recorder, recorderSchema } from "@agentfs/recorder/internal";
import type { TestCase } from "../test-case.js";

async function migrated(db: AgentDB): Promise<AgentDB> {
  await db.migrate([recorderSchema]);
  return db;
}

export const upkeepCases: TestCase[] = [
  {
    name: "prune removes one workspace's old calls, and unfinished ones only when asked",
    async run(database) {
      const db = await database.connect();
      const [tools, other] = [await openRecorder(db), await openRecorder(db, { workspace: "other" })];
      for (const startedAt of [1, 2, 3]) await tools.record({ name: "old", startedAt, completedAt: startedAt });
      await other.record({ name: "old", startedAt: 1 });
      await tools.start("running");
      const future = Date.now() + 60_000;
      assert.equal(await tools.prune({ before: 3 }), 2);
      assert.equal(await tools.prune({ before: future }), 1);
      assert.deepEqual(
        (await tools.recent()).map((call) => call.name),
        ["running"],
      );
      assert.equal(await tools.prune({ before: future, pending: true }), 1);
      assert.deepEqual([(await tools.recent()).length, (await other.recent()).length], [0, 1]);
    },
  },
  {
    name: "prune goes on past its first batch",
    async run(database) {
      const tools = new Recorder(await migrated(await database.connect()));
      const id = await tools.record({ name: "old", startedAt: 1 });
      const [row] = (await tools.exportRows().next()).value;
      await tools.importRows(Array.from({ length: 1100 }, (_, i) => ({ ...row, id: `${id.slice(0, -4)}${1000 + i}` })));
      const { totalCalls } = await tools.statistics("old");
      assert.ok(totalCalls >= 1100);
      assert.equal(await tools.prune({ before: 2 }), totalCalls);
      assert.deepEqual(await tools.recent(), []);
    },
  },
  {
    name: "nested calls are found at any depth, width and workspace",
    async run(database) {
      const db = await migrated(await database.connect());
      let running: string | undefined;
      const tools = new Recorder(db, { parent: () => running });
      const root = await tools.start("root", {}, { baseRevision: 7 });
      running = root;
      const nested = await Promise.all(Array.from({ length: 105 }, () => tools.start("child")));
      const apart = await tools.start("apart", {}, { parentId: null });
      nested.push(await new Recorder(db, { workspace: "fork" }).start("grandchild", {}, { parentId: nested[0] }));
      assert.deepEqual(await tools.descendants(root), nested);
      assert.deepEqual(await tools.descendants(apart), []);
      assert.deepEqual([await tools.baseRevision(root), await tools.baseRevision(apart)], [7, null]);
    },
  },
  {
    name: "a copy of a workspace's calls keeps their ids, can be repeated, and is erased with them",
    async run(database) {
      const db = await migrated(await database.connect());
      const [source, target] = [new Recorder(db), new Recorder(db, { workspace: "copy" })];
      const calls = await Promise.all(Array.from({ length: 55 }, (_, i) => source.start("step", i)));
      const [secret = "", local = ""] = calls;
      const copy = async () => {
        for await (const rows of source.exportRows()) await target.importRows(rows);
      };
      await copy();
      await source.success(secret, "hunter2");
      await copy();
      assert.deepEqual(
        await target.recent(),
        (await source.recent()).map((call) => ({ ...call, workspace: "copy" })),
      );

      await target.success(local, "here");
      assert.equal((await source.get(local))?.status, "pending");
      await source.success(local, "there");
      await copy();
      assert.equal((await target.get(local))?.result, "here");

      await source.erase([secret]);
      for (const call of [await source.get(secret), await target.get(secret)]) {
        assert.deepEqual([call?.status, call?.params, call?.result], ["success", null, null]);
      }
    },
  },
  {
    name: "closing a recorder waits for calls that were not awaited",
    async run(database) {
      const db = await migrated(await database.connect());
      const tools = new Recorder(db);
      for (let i = 0; i < 10; i++) void tools.start("step");
      await tools.close();
      assert.equal((await new Recorder(db).recent()).length, 10);
      await assert.rejects(tools.start("late"), { code: "ECLOSED" });
    },
  },
];

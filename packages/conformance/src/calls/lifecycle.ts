import assert from "node:assert/strict";
import { type AgentDB, AgentFSError, type GuardedOutcome } from "@agentfs/db";
import { openRecorder } from "@agentfs/recorder";
import type { TestCase } from "../test-case.js";

const UNKNOWN_ID = "00000000-0000-7000-8000-000000000000";

/** Reports an unknown outcome for the next commits, each of which either `landed` or was `lost`. */
function withDoubts(db: AgentDB, fates: ("landed" | "lost")[]): AgentDB {
  const doubted =
    (commit: (...args: unknown[]) => Promise<unknown>) =>
    async (...args: unknown[]) => {
      const fate = fates.shift();
      const outcome = fate === "lost" ? undefined : await commit(...args);
      if (!fate) return outcome;
      // A batch that is declined was never sent.
      if ((outcome as GuardedOutcome | undefined)?.status === "declined") return fates.unshift(fate) && outcome;
      throw new AgentFSError("EUNCERTAIN", "the connection was lost during the commit");
    };
  return new Proxy(db, {
    get(target, member) {
      const value = Reflect.get(target, member);
      if (typeof value !== "function") return value;
      return member === "transaction" || member === "batchIf" ? doubted(value.bind(target)) : value.bind(target);
    },
  });
}

export const lifecycleCases: TestCase[] = [
  {
    name: "a call is pending, then holds its result and duration",
    async run(database) {
      const tools = await openRecorder(await database.connect(), { agent: "writer", workspace: "draft" });
      const before = Date.now();
      const id = await tools.start("search", { query: "turtles" }, { externalId: "call_1" });
      const pending = await tools.get(id);
      assert.ok(pending && pending.startedAt >= before);
      assert.deepEqual(pending, {
        id,
        externalId: "call_1",
        name: "search",
        agent: "writer",
        workspace: "draft",
        status: "pending",
        params: { query: "turtles" },
        result: null,
        error: null,
        startedAt: pending.startedAt,
        completedAt: null,
        durationMs: null,
        parentId: null,
        runId: null,
        exitCode: null,
        abandoned: false,
      });
      await tools.success(id, [1, 2]);
      const done = await tools.get(id);
      assert.ok(done?.completedAt);
      const { completedAt } = done;
      const durationMs = completedAt - pending.startedAt;
      assert.deepEqual(done, { ...pending, status: "success", result: [1, 2], completedAt, durationMs });
    },
  },
  {
    name: "record stores a call that is already over",
    async run(database) {
      const tools = await openRecorder(await database.connect());
      const parentId = await tools.start("plan");
      const times = { startedAt: 1000.7, completedAt: new Date(1250) };
      const call = await tools.get(await tools.record({ name: "fetch", ...times, error: new Error("404"), parentId }));
      assert.deepEqual(
        [call?.status, call?.error, call?.startedAt, call?.durationMs, call?.parentId],
        ["error", "404", 1000, 250, parentId],
      );
      assert.equal((await tools.get(await tools.record({ name: "fetch", ...times, error: null })))?.status, "success");
    },
  },
  {
    name: "of many that finish one call at once, one wins and is never rewritten",
    async run(database) {
      const here = await openRecorder(await database.connect());
      const elsewhere = await openRecorder(await database.connect(), { workspace: "other" });
      const id = await here.start("race");
      const outcomes = await Promise.allSettled(
        Array.from({ length: 12 }, (_, i) => (i % 2 ? here : elsewhere).success(id, i)),
      );
      const refusals = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason.code] : []));
      assert.deepEqual(refusals, Array(11).fill("ECONFLICT"));
      await assert.rejects(here.error(id, "late"), { code: "ECONFLICT", operation: "tools.error" });
      const winner = outcomes.findIndex(({ status }) => status === "fulfilled");
      const call = await elsewhere.get(id);
      assert.deepEqual([call?.status, call?.result, call?.workspace], ["success", winner, "main"]);
    },
  },
  {
    name: "a commit of unknown outcome is looked up, and applied once",
    async run(database) {
      const fates: ("landed" | "lost")[] = [];
      const tools = await openRecorder(withDoubts(await database.connect(), fates));
      for (const fate of ["landed", "lost"] as const) {
        fates.push(fate);
        const id = await tools.start(fate);
        fates.push(fate);
        await tools.success(id, fate);
        assert.deepEqual(
          (await tools.recent({ name: fate })).map((call) => call.result),
          [fate],
        );
        fates.push("lost");
        await assert.rejects(tools.success(id, "again"), { code: "ECONFLICT" });
      }
      fates.push("lost", "lost", "lost");
      await assert.rejects(tools.start("never"), { code: "EUNCERTAIN" });
    },
  },
  {
    name: "an unknown call and bad input are named, and nothing is recorded",
    async run(database) {
      const db = await database.connect();
      const tools = await openRecorder(db);
      for (const id of [UNKNOWN_ID, "", "x\0\ud83d".repeat(500)]) {
        assert.equal(await tools.get(id), undefined);
        await assert.rejects(tools.success(id), { code: "ENOENT" });
        await assert.rejects(tools.recent({ cursor: id }), { code: "ENOENT" });
      }
      await assert.rejects(tools.start("é".repeat(128)), { code: "ENAMETOOLONG", message: /255 bytes/ });
      for (const bad of [
        () => tools.start(""),
        () => tools.start("a\0"),
        () => tools.start("a", {}, { parentId: "call_1" }),
        () => tools.record({ name: "a", startedAt: 2, completedAt: 1 }),
        () => tools.record({ name: "a", startedAt: Number.NaN }),
        () => tools.recent(-1),
        () => tools.recent({ status: "done" as never }),
        () => tools.recent({ tool: "a" } as never),
        () => tools.timeline({ bucketMs: 0 }),
        () => tools.prune({} as never),
        () => openRecorder(db, { redacted: ["token"] } as never),
        () => openRecorder(db, { redact: "token" as never }),
      ]) {
        await assert.rejects(bad, { code: "EINVAL" });
      }
      assert.deepEqual(await tools.recent(), []);
    },
  },
  {
    name: "a read-only recorder reads, and neither writes nor creates",
    async run(database) {
      const db = await database.connect();
      await assert.rejects(openRecorder(db, { readOnly: true }), { code: "ENOENT" });
      const id = await (await openRecorder(db, { durability: "relaxed" })).start("a");
      const reader = await openRecorder(db, { readOnly: true });
      await assert.rejects(reader.start("b"), { code: "EROFS" });
      await assert.rejects(reader.success(id), { code: "EROFS" });
      await assert.rejects(reader.prune({ before: new Date(), pending: true }), { code: "EROFS" });
      assert.equal((await reader.get(id))?.status, "pending");
    },
  },
];

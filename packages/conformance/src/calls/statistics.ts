import assert from "node:assert/strict";
import { openRecorder } from "@agentfs/recorder";
import type { TestCase } from "../test-case.js";

const NONE = { totalCalls: 0, successful: 0, failed: 0, pending: 0, avgDurationMs: null };
const NO_RATES = { successRate: null, p50Ms: null, p95Ms: null };

export const statisticsCases: TestCase[] = [
  {
    name: "statistics count each tool's calls, with rates and percentiles over the finished ones",
    async run(database) {
      const db = await database.connect();
      const tools = await openRecorder(db);
      const other = await openRecorder(db, { workspace: "other" });
      for (let i = 1; i <= 21; i++) {
        const duration = ((i * 8) % 21) ** 2;
        await tools.record({ name: "read", startedAt: i, completedAt: i + duration, error: i % 3 ? null : "no" });
      }
      await tools.start("read");
      await tools.start("Read");
      await other.record({ name: "read", startedAt: 0, completedAt: 7 });

      const counts = { totalCalls: 22, successful: 14, failed: 7, pending: 1 };
      const read = { ...counts, successRate: 14 / 21, avgDurationMs: 2870 / 21, p50Ms: 100, p95Ms: 361 };
      assert.deepEqual(await tools.statistics("read"), read);
      assert.deepEqual(await tools.statistics("unused"), { ...NONE, ...NO_RATES });
      assert.deepEqual(await other.statistics({ workspace: "main" }), [
        { name: "Read", ...NONE, ...NO_RATES, totalCalls: 1, pending: 1 },
        { name: "read", ...read },
      ]);
      const { successRate, p50Ms, p95Ms } = await tools.statistics("read", { workspace: "other" });
      assert.deepEqual([successRate, p50Ms, p95Ms], [1, 7, 7]);
    },
  },
  {
    name: "the timeline counts calls by when they started, however far apart",
    async run(database) {
      const tools = await openRecorder(await database.connect());
      assert.deepEqual(await tools.timeline(), []);
      const late = 1_700_000_000_000;
      for (const startedAt of [1000, 1999, 2000, late]) {
        await tools.record({ name: "a", startedAt, completedAt: startedAt + 10 });
      }
      await tools.record({ name: "b", startedAt: 1500, completedAt: 1540, error: "no" });
      const one = { ...NONE, totalCalls: 1, successful: 1, avgDurationMs: 10 };
      assert.deepEqual(await tools.timeline({ bucketMs: 1000 }), [
        { start: 1000, totalCalls: 3, successful: 2, failed: 1, pending: 0, avgDurationMs: 20 },
        { start: 2000, ...one },
        { start: late, ...one },
      ]);
      assert.deepEqual(await tools.timeline({ bucketMs: 1000, name: "a", since: 1001, until: 2000 }), [
        { start: 1000, ...one },
        { start: 2000, ...one },
      ]);
      const starts = (await tools.timeline({ bucketMs: 1 })).map(({ start }) => start);
      assert.deepEqual(starts, [1000, 1500, 1999, 2000, late]);
    },
  },
];

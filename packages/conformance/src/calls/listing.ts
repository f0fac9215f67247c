import assert from "node:assert/strict";
import { type Call, openRecorder, type RecentOptions } from "@agentfs/recorder";
import type { TestCase } from "../test-case.js";

const ids = (calls: Call[]) => calls.map((call) => call.id);

export const listingCases: TestCase[] = [
  {
    name: "calls started together are listed newest first",
    async run(database) {
      const tools = await openRecorder(await database.connect());
      const started = await Promise.all(Array.from({ length: 50 }, (_, i) => tools.start("step", i)));
      assert.deepEqual(ids(await tools.recent()), started.toReversed());
      assert.deepEqual(ids(await tools.recent(3)), started.toReversed().slice(0, 3));
      assert.deepEqual(await tools.recent(0), []);
    },
  },
  {
    name: "recent pages through every mix of filters, across agents and within one workspace",
    async run(database) {
      const db = await database.connect();
      const [ada, bob] = [await openRecorder(db, { agent: "ada" }), await openRecorder(db, { agent: "Ada" })];
      const other = await (await openRecorder(db, { workspace: "main " })).start("read");
      const made = [];
      for (let i = 0; i < 30; i++) {
        const [name, startedAt, failed] = [i % 3 ? "read" : "Read", 100 + (i >> 2), i % 5 === 0];
        const id = await (i % 2 ? ada : bob).record({ name, startedAt, error: failed ? "no" : undefined });
        made.unshift({ id, name, startedAt, agent: i % 2 ? "ada" : "Ada", status: failed ? "error" : "success" });
      }
      const choices: RecentOptions[] = [{ name: "read" }, { agent: "ada" }, { since: 102 }, { until: 105 }];
      const statuses: RecentOptions[] = [{}, { status: "error" }, { status: "success" }];
      for (const filter of choices.reduce((all, add) => all.flatMap((one) => [one, { ...one, ...add }]), statuses)) {
        const { since = 0, until = Number.POSITIVE_INFINITY, ...fields } = filter;
        const expected: string[] = made
          .filter((call) => Object.entries(fields).every(([field, value]) => Reflect.get(call, field) === value))
          .filter(({ startedAt }) => startedAt >= Number(since) && startedAt <= Number(until))
          .map((call) => call.id);
        const seen: string[] = [];
        for (let page = 0; page <= Math.ceil(expected.length / 7); page++) {
          seen.push(...ids(await ada.recent({ ...filter, limit: 7, cursor: seen.at(-1) })));
        }
        assert.deepEqual(seen, expected, JSON.stringify(filter));
      }
      assert.deepEqual(ids(await ada.recent({ workspace: "main " })), [other]);
    },
  },
  {
    name: "find takes the beginning of an id or its short form",
    async run(database) {
      const db = await database.connect();
      const tools = await openRecorder(db);
      const [first, second] = [await tools.start("a"), await tools.start("b")];
      const elsewhere = await openRecorder(db, { workspace: "other" });
      for (const prefix of [first, first.slice(0, 30), first.slice(-8), first.slice(-8).toUpperCase()]) {
        assert.deepEqual(ids(await elsewhere.find(prefix)), [first]);
      }
      assert.deepEqual(ids(await tools.find(first.slice(0, 1))).sort(), [first, second]);
      assert.deepEqual(await tools.find("%"), []);
    },
  },
];

import { AgentFSError, column } from "@agentfs/db";
import { sqlite } from "@agentfs/db-sqlite";
import { backends } from "@agentfs/test-servers";
import { closeSession, counters, defineVersioned, heads, openSession, revisions } from "@agentfs/workspace/internal";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { all, append, get, intercepted, notes, put, site, takeLock } from "./fixtures.js";

describe.each(backends)("on $name", (backend) => {
  it("runs an operation again if anyone has taken the lock since it began", async () => {
    const { db, session } = await site(backend);
    await put(session, "a", "");
    let runs = 0;
    await session.write({}, async (draft) => {
      if (++runs === 1) await takeLock(db);
      draft.put(notes, { name: "a", text: `run ${runs}` });
    });
    expect(await get(session, "a")).toBe("run 2");
  });

  it("acts on a row without history only if nobody has taken the lock since it read that row", async () => {
    const { db, session } = await site(backend);
    await put(session, "a", "");
    const copyCounter = (meanwhile) =>
      session.write({}, async (draft) => {
        const [row] = await draft.attached(counters, [["test"]]);
        if (row) await meanwhile?.();
        draft.put(notes, { name: "a", text: `${row?.value}` });
      });
    await db.put(counters, [{ name: "test", value: 7 }]);
    const transaction = vi.spyOn(db, "transaction");
    await copyCounter();
    expect([transaction.mock.calls.length, await get(session, "a")]).toEqual([0, "7"]);
    await copyCounter(() => db.delete(counters, [["test"]]).then(() => takeLock(db)));
    expect(await get(session, "a")).toBe("undefined");
  });

  it("presumes a row absent, remembers one that it saw, and is never wrong about either", async () => {
    const { db, session } = await site(backend);
    await put(session, "a", "");
    const spies = ["get", "batchIf", "transaction"].map((method) => vi.spyOn(db, method));
    /** Gives the row's value, and the reads, batches and transactions that it took. */
    const getOrAdd = async (name, value) => {
      for (const spy of spies) spy.mockClear();
      const found = await session.write({}, async (draft) => {
        const row = await draft.presumed(counters, [name]);
        if (!row) draft.attach(counters, { name, value });
        draft.put(notes, { name: "a", text: `${value}` });
        return row?.value ?? value;
      });
      return [found, ...spies.map((spy) => spy.mock.calls.length)];
    };
    expect(await getOrAdd("ours", 1)).toEqual([1, 0, 1, 0]);
    expect(await getOrAdd("ours", 2)).toEqual([1, 0, 1, 0]);
    await db.put(counters, [{ name: "theirs", value: 3 }]);
    expect(await getOrAdd("theirs", 4)).toEqual([3, 1, 2, 0]);
    expect(await getOrAdd("theirs", 5)).toEqual([3, 0, 1, 0]);
    for (const [value, seesLock] of [
      [6, false],
      [7, true],
    ]) {
      await db.delete(counters, [["ours"]]).then(() => takeLock(db));
      if (seesLock) await session.engine.head();
      expect((await getOrAdd("ours", value))[0]).toBe(value);
    }
  });

  it("counts as taking the lock, and dates its revision by the database's clock", async () => {
    const { db, session } = await site(backend);
    await put(session, "a", "");
    const [before] = await db.get(heads, [[1]]);
    await vi.waitFor(async () => expect(await db.now()).toBeGreaterThan(before.at));
    const transaction = vi.spyOn(db, "transaction");
    const [from, , to] = [await db.now(), await put(session, "a", "1"), await db.now()];
    const [[head], [revision]] = [await db.get(heads, [[1]]), await db.get(revisions, [[1, 2]])];
    expect([transaction.mock.calls.length, head.locks, head.at]).toEqual([0, before.locks + 1, revision.at]);
    expect(revision.at >= from && revision.at <= to).toBe(true);
  });

  it("never applies a batch that arrives after it was given up for lost", async () => {
    const { db, open } = await site(backend);
    let late = async () => {};
    const batchIf = async (...args) => {
      late = () => db.batchIf(...args);
      throw new AgentFSError("EUNCERTAIN", "no answer");
    };
    const session = await open({}, intercepted(db, { batchIf }));
    await put(session, "log", "");
    let runs = 0;
    const once = session.write({}, async (draft) => {
      if (++runs > 1) throw new Error("refused this time");
      draft.put(notes, { name: "log", text: "late" });
    });
    await expect(once).rejects.toThrow("refused this time");
    expect([await late(), await get(session, "log")]).toEqual([{ status: "missed" }, ""]);
  });
});

it("reports no refusal, and no result, that rests on a head which has moved", async () => {
  const { session, apart } = await site();
  await put(session, "a", "old");
  const other = await apart();
  const read = () => session.write({}, async (draft) => (await draft.get(notes, ["a"])).text);
  await put(other, "a", "new");
  expect(await read()).toBe("new");
  await put(other, "a", "newer");
  const insist = session.write({}, async (draft) => {
    if ((await draft.get(notes, ["a"])).text !== "newer") throw new Error("out of date");
    draft.put(notes, { name: "b", text: "" });
  });
  await expect(insist).resolves.toBeUndefined();
});

it.each([
  ["reads the clock", (draft) => draft.now()],
  ["locks a relative", (draft) => draft.lockWorkspace(1)],
  ["has run for long", () => vi.advanceTimersByTime(1001)],
  ["swallows the refusal", (draft) => draft.now().catch(() => {})],
])("takes the lock for an operation that %s", async (_, step) => {
  const { db, session } = await site();
  await put(session, "a", "");
  const batchIf = vi.spyOn(db, "batchIf");
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  await session.write({}, async (draft) => {
    await step(draft);
    draft.put(notes, { name: "a", text: "done" });
  });
  expect([batchIf.mock.calls.length, await all(session)]).toEqual([0, { a: "done" }]);
});

it("clears a claim that has run out, and then does without the lock again", async () => {
  const { db, session } = await site();
  await put(session, "a", "");
  await db.put(heads, [{ ...(await session.engine.head()), claimed: '{"owner":"dead","until":1,"rows":[""]}' }]);
  await session.engine.head();
  await append(session, "a", "1");
  const transaction = vi.spyOn(db, "transaction");
  await append(session, "a", "2");
  expect([transaction.mock.calls.length, await get(session, "a")]).toEqual([0, "12"]);
});

it("knows a key to be absent only if nobody has written it", async () => {
  const pairs = defineVersioned({
    name: "test_pair",
    columns: { group: column.name(), name: column.name(), count: column.integer },
    key: ["group", "name"],
  });
  const schemas = [{ layer: "test", version: 1, tables: [pairs.current, pairs.history] }];
  const db = sqlite(":memory:");
  const [one, other] = [await openSession(db, schemas, {}), await openSession(intercepted(db, {}), schemas, {})];
  onTestFinished(() => Promise.all([one, other].map((each) => closeSession(each))).then(() => db.close()));
  const count = (session, name) =>
    session.write({}, async (draft) => {
      const before = (await draft.get(pairs, ["g", name]))?.count ?? 0;
      return draft.put(pairs, { group: "g", name, count: before + 1 }).count;
    });
  await count(other, "earlier");
  for (const name of ["a", "b"]) await count(one, name);
  const read = vi.spyOn(db, "get");
  expect([await count(one, "c"), read.mock.calls.length]).toEqual([1, 0]);
  await count(other, "later");
  expect([await count(one, "earlier"), await count(one, "later"), await count(one, "c")]).toEqual([2, 2, 2]);
});

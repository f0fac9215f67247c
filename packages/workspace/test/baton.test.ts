import { batonQueues } from "@agentfs/db/internal";
import { backends } from "@agentfs/test-servers";
import { heads } from "@agentfs/workspace/internal";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { append, get, intercepted, put, site } from "./fixtures.js";

/**
 * A writer whose batches take 1 ms by a clock that otherwise stands still, and a rival that has just written. `steps` is
 * what the writer then asks of the database. `whileQueued` runs during each wait for the baton.
 */
async function overtaken({ backend, whileQueued, write = put } = {}) {
  const { db, open, apart } = await site(backend);
  const rival = await apart();
  // A server's driver needs its timers.
  vi.useFakeTimers({ toFake: backend ? ["performance"] : ["performance", "setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const steps = [];
  const noted =
    (method, step) =>
    (...args) => {
      steps.push(step);
      return db[method](...args);
    };
  const watched = intercepted(db, {
    get: noted("get", "read"),
    scan: noted("scan", "read"),
    transaction: noted("transaction", "lock"),
    async batchIf(...args) {
      const outcome = await db.batchIf(...args);
      steps.push(outcome.status);
      vi.advanceTimersByTime(1);
      return outcome;
    },
  });
  /** SQLite has no batons. Since nobody else asks for one here, its reads are all there is to it. */
  const standIn = async ({ scans }) => ({
    rows: await Promise.all(scans.map(async ({ table, range }) => (await db.scan(table, [range]))[0])),
    pass() {},
  });
  batonQueues.set(watched, async (request) => {
    steps.push("queue");
    if ((await whileQueued?.(rival)) === "none") return undefined;
    const { rows, pass } = await (batonQueues.get(db) ?? standIn)(request);
    return { rows, pass: () => void steps.push("pass") || pass() };
  });
  const writer = await open({}, watched);
  for (const text of ["", ""]) await write(writer, "log", text);
  await append(rival, "log", "r");
  steps.length = 0;
  return { writer, rival, steps, without: (...unwanted) => steps.filter((step) => !unwanted.includes(step)) };
}

const update = (writer, name, text, meanwhile = () => {}) =>
  writer.transact(async (inner) => {
    await put(inner, name, ((await get(inner, name)) ?? "") + text);
    await meanwhile();
  });

describe.each(backends)("on $name", (backend) => {
  it("a writer with no break queues after a miss, and then commits with no more reads", async () => {
    const whileQueued = async (rival) => {
      for (let i = 0; i < 600; i++) await append(rival, i % 100 ? "other" : "log", "q");
    };
    const { writer, rival, without } = await overtaken({ backend, whileQueued });
    await append(writer, "log", "w");
    expect([without("pass"), await get(rival, "log")]).toEqual([["missed", "queue", "applied"], "rqqqqqqw"]);
    expect(await get(writer, "other")).toHaveLength(594);
  });
});

it("it takes the lock if no baton can be had", async () => {
  const { writer, rival, steps } = await overtaken({ whileQueued: () => "none" });
  await append(writer, "log", "w");
  expect([steps, await get(rival, "log")]).toEqual([["missed", "queue", "lock"], "rw"]);
});

it("it starts afresh if it has fallen too far behind", async () => {
  const whileQueued = async (rival) => {
    await append(rival, "read", "q");
    await Promise.all(Array.from({ length: 1100 }, () => append(rival, "log", "q")));
  };
  const { writer, rival } = await overtaken({ whileQueued });
  await get(writer, "read");
  await append(rival, "log", "r");
  await append(writer, "log", "w");
  expect([await get(rival, "log"), await get(writer, "read")]).toEqual([`rr${"q".repeat(1100)}w`, "q"]);
});

it("it passes the baton on when it takes a break", async () => {
  const { writer, steps } = await overtaken();
  await append(writer, "log", "w");
  expect(steps.at(-1)).toBe("applied");
  vi.advanceTimersByTime(1);
  expect(steps.at(-1)).toBe("pass");
});

it("it loses the baton if a transaction takes long", async () => {
  const { writer, without } = await overtaken();
  await append(writer, "log", "w");
  await update(writer, "log", "w", () => vi.advanceTimersByTime(17));
  expect(without("read")).toEqual(["missed", "queue", "applied", "pass", "applied"]);
});

it.each([
  ["its stretch", 10, 33],
  ["two commits, if it has waited long", 1600, 2],
])("it passes the baton on after %s, and queues again", async (_, waitMs, commits) => {
  const { writer, steps } = await overtaken({ whileQueued: () => void vi.advanceTimersByTime(waitMs) });
  for (let i = 0; i < 2 * commits; i++) await append(writer, "log", "w");
  const stretch = ["queue", ...Array(commits).fill("applied"), "pass"];
  expect(steps).toEqual(["missed", ...stretch, ...stretch]);
});

it("it passes the baton on even if all its writes are refused", async () => {
  const { writer, steps } = await overtaken();
  await append(writer, "log", "w");
  const refused = () => writer.write({}, async () => vi.advanceTimersByTime(2) && Promise.reject(new Error("no")));
  for (let i = 0; i < 17; i++) await expect(refused()).rejects.toThrow("no");
  expect(steps).toContain("pass");
});

it("and if its transactions only read", async () => {
  const { writer, steps } = await overtaken();
  await append(writer, "log", "w");
  for (let i = 0; i < 9; i++) await writer.transact(async () => vi.advanceTimersByTime(2));
  expect(steps).toContain("pass");
});

it("a write that comes while its process waits does not wait again", async () => {
  const late = [];
  const whileQueued = () => {
    if (late.length === 0) late.push(put(writer, "late", "w"));
    vi.advanceTimersByTime(1600);
  };
  const { writer, steps } = await overtaken({ whileQueued });
  await append(writer, "log", "w");
  await late[0];
  expect(steps.filter((step) => step === "queue")).toHaveLength(1);
});

it("it stops queueing once nobody else does", async () => {
  const { writer, without } = await overtaken();
  for (let i = 0; i < 200; i++) await append(writer, "log", "w");
  expect(without("applied")).toEqual(["missed", "queue", "pass", "queue", "pass"]);
});

it("a writer that has had a break takes the lock at once", async () => {
  const { writer, rival, without } = await overtaken();
  await writer.transact((inner) => get(inner, "log"));
  await append(rival, "log", "r");
  vi.advanceTimersByTime(3);
  await append(writer, "log", "w");
  expect(without("read")).toEqual(["missed", "lock"]);
});

it("so does one whose transactions take long", async () => {
  const slowly = (writer, name, text, meanwhile) =>
    update(writer, name, text, () => vi.advanceTimersByTime(200) && meanwhile?.());
  const { writer, rival, without } = await overtaken({ write: slowly });
  await slowly(writer, "own", "w", () => put(rival, "other", ""));
  expect(without("read")).toEqual(["missed", "lock"]);
});

it("a transaction that loses queues once, and makes the winner's next batch miss", async () => {
  const { writer, rival, without } = await overtaken();
  vi.advanceTimersByTime(3);
  const locks = [];
  await update(writer, "log", "w", async () => {
    if (locks.length < 2) await append(rival, "log", "r");
    locks.push((await rival.engine.head()).locks);
  });
  expect(without("read")).toEqual(["missed", "lock", "queue", "missed", "lock", "applied"]);
  expect([locks[1] - locks[0], locks[2] - locks[1], await get(rival, "log")]).toEqual([1, 1, "rrrw"]);
});

it("nobody queues while the head has a claim, which may be their own", async () => {
  const { writer, rival, without } = await overtaken();
  const claimed = JSON.stringify({ owner: "other", until: 2 ** 50, rows: ["unused"] });
  await rival.engine.db.put(heads, [{ ...(await rival.engine.head()), claimed }]);
  let runs = 0;
  await update(writer, "log", "w", () => runs++ === 0 && append(rival, "log", "r"));
  expect(without("read")).toEqual(["lock", "lock"]);
});

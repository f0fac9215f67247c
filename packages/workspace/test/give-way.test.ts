import { heads } from "@agentfs/workspace/internal";
import { expect, it, onTestFinished, vi } from "vitest";
import { append, get, intercepted, put, site, takeLock } from "./fixtures.js";

/** A writer whose trips take 1 ms by a clock that otherwise stands still, and a rival that has just written. */
async function overtaken(onLook, write = put, backend = {}) {
  const { db, open, apart } = await site();
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const rival = await apart();
  let looks = -1;
  const methods = {
    batchIf(...args) {
      // Only those that follow the batch count.
      looks = Math.min(looks, 0);
      return db.batchIf(...args).finally(() => vi.advanceTimersByTime(1));
    },
    async get(table, keys) {
      if (table === heads && looks >= 0) await onLook(++looks, rival);
      return db.get(table, keys);
    },
    ...backend,
  };
  const writer = await open({}, intercepted(db, methods));
  for (const text of ["", ""]) await write(writer, "log", text);
  await append(rival, "log", "r");
  looks = 0;
  return { writer, rival, looks: () => looks };
}

async function writeQuickly(rival) {
  for (let i = 0; i < 30; i++) await put(rival, "other", `${i}`);
}

it("a writer that has had no break waits for as long as another writes quickly", async () => {
  const { writer, rival, looks } = await overtaken((look, rival) => look <= 2 && writeQuickly(rival));
  await append(writer, "log", "w");
  expect([looks(), await get(rival, "log")]).toEqual([3, "rw"]);
});

it.each([
  ["one stretch of one rival", 0, 50, 1],
  ["a stretch for each that takes over", 2, 50, 3],
  ["its deadline, however many take over", 100, 1400, 1],
])("it stops waiting after %s", async (_, takeovers, ms, expected) => {
  const { writer, rival, looks } = await overtaken(async (look, rival) => {
    vi.advanceTimersByTime(ms);
    for (let i = 0; look === 1 && i < takeovers; i++) await takeLock(rival.engine.db);
    await writeQuickly(rival);
  });
  await append(writer, "log", "w");
  expect([looks(), await get(rival, "log")]).toEqual([expected, "rw"]);
});

// One look shows it the claim, and the last that the claim is gone.
it.each([
  ["gives way in the same manner", {}, 5],
  ["does not give way, if its backend takes no batches,", { batchIf: async () => ({ status: "declined" }) }, 2],
])("it %s when it meets another process's claim", async (_, backend, expected) => {
  const setClaim = async ({ engine }, claimed) => engine.db.put(heads, [{ ...(await engine.head()), claimed }]);
  let looks = 0;
  const onLook = async (look, rival) => {
    looks = look;
    if (look === 2) await setClaim(rival, null);
    if (look === 2 || look === 3) await writeQuickly(rival);
  };
  const { writer, rival } = await overtaken(onLook, put, backend);
  await setClaim(rival, JSON.stringify({ owner: "other", until: 2 ** 50, rows: [""] }));
  await writer.engine.head();
  await append(writer, "log", "w");
  expect([looks, await get(rival, "log")]).toEqual([expected, "rw"]);
});

it("a writer that has had a break does not wait", async () => {
  const { writer, rival, looks } = await overtaken((_, rival) => writeQuickly(rival));
  vi.advanceTimersByTime(3);
  await append(writer, "log", "w");
  expect([looks(), await get(rival, "log")]).toEqual([0, "rw"]);
});

it("a writer whose transactions take far longer than a takeover does not wait", async () => {
  const slowly = (writer, name, text, meanwhile = async () => {}) =>
    writer.transact(async (inner) => {
      await put(inner, name, text);
      vi.advanceTimersByTime(200);
      await meanwhile();
    });
  const { writer, rival, looks } = await overtaken(() => {}, slowly);
  await slowly(writer, "own", "w", () => put(rival, "other", ""));
  expect([looks(), await get(rival, "own")]).toEqual([0, "w"]);
});

it("a transaction that loses to another process makes that one's next batch miss", async () => {
  const { db, session, apart } = await site();
  const rival = await apart();
  await put(session, "log", "");
  const locks = [];
  await session.transact(async (inner) => {
    await append(inner, "log", await get(inner, "log"));
    if (locks.length === 0) await put(rival, "log", "r");
    locks.push((await db.get(heads, [[1]]))[0].locks);
  });
  expect([locks[1] - locks[0], await get(session, "log")]).toEqual([1, "rr"]);
});

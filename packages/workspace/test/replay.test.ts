import { AgentFSError } from "@agentfs/db";
import { runAsCall } from "@agentfs/db/internal";
import { expect, it } from "vitest";
import { all, append, get, headOf, notes, put, site } from "./fixtures.js";

const remove = (session, name) =>
  session.write({ key: name }, async (draft) => {
    if (!(await draft.get(notes, [name]))) throw new AgentFSError("ENOENT", "no such note");
    draft.delete(notes, [name]);
  });

const list = (session, gte, lt) =>
  session.read({}, (view) => view.scanAll(notes, { prefix: [], gte: [gte], lt: [lt] }));

/** Runs `work` as a transaction, with `meanwhile` between its first run and its commit. Gives the number of runs. */
async function runsOf(work, meanwhile, rerun = true) {
  const { session, apart } = await site();
  const other = await apart();
  for (const name of ["a", "b", "log"]) await put(session, name, name);
  let runs = 0;
  await session.transact(async (tx) => {
    await work(tx);
    await put(tx, "done", "");
    if (++runs === 1) await meanwhile(other);
  }, rerun);
  return { runs, notes: await all(other) };
}

it.each([
  ["a row that it read changes", (tx) => get(tx, "a"), (other) => put(other, "a", "new")],
  ["a row that it missed appears", (tx) => get(tx, "c"), (other) => put(other, "c", "")],
  ["a row joins a range that it listed", (tx) => list(tx, "a", "c"), (other) => put(other, "aa", "")],
  ["a row leaves that range", (tx) => list(tx, "a", "c"), (other) => remove(other, "b")],
  ["a write that was refused would succeed", (tx) => remove(tx, "c").catch(() => {}), (other) => put(other, "c", "")],
  [
    "it read back its own write, which now comes out differently",
    (tx) => append(tx, "log", "1").then(() => get(tx, "log")),
    (other) => append(other, "log", "2"),
  ],
  [
    "a nested one that failed had read what changes",
    (tx) => tx.transact((inner) => get(inner, "a").then(() => remove(inner, "c"))).catch(() => {}),
    (other) => put(other, "a", "new"),
  ],
  [
    "a nested one that wrote had read what changes",
    (tx) => put(tx, "x", "").then(() => tx.transact((inner) => put(inner, "y", "").then(() => get(inner, "a")))),
    (other) => put(other, "a", "new"),
  ],
])("runs the callback again if %s", async (_, work, meanwhile) => {
  expect((await runsOf(work, meanwhile)).runs).toBe(2);
  await expect(runsOf(work, meanwhile, false)).rejects.toMatchObject({ code: "ECONFLICT" });
});

it.each([
  ["another row changes", (tx) => get(tx, "a"), (other) => put(other, "b", "new")],
  ["a row appears outside the range that it listed", (tx) => list(tx, "a", "c"), (other) => put(other, "c", "")],
  ["a write is refused as before", (tx) => remove(tx, "c").catch(() => {}), (other) => put(other, "a", "new")],
  [
    "it read only what it had overwritten",
    (tx) => put(tx, "a", "").then(() => get(tx, "a")),
    (o) => put(o, "a", "new"),
  ],
])("commits the first run if %s", async (_, work, meanwhile) => {
  expect((await runsOf(work, meanwhile)).runs).toBe(1);
});

it("plays a write again on the newer state", async () => {
  const result = await runsOf(
    (tx) => append(tx, "log", " mine"),
    (other) => append(other, "log", " theirs"),
  );
  expect(result).toMatchObject({ runs: 1, notes: { log: "log theirs mine" } });
});

it("gives a replayed write the ids and times that it first had", async () => {
  const seen = [];
  const note = async (draft) => void seen.push([draft.newId(), draft.time, await draft.now()]);
  await runsOf(
    (tx) => tx.write({}, note),
    (other) => put(other, "a", "new"),
  );
  expect(seen.length).toBeGreaterThan(1);
  expect(seen).toEqual(seen.map(() => seen[0]));
});

it("makes a revision for each call's writes in a row, and corrects the versions that it handed out", async () => {
  const { session, apart } = await site();
  const other = await apart();
  const written = await session.transact(async (tx) => {
    const results = [await put(tx, "a", ""), await put(tx, "b", ""), await runAsCall("call", () => put(tx, "c", ""))];
    expect(results.map(({ version }) => version)).toEqual([1, 1, 1]);
    await put(other, "theirs", "");
    return results;
  });
  expect([written.map(({ version }) => version), await headOf(session)]).toEqual([[2, 2, 3], 3]);
});

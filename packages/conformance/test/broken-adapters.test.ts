import { defineConformance } from "@agentfs/conformance";
import { sqlite } from "@agentfs/db-sqlite";
import { expect, it } from "vitest";

/** SQLite in memory with some methods replaced. */
function altered(change) {
  const db = sqlite(":memory:");
  const methods = [
    "get",
    "scan",
    "query",
    "now",
    "put",
    "delete",
    "batch",
    "batchIf",
    "transaction",
    "migrate",
    "close",
  ];
  const plain = Object.fromEntries(methods.map((name) => [name, db[name].bind(db)]));
  return { ...plain, capabilities: db.capabilities, ...change(plain) };
}

const noRollback = (db) => ({
  async transaction(work) {
    const [outcome] = await db.transaction((tx) => Promise.allSettled([work(tx)]));
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  },
});

const fold = (cell) => (typeof cell === "string" ? cell.toLowerCase() : cell);

function caseBlind(db) {
  const blind = (on) => ({
    ...Object.fromEntries(
      ["scan", "query", "now", "put", "delete", "batch", "lock"].map((name) => [name, on[name]?.bind(on)]),
    ),
    get: (table, keys) =>
      on.get(
        table,
        keys.map((key) => key.map(fold)),
      ),
  });
  return { ...blind(db), transaction: (work) => db.transaction((tx) => work(blind(tx))) };
}

const noWriteLock = (db) => ({
  transaction: (work) => work({ ...db, lock: (...args) => db.transaction((tx) => tx.lock(...args)) }),
});

const keyOnlyGuard = (db) => ({ batchIf: (guard, writes) => db.batchIf(guard && { ...guard, equal: {} }, writes) });

/** Runs the one case whose name matches, and gives its error. */
async function failureOf(change, name) {
  const cases = [];
  defineConformance({
    open: () => altered(change),
    describe: (_, body) => body(),
    it: (title, run) => name.test(title) && cases.push(run),
    parts: ["store", "files", "keys"],
  });
  expect(cases).toHaveLength(1);
  return cases[0]().catch((error) => error);
}

it.each([
  ["no rollback", noRollback, /a transaction that rejects leaves nothing/],
  ["case-blind keys", caseBlind, /names differing in case/],
  ["case-blind keys", caseBlind, /six entries/],
  ["no write lock", noWriteLock, /lock orders writers/],
  ["a guard that compares nothing", keyOnlyGuard, /batchIf changes nothing if any column differs/],
])("the suite fails an adapter with %s, in a case that a sound one passes (%#)", async (_, fault, name) => {
  expect(await failureOf(() => ({}), name)).toBeUndefined();
  expect(await failureOf(fault, name)).toBeInstanceOf(Error);
});

it("refuses options that would leave the suite empty", () => {
  const options = { open: () => sqlite(":memory:"), describe() {}, it() {} };
  for (const wrong of [{ parts: [] }, { parts: ["file"] }, { open: undefined }, { afterAll() {} }]) {
    expect(() => defineConformance({ ...options, ...wrong })).toThrow(/^EINVAL/);
  }
});

import { AgentFSError } from "@agentfs/db";
import { heads, revisions } from "@agentfs/workspace/internal";
import { describe, expect, it, vi } from "vitest";
import { all, append, get, headOf, intercepted, notes, put, site } from "./fixtures.js";

const WAYS = ["without the lock", "under the lock"];

/** A session whose next commits meet these fates: each is `landed` or `lost` with no answer, or is `refused`. */
async function withFates(fates, way) {
  const { db, open } = await site();
  const armed = [];
  const transaction = async (work, options) => {
    const fate = armed.shift();
    if (!fate) return db.transaction(work, options);
    if (fate === "refused") throw new AgentFSError("EUNAVAILABLE", "no connection");
    const rollBack = (tx) => work(tx).then(() => Promise.reject(new Error("cut")));
    await db.transaction(fate === "landed" ? work : rollBack, options).catch(() => {});
    throw new AgentFSError("EUNCERTAIN", "no answer");
  };
  const batchIf = async (...args) => {
    if (way === "under the lock") return { status: "declined" };
    if (armed.shift() === "landed") await db.batchIf(...args);
    throw new AgentFSError("EUNCERTAIN", "no answer");
  };
  const session = await open({}, intercepted(db, { transaction, batchIf }));
  await put(session, "log", "");
  armed.push(...fates);
  return session;
}

it("gives jobs that wait together one commit, and each its own revision and failure", async () => {
  const { db, session } = await site();
  await put(session, "first", "");
  const batchIf = vi.spyOn(db, "batchIf");
  const failing = session.write({}, async (draft) => {
    draft.put(notes, { name: "never", text: "" });
    throw new Error("mine");
  });
  const results = await Promise.allSettled([append(session, "a", "1"), failing, append(session, "a", "2")]);
  expect(results).toMatchObject([
    { value: { version: 2 } },
    { reason: { message: "mine" } },
    { value: { version: 3 } },
  ]);
  expect([batchIf.mock.calls.length, await all(session)]).toEqual([1, { first: "", a: "12" }]);
});

it("rolls back a commit that has nothing to write", async () => {
  const { db, session } = await site();
  await put(session, "a", "");
  const before = await db.get(heads, [[1]]);
  expect(await session.write({}, async () => "read only")).toBe("read only");
  expect(await db.get(heads, [[1]])).toEqual(before);
});

it("commits the others when the database refuses one job's rows", async () => {
  const { session } = await site();
  const refused = session.write({}, async (draft) => draft.attach(revisions, { workspace: 1, revision: 99 }));
  const results = await Promise.allSettled([append(session, "a", "1"), refused, append(session, "a", "2")]);
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(await all(session)).toEqual({ a: "12" });
});

it("syncs a commit unless every job in it is relaxed", async () => {
  const { db, session, open } = await site();
  const relaxed = await open({ durability: "relaxed" });
  await put(session, "a", "");
  const spies = [vi.spyOn(db, "batchIf").mockResolvedValue({ status: "declined" }), vi.spyOn(db, "transaction")];
  await Promise.all([put(relaxed, "a", "1"), put(relaxed, "b", "1")]);
  await Promise.all([put(relaxed, "a", "2"), put(session, "b", "2")]);
  for (const { mock } of spies) expect(mock.calls.map((args) => args.at(-1).durability)).toEqual(["relaxed", "full"]);
});

describe.each(WAYS)("a commit %s", (way) => {
  it.each([
    ["landed", ["landed"]],
    ["was lost", ["lost"]],
    ["was lost, and then landed", ["lost", undefined, "landed"]],
    ["was lost, as was the first look-up", ["lost", "lost"]],
  ])("applies a commit of unknown outcome once if it %s", async (_, fates) => {
    const session = await withFates(fates, way);
    expect(await append(session, "log", "x")).toEqual({ version: 2 });
    expect([await get(session, "log"), await headOf(session)]).toEqual(["x", 2]);
  });

  it("gives every job EUNCERTAIN, and runs none again, if the outcome cannot be looked up", async () => {
    const session = await withFates(["landed", "refused"], way);
    const results = await Promise.allSettled([append(session, "log", "x"), append(session, "log", "y")]);
    expect(results.map(({ reason }) => reason.code)).toEqual(["EUNCERTAIN", "EUNCERTAIN"]);
    expect(await get(session, "log")).toBe("xy");
  });

  it("gives EUNAVAILABLE when every try is known to be lost", async () => {
    const session = await withFates(Array.from({ length: 5 }, () => ["lost", undefined]).flat(), way);
    await expect(append(session, "log", "x")).rejects.toMatchObject({ code: "EUNAVAILABLE" });
    expect(await get(session, "log")).toBe("");
  });
});

it("holds a job that meets a claim until the claim is gone, and lets the others pass", async () => {
  const { db, session } = await site();
  const setClaim = async (claim) => db.put(heads, [{ ...(await session.engine.head()), claimed: claim }]);
  await setClaim(JSON.stringify({ owner: "other", until: 2 ** 50, rows: ["test_note\0claimed\0"] }));
  const held = put(session, "claimed", "late");
  expect(await put(session, "free", "")).toEqual({ version: 1 });
  expect(await all(session)).toEqual({ free: "" });
  await setClaim(null);
  expect(await held).toEqual({ version: 2 });
});

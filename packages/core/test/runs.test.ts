import { AsyncLocalStorage } from "node:async_hooks";
import { callExits, recordCall, runLinks, toolCalls, toolRuns } from "@agentfs/recorder/internal";
import { backends } from "@agentfs/test-servers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { call, everyRow, freshDatabase, observed, tablesWith } from "./database.js";

const idLike = (id, i) => `${id.slice(0, 24)}${String(i).padStart(12, "0")}`;
const fresh = () => freshDatabase(backends[0]);
const tablesOfCalls = async (db) =>
  (await everyRow(db)).map(({ table }) => table).filter((name) => /^tool_/.test(name));

/** The database as it will be in `ms`. */
const later = (db, ms) =>
  new Proxy(db, {
    get(target, name) {
      if (name === "now") return async () => (await target.now()) + ms;
      if (name === "transaction") return (work, options) => target.transaction((tx) => work(later(tx, ms)), options);
      return typeof target[name] === "function" ? target[name].bind(target) : target[name];
    },
  });

describe.each(backends)("on $name", (backend) => {
  it("a call or a run is abandoned once its process stops vouching for it", async () => {
    const { db, open } = await freshDatabase(backend);
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => vi.useRealTimers());
    // The worker's pulses are written 40 s from now.
    const worker = await open({ db: later(db, 40_000) });
    const abandonedIn = async (ms) => {
      const { tools, runs } = await open({ db: later(db, ms), readOnly: true });
      return [...(await runs.list()), ...(await tools.recent())].flatMap(({ name, abandoned }) =>
        abandoned ? name : [],
      );
    };
    const runId = await worker.runs.start("started");
    await worker.tools.start("manual", {}, { runId });
    const detached = await worker.tools.start("detached", {}, { baseRevision: 0 });

    await worker.runs.track("run", {}, () =>
      worker.track("call", {}, async () => {
        expect(await abandonedIn(0)).toEqual([]);
        expect(await abandonedIn(45_000)).toEqual(["run", "call"]);
        vi.advanceTimersByTime(10_000);
        await vi.waitUntil(async () => (await abandonedIn(45_000)).length === 0, { timeout: 20_000 });
        expect(await abandonedIn(200_000)).toEqual(["run", "call"]);
      }),
    );
    expect(await abandonedIn(200_000)).toEqual([]);
    await (await open()).tools.success(detached);
    expect(await tablesOfCalls(db)).not.toContain("tool_pulse");
  });
});

it("a call that a recorder holds with no workspace, as for a toolkit on a disk, can be abandoned too", async () => {
  const { db, open } = await fresh();
  const [{ tools }, watcher] = [await open(), await open({ db: later(db, 45_000), readOnly: true })];
  await recordCall(tools, { name: "call", params: {} }, async (id) => {
    expect([await tools.get(id), await watcher.tools.get(id)]).toMatchObject([
      { abandoned: false },
      { abandoned: true },
    ]);
  });
  expect(await tablesOfCalls(db)).toEqual(["tool_calls"]);
});

it("a run costs its calls no round trip, and a plain call writes nothing beside itself", async () => {
  const { db, open } = await fresh();
  let log = [];
  const afs = await open({ db: observed(db, (method, [, writes]) => log.push([method, writes?.length])) });
  const tripsOf = async (work) => {
    log = [];
    await afs.track("tool", {}, work);
    return [...log];
  };
  const plain = await tripsOf(() => {});
  expect(plain).toEqual([
    ["batchIf", 1],
    ["batchIf", 0],
  ]);
  const inRun = await afs.runs.track("run", {}, () => tripsOf(({ setExitCode }) => setExitCode(1)));
  expect(inRun.map(([method]) => method)).toEqual(plain.map(([method]) => method));
});

it("listing reads the same rows however many calls there are", async () => {
  const { db, open } = await fresh();
  let [rows, filtered] = [0, false];
  const afs = await open({
    db: observed(db, (method, [, ranges], result) => {
      if (method === "get" || method === "scan") rows += result.flat().length;
      // A filter that no index serves would read rows that it does not give.
      if (method === "scan") filtered ||= ranges.some(({ where, limit }) => where?.length && limit > 1);
    }),
  });
  const runId = await afs.runs.track("run", { thread: "t" }, async ({ id }) => {
    for (let i = 0; i < 3; i++) await afs.tools.record({ name: "sh", startedAt: 1, exitCode: 3 });
    return id;
  });
  const cost = async () => {
    rows = 0;
    for (const filter of [{ run: runId }, { exitCode: 3 }, { failed: true }])
      expect(await afs.tools.recent(filter)).toHaveLength(3);
    expect(await afs.runs.list({ thread: "t" })).toHaveLength(1);
    expect(await afs.runs.list({ limit: 1 })).toHaveLength(1);
    await afs.history.diff({ run: runId });
    return rows;
  };
  const few = await cost();
  for (const table of [toolCalls, toolRuns, runLinks, callExits]) {
    const [[row]] = await db.scan(table, [{ limit: 1 }]);
    const other = (i) => ({
      id: idLike(runId, i),
      started_at: 2,
      thread: "u",
      run_id: idLike(runId, i),
      exit_code: 0,
      failed: 0,
    });
    await db.put(
      table,
      Array.from({ length: 3000 }, (_, i) => ({ ...row, ...other(i) })),
    );
  }
  expect([await cost(), filtered]).toEqual([few, false]);
});

it("a run of more calls than a list may hold is undone", async () => {
  const { db, open } = await fresh();
  const afs = await open();
  const run = await afs.runs.start("long");
  const write = (path) => afs.track("write", {}, () => afs.fs.writeFile(path, ""), { runId: run });
  await write("/first");
  // What is left of 10,000 calls that only read, once they have been pruned.
  const [[link]] = await db.scan(runLinks, [{ limit: 1 }]);
  await db.put(
    runLinks,
    Array.from({ length: 10_000 }, (_, i) => ({ ...link, id: idLike(run, i) })),
  );
  await write("/last");
  expect((await afs.history.undo({ run })).files).toHaveLength(2);
});

describe("nothing is left of a run", () => {
  async function used() {
    const { db, open } = await fresh();
    const afs = await open({ workspace: "alice" });
    await afs.runs.track("run", { input: "secret" }, async () => {
      await afs.track("sh", {}, ({ setExitCode }) => afs.fs.writeFile("/a", "").then(() => setExitCode(1)));
      await afs.runs.track("inner", {}, () => afs.tools.start("left", {}, { baseRevision: 0 }));
    });
    expect(await tablesWith(db, "secret")).toEqual(["tool_run"]);
    return { db, afs, open };
  }

  it("once its calls and its history are pruned", async () => {
    const { db, afs } = await used();
    await afs.tools.prune({ before: Date.now() + 1, pending: true });
    expect(await tablesWith(db, "secret")).toEqual([]);
    for (const path of ["/b", "/c"]) await afs.fs.writeFile(path, "");
    await afs.history.prune({ before: 3 });
    expect(await tablesOfCalls(db)).toEqual([]);
  });

  it.each([false, true])("once its workspace is erased (after the name was used again: %s)", async (again) => {
    const { db, open } = await used();
    const main = await open();
    if (again) await main.workspaces.delete("alice").then(() => open({ workspace: "alice" }));
    await main.workspaces.delete("alice", { erase: true });
    expect(await tablesOfCalls(db)).toEqual([]);
  });
});

it("closing a handle waits for its run", async () => {
  const { open } = await fresh();
  const afs = await open();
  const running = afs.runs.track("run", {}, () => call(afs, () => afs.fs.writeFile("/a", "")));
  await afs.close();
  expect(await (await open()).runs.list()).toMatchObject([{ status: "success", output: await running }]);
});

it("a run is not nested in one that is over, whose scope a timer or a queue has kept", async () => {
  const afs = await (await fresh()).open();
  const write = (path) => call(afs, () => afs.fs.writeFile(path, "text"));
  const outer = await afs.runs.track("outer", {}, async ({ id }) => {
    let inScopeOfFirst = null;
    const first = await afs.runs.track("first", {}, async ({ id }) => {
      await write("/first");
      inScopeOfFirst = await afs.track("enqueue", {}, () => AsyncLocalStorage.snapshot());
      return id;
    });
    await inScopeOfFirst(() => afs.runs.track("second", {}, () => write("/second")));
    expect((await afs.history.undo({ run: first })).files).toMatchObject([{ path: "/first" }]);
    return id;
  });
  expect((await afs.history.undo({ run: outer })).files).toMatchObject([{ path: "/second" }]);
});

it("undoing or purging a run leaves a nested call that was kept out of it, or given to another", async () => {
  const afs = await (await fresh()).open();
  const write = (path, runId) => afs.track("write", path, () => afs.fs.writeFile(path, "text"), { runId });
  const other = await afs.runs.start("other", { input: "Theirs" });
  const run = await afs.runs.track("chat", {}, ({ id }) =>
    call(afs, () => Promise.all([write("/ours"), write("/nobodys", null), write("/theirs", other)])).then(() => id),
  );
  expect((await afs.history.undo({ run })).files).toMatchObject([{ path: "/ours" }]);
  await afs.history.purge({ run });
  expect((await afs.tools.recent()).flatMap(({ params }) => params ?? []).sort()).toEqual(["/nobodys", "/theirs"]);
  expect((await afs.runs.get(other)).input).toBe("Theirs");
});

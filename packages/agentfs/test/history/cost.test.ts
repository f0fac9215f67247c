import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { AgentFS } from "agentfs";
import { sqlite } from "agentfs/sqlite";
import { afterAll, describe, expect, it } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "agentfs-cost-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Counts at the `AgentDB` interface, so the figures hold for every backend. */
function metered(db) {
  const cost = { statements: 0, read: 0, written: 0 };
  const rowsOf = (write) => (write.put ?? write.add ?? write.delete).length;
  const meter = (target) =>
    new Proxy(target, {
      get(_, name) {
        if (name === "transaction") return (work, options) => target.transaction((tx) => work(meter(tx)), options);
        if (typeof target[name] !== "function") return target[name];
        return async (...args) => {
          const result = await target[name](...args);
          cost.statements++;
          if (name === "get" || name === "scan") cost.read += result.flat().filter(Boolean).length;
          if (name === "put" || name === "delete") cost.written += args[1].length;
          if (name === "batch") for (const write of args[0]) cost.written += rowsOf(write);
          return result;
        };
      },
    });
  const measure = async (work) => {
    Object.assign(cost, { statements: 0, read: 0, written: 0 });
    await work();
    return { ...cost };
  };
  return { db: meter(db), measure };
}

/** `cold` gives a handle with an empty cache. */
async function workspace(files) {
  const raw = sqlite(":memory:");
  const afs = await AgentFS.open({ db: raw });
  await afs.transaction(async ({ fs }) => {
    for (let i = 0; i < files; i++) await fs.writeFile(`/big/f${i}`, "1\n2\n3\n");
    await fs.writeFile("/a/b/c/file", "deep");
  });
  const cold = async (work, name) => {
    const { db, measure } = metered(raw);
    const handle = await AgentFS.open({ db, workspace: name });
    return { first: await measure(() => work(handle)), again: () => measure(() => work(handle)) };
  };
  return { afs, cold };
}

describe("costs the same at 20 files and at 2,000", () => {
  const edit = (afs, text) => afs.track("edit", {}, ({ id }) => afs.fs.writeFile("/big/f7", text).then(() => id));
  const scenarios = {
    snapshot: async () => (afs) => afs.history.snapshot("s"),
    fork: async () => (afs) => afs.fork("f"),
    diff: (afs) => edit(afs, "x").then(() => (afs) => afs.history.diff(1)),
    patch: (afs) => edit(afs, "x").then(() => (afs) => afs.history.patch(1)),
    undo: (afs) => edit(afs, "x").then((id) => (afs) => afs.history.undo(id)),
    restore: (afs) => edit(afs, "x").then(() => (afs) => afs.history.restore(1)),
    "restore of a folder": (afs) => edit(afs, "x").then(() => (afs) => afs.history.restore(1, { path: "/big" })),
    "undo of a folder's rename": (afs) => afs.fs.rename("/big", "/moved").then(() => (afs) => afs.history.undo(2)),
    async merge(afs) {
      await edit(await afs.fork("f"), "one\n2\n3\n");
      await edit(afs, "1\n2\nthree\n");
      return (afs) => afs.merge("f");
    },
  };

  it.each(Object.keys(scenarios))("%s", async (name) => {
    const costs = [];
    for (const files of [20, 2000]) {
      const { afs, cold } = await workspace(files);
      costs.push((await cold(await scenarios[name](afs))).first);
    }
    expect(costs[1]).toEqual(costs[0]);
    // A handle's first write also stores who holds its block of ids.
    expect(costs[1].written).toBeLessThanOrEqual({ snapshot: 1, fork: 3 }[name] ?? 10 + 1);
  });
});

it("a current read costs the same after 1,000 revisions as after 10", async () => {
  const costs = [];
  for (const revisions of [10, 1000]) {
    const { afs, cold } = await workspace(1);
    const churn = (i) => [afs.fs.writeFile(`/a/b/c/t${i}`, "x"), afs.fs.rename(`/a/b/c/t${i}`, "/a/b/c/file")];
    await Promise.all(Array.from({ length: revisions / 2 }, (_, i) => churn(i)).flat());
    costs.push((await cold(({ fs }) => fs.readFile("/a/b/c/file").then(() => fs.readdir("/a/b/c")))).first);
  }
  expect(costs[1]).toEqual(costs[0]);
});

it("in a fork 20 deep, a warm read takes one statement and a cold one at most three a segment", async () => {
  const { afs, cold } = await workspace(1);
  let parent = afs;
  for (let depth = 1; depth <= 20; depth++) {
    const fork = await parent.fork(`f${depth}`);
    await parent.fs.writeFile("/a/b/c/file", "changed since");
    await fork.kv.set("depth", depth);
    parent = fork;
  }
  const read = async ({ fs }) => expect(await fs.readFile("/a/b/c/file", "utf8")).toBe("deep");
  const deep = await cold(read, "f20");
  expect(deep.first.statements).toBeLessThanOrEqual(3 * 5 + 2);
  expect((await deep.again()).statements).toBe(1);
});

it("copying, and importing an unchanged tree again, store no new content", async () => {
  await using afs = await AgentFS.open({ db: ":memory:" });
  const sources = fileURLToPath(new URL("../../../core/src", import.meta.url));
  const { bytes } = await afs.importDirectory(sources, "/src");
  const { storedBytes } = await afs.usage();
  await afs.importDirectory(sources, "/src");
  expect(await afs.history.head()).toBe(1);
  await afs.fs.copy("/src", "/copy");
  expect(await afs.usage()).toMatchObject({ liveBytes: 2 * bytes, storedBytes });
});

it("10,000 appends of 100 bytes take under 10 MB with their history", async () => {
  const db = join(scratch, "appends.db");
  const afs = await AgentFS.open({ db });
  await Promise.all(
    Array.from({ length: 10_000 }, (_, i) => afs.fs.appendFile("/logs/agent.log", `${i}\n`.padStart(100))),
  );
  expect(await afs.history.head()).toBe(10_000);
  expect((await afs.history.blame("/logs/agent.log")).every(({ line, revision }) => line === revision)).toBe(true);
  await afs.close();
  expect(statSync(db).size).toBeLessThan(10_000_000);
});

it("a folder is copied over another in a few statements", async () => {
  const { afs, cold } = await workspace(500);
  await afs.fs.copy("/big", "/copy");
  expect((await cold(({ fs }) => fs.copy("/big", "/copy"))).first.statements).toBeLessThan(30);
});

it("the caches of a process share one bound, and the one filled longest ago gives way", async () => {
  const { afs, cold } = await workspace(0);
  const keys = Array.from({ length: 1000 }, (_, i) => `key${i}`);
  await Promise.all(keys.map((key) => afs.kv.set(key, key.padEnd(15_000))));
  const readAll = async ({ kv }) => {
    for (const key of keys) expect((await kv.get(key)).trimEnd()).toBe(key);
  };
  const readers = [];
  while (readers.length < 10) readers.push(await cold(readAll));
  expect((await readers.at(-1).again()).statements).toBe(keys.length);
  expect((await readers[0].again()).statements).toBe(readers[0].first.statements);
  expect(readers[0].first.statements).toBeGreaterThan(keys.length);
});

it.each(["a new fork each time", "one fork"])(
  "undoing a merged call costs the same after 200 merges of %s",
  async (how) => {
    const costs = [];
    for (const rounds of [10, 200]) {
      const { afs, cold } = await workspace(1);
      const calls = [];
      let fork = await afs.fork("f");
      for (let round = 0; round < rounds; round++) {
        calls.push(await fork.track("write", {}, ({ id }) => fork.fs.writeFile(`/big/r${round}`, "r").then(() => id)));
        await afs.merge("f");
        if (how === "one fork") continue;
        await fork.close();
        await afs.workspaces.delete("f");
        fork = await afs.fork("f");
      }
      costs.push((await cold(({ history }) => history.undo(calls[5]))).first);
      expect(await afs.fs.exists("/big/r5")).toBe(false);
    }
    expect(costs[1]).toEqual(costs[0]);
  },
);

describe("a page of a path's log", () => {
  it.each(["/a/b/c/file", "/a/b", "/a/b/c/young"])("costs the same however far back it lies, for %s", async (path) => {
    const costs = [];
    for (const later of [10, 1000]) {
      const { afs, cold } = await workspace(1);
      const append = (count, file) => Promise.all(Array.from({ length: count }, () => afs.fs.appendFile(file, "x\n")));
      const file = path === "/a/b" ? "/a/b/c/file" : path;
      await append(20, file);
      if (path.endsWith("young")) await afs.fs.remove(path);
      await append(later, file);
      const page = async ({ history }) =>
        expect((await history.log({ path, before: 16, limit: 10 })).map(({ revision }) => revision)).toEqual([
          15, 14, 13, 12, 11, 10, 9, 8, 7, 6,
        ]);
      costs.push((await cold(page)).first.statements);
    }
    expect(costs[1]).toBe(costs[0]);
  });

  it("is a part of the whole log, wherever it starts", async () => {
    await using afs = await AgentFS.open({ db: ":memory:" });
    const { fs } = afs;
    await fs.writeFile("/d/f", "1");
    await fs.rename("/d/f", "/d/g");
    await fs.remove("/d/g");
    await fs.writeFile("/d/g", "2");
    await using fork = await afs.fork("fork");
    await fork.fs.appendFile("/d/g", "3");
    await fork.history.undo(await fork.fs.remove("/d/g").then(() => fork.history.head()));
    await fork.fs.rename("/d", "/e");
    await fork.fs.appendFile("/e/g", "4");
    await fork.fs.remove("/e/g");
    await fork.fs.writeFile("/e/g", "5");
    await fork.fs.appendFile("/e/g", "6");
    for (const path of ["/e/g", "/e"]) {
      const all = await fork.history.log({ path });
      expect(all.at(-1).revision).toBe(1);
      for (let before = 0; before < 14; before++) {
        expect(await fork.history.log({ path, before })).toEqual(all.filter(({ revision }) => revision < before));
      }
    }
  });
});

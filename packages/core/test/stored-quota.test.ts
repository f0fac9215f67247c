import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { openFileSystem } from "@agentfs/fs";
import { backends } from "@agentfs/test-servers";
import { findWorkspace, heads } from "@agentfs/workspace/internal";
import { describe, expect, it } from "vitest";
import { call, freshDatabase, observed, seeded } from "./database.js";

const [KIB, MIB] = [1 << 10, 1 << 20];
const FULL = { code: "EDQUOT", message: expect.stringContaining("maxStoredBytes") };
const ALL_CALLS = { before: 2 ** 45 };

const noise = (seed, bytes) => createHash("shake256", { outputLength: bytes }).update(`${seed}`).digest();
const text = (seed, bytes) => noise(seed, bytes).toString("base64").slice(0, bytes);
const bound = (maxStoredBytes) => ({ quota: { maxStoredBytes }, durability: "relaxed" });
const total = async (afs) => (await afs.usage()).ownBytes.total;
const pruneAll = async (afs) => afs.history.prune({ before: await afs.history.head() });

async function counted(db, { workspace }) {
  const [{ charged, freed }] = await db.get(heads, [[(await findWorkspace(db, workspace)).id]]);
  return charged - freed;
}

/** Repeats `write` until the quota refuses it, and gives how often it passed. */
async function fill(write) {
  for (let i = 0; i < 2000; i++) {
    const error = await write(i).then(
      () => {},
      (error) => error,
    );
    if (!error) continue;
    expect(error).toMatchObject(FULL);
    return i;
  }
  throw new Error("it was never refused");
}

describe.each(backends)("on $name", (backend) => {
  it("holds against writers at once, and at the bound lets a call delete and a prune make room", async () => {
    const { db, open, connect } = await freshDatabase(backend);
    const afs = await open(bound(300 * KIB));
    const other = await open({ ...bound(300 * KIB), db: backend.name === "sqlite-memory" ? db : connect() });
    const writers = [
      (i) => afs.fs.writeFile("/f", noise(i, 30 * KIB)),
      (i) => other.kv.set("k", noise(i, 20 * KIB)),
      (i) => other.track("say", text(i, 20 * KIB), () => {}),
    ];
    for (const write of writers) await write(-1).then(() => write(-2));
    await Promise.all(writers.map(fill));
    await fill((i) => afs.fs.writeFile(`/small${i}`, noise(i, 4 * KIB)));
    await fill((i) => afs.fs.chmod("/f", i));
    const { ownBytes, callBytes } = await afs.usage();
    expect(await counted(db, afs)).toBe(ownBytes.total);
    expect(Math.abs(ownBytes.total - 300 * KIB)).toBeLessThan(KIB);
    expect(Math.min(ownBytes.files, ownBytes.keys, ownBytes.history, callBytes)).toBeGreaterThan(15 * KIB);

    await call(afs, () => afs.fs.remove("/f").then(() => afs.kv.delete("k")));
    await expect(afs.fs.writeFile("/g", "x")).rejects.toMatchObject(FULL);
    await pruneAll(other);
    await other.tools.prune(ALL_CALLS);
    await afs.fs.writeFile("/g", noise("g", 250 * KIB));
    expect([await counted(db, afs), (await afs.check()).ok]).toEqual([await total(afs), true]);
  });
});

describe.each(backends.filter(({ name }) => name === "sqlite"))("on $name", (backend) => {
  it.each([
    ["rewrites", (afs, i) => afs.fs.writeFile("/f", noise(i, 20 * KIB))],
    ["appends", (afs, i) => afs.fs.appendFile("/f", noise(i, 900))],
    ["folders", (afs, i) => afs.fs.mkdir(`/${i}/${"a/".repeat(40)}`, { recursive: true })],
    ["keys", (afs, i) => afs.kv.set("k", text(i, 20 * KIB))],
    ["results", (afs, i) => afs.track("read", {}, () => text(i, 50 * KIB))],
    ["runs", (afs, i) => afs.runs.track("chat", { input: text(i, 20 * KIB) }, () => text(-i, 20 * KIB))],
  ])("keeps the database near the bound under endless %s", async (_, write) => {
    const { url, db, open } = await freshDatabase(backend);
    const afs = await open(bound(MIB));
    const size = async (name) => db.backup(url + name).then(() => statSync(url + name).size);
    const empty = await size(".empty");
    await fill((i) => write(afs, i));
    expect(await total(afs)).toBeLessThan(MIB + 65 * KIB);
    const grown = (await size(".full")) - empty;
    expect(grown / MIB).toSatisfy((ratio) => ratio > 0.4 && ratio < 1.5);
  });

  it("counts each kind of write just as a full count does, whichever handle makes it", async () => {
    const { db, open } = await freshDatabase(backend);
    const template = await open({ durability: "relaxed" });
    for (let i = 0; i < 3; i++) await template.fs.writeFile(`/${i}`, noise(i, 40 * KIB));
    await template.kv.set("0", "inherited");
    await (await template.fork("user")).close();
    const search = { model: "m", embed: async (texts) => texts.map(({ length }) => [1, length]) };
    const handles = [await open({ ...bound(2 ** 40), workspace: "user" }), await open({ workspace: "user", search })];
    expect(await total(handles[0])).toBe(0);
    const below = seeded(1);
    const name = () => `${below(5)}`;
    const data = () => noise(below(1e9), [10, 2000, 100 * KIB][below(3)]);
    const writes = [
      (afs) => afs.fs.writeFile(`/${name()}`, data()),
      (afs) => afs.fs.appendFile(`/${name()}`, data()),
      (afs) => afs.fs.copy(`/${name()}`, `/copy${below(1e9)}`),
      (afs) => afs.fs.rename(`/${name()}`, `/${name()}`),
      (afs) => afs.fs.remove(`/${name()}`),
      (afs) => afs.kv.set(name(), below(2) ? data() : "é".repeat(below(900))),
      (afs) => afs.kv.delete(name()),
      (afs) => afs.transaction(() => afs.kv.set(name(), 1).then(() => afs.fs.writeFile(`/${name()}`, data()))),
      (afs) => afs.runs.track("chat", { input: text(name(), 9000) }, () => afs.track("t", text(name(), 9000), data)),
      (afs) => call(afs, () => afs.fs.writeFile("/undone", data())).then((id) => afs.history.undo(id)),
      (afs) => afs.history.purge({ path: `/${name()}` }, { scope: "own" }),
      (afs) => afs.history.snapshot(`s${below(1e9)}`),
      (afs) => afs.withLock(`lock${below(9)}`, () => {}),
      (afs) => afs.audit.seal(),
      (afs) => afs.fs.writeFile(`/note${name()}`, `note ${below(1e9)}`).then(() => afs.search("note", { glob: "n*" })),
      (afs) => afs.dropSearchIndex().then(() => afs.search("note")),
      (afs) => afs.history.snapshots().then(([first]) => first && afs.history.dropSnapshot(first.name)),
      (afs) =>
        call(afs, () => call(afs, async () => data())).then((id) =>
          afs.tools.noteElsewhere(id, [{ path: "/x", reason: "y" }]),
        ),
      async (afs) => {
        await using fork = await afs.fork(`fork${below(1e9)}`);
        await writes[below(4)](fork);
        await fork.tools.success(await afs.tools.start("t"), text(below(1e9), 9000));
        await (below(2) ? afs.merge(fork.workspace) : afs.transaction(() => afs.merge(fork.workspace)));
      },
    ];
    for (let step = 0; step < 190; step++) {
      const [afs, write] = [handles[below(2)], writes[below(writes.length)]];
      await write(afs).catch((error) => expect(error).toMatchObject({ code: "ENOENT" }));
      expect(await counted(db, afs), `${step}: ${write}`).toBe(await total(afs));
    }
  });

  it("stores a search index only if it fits, and searches all the same", async () => {
    const { open, connect } = await freshDatabase(backend);
    const methods = [];
    const afs = await open({ ...bound(200 * KIB), db: observed(connect(), (method) => methods.push(method)) });
    const words = (seed) => noise(seed, 9000).toString("hex").replace(/.{8}/g, "$& ");
    await afs.fs.writeFile("/first", `needle ${words("first")}`);
    expect((await afs.search("needle")).warnings).toEqual([]);
    expect((await afs.usage()).ownBytes.search).toBeGreaterThan(10 * KIB);
    await fill((i) => afs.fs.writeFile(`/${i}`, words(i)));
    methods.length = 0;
    const found = await afs.search("needle", { glob: "*" });
    expect(methods).not.toContain("batch");
    expect([found[0].path, found.warnings]).toEqual(["/first", [expect.stringContaining("maxStoredBytes")]]);
    await using fork = await afs.fork("fork");
    expect((await fork.search("needle")).warnings).toEqual([FULL.message]);
    expect(await total(afs)).toBeLessThanOrEqual(200 * KIB);

    await afs.dropSearchIndex();
    expect((await afs.usage()).ownBytes.search).toBe(0);
    await afs.fs.writeFile("/more", words("more"));
  });

  it("seals at the bound, and lets no prune hide the room that the chain takes", async () => {
    const { open } = await freshDatabase(backend);
    const afs = await open(bound(100 * KIB));
    await fill(async (i) => {
      await afs.transaction(() => Promise.all([..."abcdefgh"].map((key) => afs.kv.set(key, i))));
      await afs.audit.seal();
      await pruneAll(afs);
    });
    await afs.kv.delete("a");
    expect((await afs.audit.verify({ checkpoint: await afs.audit.seal() })).ok).toBe(true);
    expect((await afs.usage()).ownBytes.audit).toBeGreaterThan(90 * KIB);
  });

  it("refuses more than 100 names of locks at the bound, until a prune forgets the free ones", async () => {
    const { open } = await freshDatabase(backend);
    const afs = await open(bound(KIB));
    const take = (name) => afs.withLock(`${name}`.padEnd(250), ({ token }) => token);
    expect(await fill(take)).toBe(100);
    expect(await take(0)).toBe(2);
    await afs.withLock("1".padEnd(250), async ({ signal }) => {
      await afs.history.prune();
      await expect(take(1)).rejects.toMatchObject({ code: "EBUSY" });
      expect(await total(afs)).toBeLessThan(KIB);
      expect(signal.aborted).toBe(false);
    });
    expect([await take("new"), await take(0), await take(1)]).toEqual([3, 3, 3]);

    const unbounded = await open({ workspace: "other" });
    for (const name of "aab") await unbounded.withLock(name, () => {});
    await unbounded.history.prune();
    expect(await unbounded.withLock("b", ({ token }) => token)).toBe(2);
  });

  it("counts what was there before the bound, and what a merge brings, but not what a fork inherits", async () => {
    const { open } = await freshDatabase(backend);
    await (await open()).fs.writeFile("/big", noise(0, 500 * KIB));
    const afs = await open(bound(100 * KIB));
    await expect(afs.kv.set("k", 1)).rejects.toMatchObject(FULL);
    await using user = await afs.fork("user");
    await user.fs.copy("/big", "/copy");
    await user.fs.remove("/big");
    await pruneAll(user);
    expect(await total(user)).toBeLessThan(4 * KIB);

    await using draft = await user.fork("draft");
    await draft.fs.writeFile("/new", noise(1, 90 * KIB));
    await user.merge("draft");
    await expect(user.fs.writeFile("/more", noise(2, 20 * KIB))).rejects.toMatchObject(FULL);
  });

  it("refuses a merge that would pass the bound, and charges only what is new to it", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open(bound(400 * KIB));
    const lines = (seed, bytes) => text(seed, bytes).replace(/.{80}/g, "$&\n");
    await afs.fs.writeFile("/text", lines(0, 200 * KIB));
    await using draft = await afs.fork("draft");
    await draft.fs.writeFile("/text", lines(0, 200 * KIB) + lines(1, 100 * KIB));
    await draft.fs.writeFile("/big", noise(2, 250 * KIB));
    await afs.fs.writeFile("/text", `ours\n${lines(0, 200 * KIB)}`);
    const head = await afs.history.head();
    await expect(afs.merge("draft")).rejects.toMatchObject(FULL);
    await expect(afs.transaction(() => afs.merge("draft"))).rejects.toMatchObject(FULL);
    expect(await afs.history.head()).toBe(head);
    await afs.merge("draft", { paths: ["/text"] });
    expect(await counted(db, afs)).toBe(await total(afs));
  });

  it("counts what it shares with a fork once that is deleted", async () => {
    const afs = await (await freshDatabase(backend)).open(bound(100 * KIB));
    const written = await fill(async (i) => {
      await using task = await afs.fork(`task${i}`);
      for (const { fs } of [task, afs]) await fs.writeFile(`/${i}`, noise(i, 40 * KIB));
      await afs.workspaces.delete(task.workspace, { erase: true });
    });
    expect(written).toBe(3);
  });

  it("keeps what a transaction wrote and replaced in the count until it is freed", async () => {
    const afs = await (await freshDatabase(backend)).open(bound(100 * KIB));
    const scratch = (i) =>
      afs.transaction(() => afs.fs.writeFile("/f", noise(i, 60 * KIB)).then(() => afs.fs.remove("/f")));
    await scratch(0);
    await expect(scratch(1)).rejects.toMatchObject(FULL);
    await afs.tools.prune(ALL_CALLS);
    await scratch(2);
    expect((await afs.usage()).storedBytes).toBeLessThan(61 * KIB);
  });

  it("lets no write pass for a removal, and every removal pass", async () => {
    const { open } = await freshDatabase(backend);
    const free = await open({ durability: "relaxed" });
    await free.transaction(async ({ fs, kv }) => {
      for (const path of ["/a", "/b", "/c", "/dir/d"]) await fs.writeFile(path, path);
      await kv.set("k", 1);
    });
    // Too many rows to hold at once.
    for (let i = 0; i < 11; i++)
      await free.fs
        .copy("/dir", `/twice${i}`, { recursive: true })
        .then(() => free.fs.rename(`/twice${i}`, `/dir/${i}`));
    const afs = await open(bound(0));
    const both = () => afs.fs.remove("/a").then(() => afs.kv.set("k", text(0, 2 * KIB)));
    await expect(afs.transaction(both)).rejects.toMatchObject(FULL);
    const many = () => afs.fs.remove("/dir/7", { recursive: true }).then(() => afs.kv.set("new", text(0, 20 * KIB)));
    await expect(afs.transaction(many)).rejects.toMatchObject(FULL);
    await expect(afs.history.snapshot("kept")).rejects.toMatchObject(FULL);
    await expect(afs.fs.rename("/a", "/z")).rejects.toMatchObject(FULL);
    await afs.transaction(() => afs.fs.remove("/a").then(() => afs.kv.delete("k")));
    await afs.fs.remove("/dir", { recursive: true });
    await afs.history.purge({ path: "/b" });
    await pruneAll(afs);
    expect(await afs.fs.readdir("/")).toMatchObject([{ name: "c" }]);
  });

  it("stops an upload at the bound, and gives back the room of one that is not committed", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open(bound(7 * MIB));
    function* endless(seed) {
      for (let i = 0; ; i++) yield noise(`${seed} ${i}`, MIB);
    }
    await Promise.all([0, 1, 2].map((i) => expect(afs.fs.writeFile("/f", endless(i))).rejects.toMatchObject(FULL)));
    const failing = () => afs.fs.writeFile("/f", noise(0, 5 * MIB)).then(() => Promise.reject(new Error("no")));
    await expect(afs.transaction(failing)).rejects.toThrow("no");
    expect([await counted(db, afs), (await afs.usage()).storedBytes]).toEqual([0, 0]);
    await afs.transaction(() => afs.fs.writeFile("/f", noise(1, 6 * MIB)));
    await afs.fs.writeFile("/same", noise(1, 6 * MIB));
    expect([await counted(db, afs), (await afs.check()).ok]).toEqual([await total(afs), true]);

    await using user = await afs.fork("user");
    await afs.workspaces.delete("user");
    await expect(user.fs.writeFile("/f", endless("deleted"))).rejects.toMatchObject({ code: "ENOENT" });
  });

  it("runs no call that it cannot record, and keeps one that has run with its result cut", async () => {
    const afs = await (await freshDatabase(backend)).open(bound(20 * KIB));
    let ran = false;
    await expect(afs.track("big", text(0, 50 * KIB), () => (ran = true))).rejects.toMatchObject(FULL);
    const result = text(1, 50 * KIB);
    expect([ran, await afs.track("read", {}, () => result)]).toEqual([false, result]);
    const sha256 = createHash("sha256").update(JSON.stringify(result)).digest("hex");
    expect(await afs.tools.recent()).toMatchObject([{ status: "success", result: { truncated: true, sha256 } }]);
  });

  it("never counts too little when a write or another count comes at any step of a count", async () => {
    const { db, open, connect } = await freshDatabase(backend);
    const afs = await open(bound(MIB));
    let afterStep = async () => {};
    const counter = await open({ db: observed(connect(), () => afterStep()) });
    for (let step = 0, started = true; started; step++) {
      let left = step;
      started = undefined;
      afterStep = async () => {
        if (left-- !== 0) return;
        started = afs.fs.writeFile("/f", noise(step, 2000)).then(() => step % 2 && afs.tools.prune(ALL_CALLS));
        // It has to wait if the step is within a transaction.
        await Promise.race([started, new Promise((resolve) => setTimeout(resolve, 30))]);
      };
      await counter.tools.prune(ALL_CALLS);
      await started;
      expect(await counted(db, afs)).toBeGreaterThanOrEqual(await total(afs));
    }
  });

  it("refuses a bound that it could not keep", async () => {
    const { db, open } = await freshDatabase(backend);
    await expect(open(bound(-1))).rejects.toMatchObject({ code: "EINVAL" });
    await expect(openFileSystem(db, bound(MIB))).rejects.toMatchObject({ code: "EINVAL" });
  });
});

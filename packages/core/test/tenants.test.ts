import { EventEmitter, once } from "node:events";
import { openKv } from "@agentfs/kv";
import { openRecorder } from "@agentfs/recorder";
import { formerMarks } from "@agentfs/recorder/internal";
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { bytesOnDisk, call, everyRow, filesOf, freshDatabase, observed, tablesWith } from "./database.js";

const erase = { erase: true };

/** Leaves a row of every kind, each with "alice" in it where a row can hold text. */
async function live(alice) {
  await call(alice, async (id) => {
    await alice.fs.writeFile("/alice/cv", "alice 1");
    await call(alice, () => alice.fs.appendFile("/alice/cv", "alice 2"));
    await alice.tools.noteElsewhere(id, [{ path: "/alice", reason: "a disk" }]);
  });
  await alice.tools.prune({ before: Date.now() + 1 });
  await alice.history.snapshot("alice");
  await call(alice, () => alice.kv.set("email", "alice@example.com"), "alice");
  await alice.kv.delete("email");
  await alice.tools.start("pending", "alice");
  await alice.withLock("alice", () => {});
  await using scratch = await alice.fork("scratch");
  await scratch.fs.writeFile("/scratch", "alice 3");
  await alice.merge("scratch");
  await alice.workspaces.delete("scratch");
}

const countsOf = async (db) => {
  const counts = {};
  for (const { table } of await everyRow(db)) counts[table] = (counts[table] ?? 0) + 1;
  return counts;
};

describe.each(backends)("erasing a workspace on $name", (backend) => {
  async function tenant(kind) {
    const database = await freshDatabase(backend);
    const main = await database.open();
    await main.fs.writeFile("/guide", "guide");
    await main.history.prune();
    const counts = await countsOf(database.db);
    if (kind === "fork") await (await main.fork("alice")).close();
    return { ...database, main, counts, alice: await database.open({ workspace: "alice" }) };
  }

  it.each(["root", "fork"])("leaves no row of a %s, and no byte", async (kind) => {
    const { url, db, main, alice, counts } = await tenant(kind);
    await live(alice);
    const events = new EventEmitter();
    async function* upload() {
      yield Buffer.alloc(5 << 20, "alice");
      events.emit("stalled");
      await once(events, "resumed");
    }
    const uploading = alice.fs.writeFile("/big", upload());
    await once(events, "stalled");

    await main.workspaces.delete("alice", erase);
    expect(await tablesWith(db, "alice")).toEqual([]);
    expect(await countsOf(db)).toEqual(counts);
    if (backend.name === "sqlite") expect(bytesOnDisk(url).includes("alice")).toBe(false);

    events.emit("resumed");
    for (const late of [uploading, alice.tools.start("late", "alice"), alice.track("late", "alice", () => {})].map(
      (each) => each.catch((error) => error),
    )) {
      expect(await late).toMatchObject({ code: "ENOENT" });
    }
    expect(await tablesWith(db, "alice")).toEqual([]);
    expect([await filesOf(main), (await main.check()).ok]).toEqual([{ "/guide": "guide" }, true]);
  });

  it("is refused while a fork of it lives, and under a mount point", async () => {
    const { main, alice, open } = await tenant("fork");
    await alice.fs.writeFile("/cv", "cv");
    await using middle = await alice.fork("middle");
    await using deep = await middle.fork("deep");
    await main.workspaces.delete("middle");
    await expect(main.workspaces.delete("alice", erase)).rejects.toMatchObject({
      code: "ENOTEMPTY",
      message: expect.stringContaining('"deep"'),
    });
    await expect((await open({ mountPoint: "/m" })).workspaces.delete("deep", erase)).rejects.toMatchObject({
      code: "EACCES",
    });
    await expect(main.workspaces.delete("alice", { erase: "no" })).rejects.toMatchObject({ code: "EINVAL" });
    await alice.fs.writeFile("/cv", "still in use");
    expect(await deep.fs.readFile("/cv", "utf8")).toBe("cv");
  });

  it("leaves to a workspace that merged it only what the merge took", async () => {
    const { db, main, alice } = await tenant("fork");
    await using bob = await main.fork("bob");
    await call(alice, () => alice.fs.writeFile("/report", "alice's draft"), "alice");
    await alice.fs.writeFile("/report", "final\n");
    const { revision } = await main.merge("alice");
    await bob.merge("main");
    await main.workspaces.delete("alice", erase);
    expect(await tablesWith(db, "alice")).toEqual([]);
    expect(await main.history.blame("/report")).toMatchObject([{ text: "final", revision }]);
    await bob.fs.writeFile("/more", "");
    await main.merge("bob");
    await main.history.undo(revision);
    expect([await filesOf(main), (await main.check()).ok]).toEqual([{ "/guide": "guide", "/more": "" }, true]);
  });

  it("is finished by a repeat or a prune, wherever it was cut short", { timeout: 120_000 }, async () => {
    const { db, main, alice: first, counts, open } = await tenant("fork");
    let alice = first;
    for (let survived = 0, isDone = false; !isDone; survived += backend.adapter === "sqlite" ? 1 : 7) {
      await live(alice);
      let writes = 0;
      const crash = (method, [table]) => {
        if (["put", "delete", "batch"].includes(method) && table.name !== "ws_lease" && writes++ > survived)
          throw new Error("crash");
      };
      const dying = await open({ db: observed(db, crash) });
      isDone = await dying.workspaces.delete("alice", erase).then(
        () => true,
        (error) => expect(error.message).toBe("crash") && false,
      );
      if ((await main.workspaces.list()).length > 1)
        await (survived % 2 ? main.history.prune() : main.workspaces.delete("alice", erase));
      expect(await countsOf(db)).toEqual(counts);
      await (await main.fork("alice")).close();
      alice = await open({ workspace: "alice", durability: "relaxed" });
    }
  });
});

describe.each(backends)("a new workspace with an old name on $name", (backend) => {
  const ways = {
    opened: async () => {},
    forked: async (main) => (await main.fork("alice")).close(),
    transferred: (main, db) => main.transfer(db, { workspace: "alice" }),
    "opened for its keys alone": async (_, db) => (await openKv(db, { workspace: "alice" })).close(),
    "opened after a deletion in format 1": (_, db) => db.delete(formerMarks, [["alice"]]),
  };

  it.each(Object.keys(ways))("inherits no calls when it is %s", async (way) => {
    const { db, open } = await freshDatabase(backend);
    const [main, old] = [await open(), await open({ workspace: "alice" })];
    const id = await call(old, () => old.fs.writeFile("/cv", "cv"));
    await old.tools.record({ name: "untracked", startedAt: 1 });
    await main.workspaces.delete("alice");
    expect(await main.tools.recent({ workspace: "alice" })).toHaveLength(2);

    await ways[way](main, db);
    const alice = await open({ workspace: "alice" });
    await alice.fs.writeFile("/new", "new");
    const { tools } = alice;
    expect([await tools.recent(), await tools.statistics(), await tools.find(id), await tools.get(id)]).toEqual([
      [],
      [],
      [],
      undefined,
    ]);
    for (const going of [() => alice.history.restore({ after: id }), () => alice.history.undo(id)]) {
      await expect(going()).rejects.toMatchObject({ code: "ENOENT" });
    }
    await alice.transfer(db, { workspace: "copy" });
    expect(await main.tools.recent({ workspace: "copy" })).toEqual([]);
    await main.workspaces.delete("alice", erase);
    expect(await tablesWith(db, "alice")).toEqual([]);
  });

  it("leaves the calls of the old one to the workspace that merged it", async () => {
    const main = await (await freshDatabase(backend)).open();
    await using old = await main.fork("try");
    const id = await call(old, () => call(old, () => old.fs.writeFile("/f", "")));
    await main.merge("try");
    await main.workspaces.delete("try");
    await using again = await main.fork("try");
    await again.history.prune({ before: (await again.kv.set("k", 1)).version });
    expect([await again.tools.recent(), await main.tools.get(id)]).toMatchObject([[], { workspace: "try" }]);
    await main.history.undo(id);
    expect(await filesOf(main)).toEqual({});
  });

  it("is not one whose name only a recorder has used", async () => {
    const { db, open } = await freshDatabase(backend);
    const other = await open({ workspace: "other" });
    await (await other.fork("gone")).close();
    await other.workspaces.delete("gone");
    await (await openRecorder(db)).start("early");
    expect(await (await open()).tools.recent()).toMatchObject([{ name: "early" }]);
  });

  it("keeps what a recorder has stored under the name since the deletion", async () => {
    const { db, open } = await freshDatabase(backend);
    await (await open({ workspace: "alice" })).tools.record({ name: "old", startedAt: 1 });
    await (await open()).workspaces.delete("alice");
    await (await openRecorder(db, { workspace: "alice" })).start("new");
    expect(await (await open({ workspace: "alice" })).tools.recent()).toMatchObject([{ name: "new" }]);
  });

  it.each([false, true])("lets the old calls be pruned, with the name in use again: %s", async (isReused) => {
    const { db, open } = await freshDatabase(backend);
    const main = await open();
    await call(await open({ workspace: "alice" }), async () => {}, "SECRET");
    await main.workspaces.delete("alice");
    if (isReused) await open({ workspace: "alice" });
    await main.tools.prune({ workspace: "alice", before: Date.now() + 1 });
    expect(await tablesWith(db, "alice")).toEqual(isReused ? ["ws_workspace"] : []);
  });
});

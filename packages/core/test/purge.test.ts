import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { bytesOnDisk, call, everyRow, filesOf, freshDatabase, observed, seeded, tablesWith } from "./database.js";

async function save({ fs }, path, text) {
  await fs.writeFile("/tmp", text);
  await fs.rename("/tmp", path);
}

async function expectClean(...handles) {
  for (const afs of handles) expect(await afs.check()).toEqual({ ok: true, problems: [] });
}

describe.each(backends)("purge on $name", (backend) => {
  /** A template, and two forks of it. */
  async function tenants(given = async () => {}) {
    const database = await freshDatabase(backend);
    const main = await database.open();
    await given(main);
    for (const name of ["alice", "bob"]) await (await main.fork(name)).close();
    return {
      ...database,
      main,
      alice: await database.open({ workspace: "alice" }),
      bob: await database.open({ workspace: "bob" }),
    };
  }

  it("leaves what a sibling or a parent made on its own", async () => {
    const { db, main, alice, bob } = await tenants((afs) => afs.fs.mkdir("/uploads"));
    for (const afs of [main, alice, bob]) {
      await afs.fs.writeFile("/uploads/cv", `cv of ${afs.workspace}`);
      await afs.kv.set("email", `${afs.workspace}@example.com`);
      await afs.kv.set("plan", "free");
    }
    for (const target of [{ path: "/uploads" }, { key: "email" }, { key: "plan" }]) {
      expect(await alice.history.purge(target)).toEqual({ versions: 1, kept: [], calls: [], workspaces: ["alice"] });
    }
    for (const afs of [main, bob]) {
      expect(await filesOf(afs)).toEqual({ "/uploads/cv": `cv of ${afs.workspace}` });
      expect([await afs.kv.get("email"), await afs.kv.get("plan")]).toEqual([`${afs.workspace}@example.com`, "free"]);
    }
    expect([await tablesWith(db, "cv of alice"), await tablesWith(db, "alice@")]).toEqual([[], []]);
    await expectClean(main, alice, bob);
  });

  it("erases what was inherited, and names a sibling's own version of it", async () => {
    const { db, main, alice, bob, open } = await tenants(async (afs) => {
      await afs.fs.writeFile("/profile", "SECRET");
      await afs.kv.set("token", "SECRET");
    });
    await bob.fs.writeFile("/profile", "bob's");
    await bob.kv.set("token", "bob's");
    await main.fs.writeFile("/profile", "rotated");
    expect(await alice.history.purge({ path: "/profile" })).toMatchObject({
      kept: ["/profile"],
      workspaces: ["alice", "bob", "main"],
    });
    await alice.history.purge({ key: "token" });
    expect(await tablesWith(db, "SECRET")).toEqual([]);
    expect([await filesOf(main), await filesOf(alice), await filesOf(bob)]).toEqual([
      { "/profile": "rotated" },
      {},
      { "/profile": "bob's" },
    ]);
    expect(await bob.kv.get("token")).toBe("bob's");
    await bob.transfer(db, { workspace: "copy" });
    await expectClean(main, alice, bob, await open({ workspace: "copy" }));
  });

  it('with scope "own", erases only what the workspace wrote', async () => {
    const { db, main, alice, bob, open } = await tenants(async (afs) => {
      for (const name of ["form", "guide"]) await afs.fs.writeFile(`/d/${name}`, name);
      await afs.kv.set("email", "unset");
    });
    await alice.fs.appendFile("/d/form", " SECRET");
    await alice.fs.writeFile("/d/new", "SECRET");
    await alice.kv.set("email", "SECRET");
    const own = { scope: "own" };
    expect(await alice.history.purge({ path: "/d" }, own)).toMatchObject({
      versions: 2,
      kept: ["/d/form", "/d/guide"],
      workspaces: ["alice"],
    });
    expect(await alice.history.purge({ key: "email" }, own)).toMatchObject({ kept: ["email"], workspaces: ["alice"] });
    expect(await tablesWith(db, "SECRET")).toEqual([]);
    expect(await filesOf(alice)).toEqual({ "/d/guide": "guide" });
    expect([await filesOf(bob), await bob.kv.get("email")]).toEqual([
      { "/d/form": "form", "/d/guide": "guide" },
      "unset",
    ]);
    await alice.transfer(db, { workspace: "copy" });
    const copy = await open({ workspace: "copy" });
    for (let at = await alice.history.head(); at >= 0; at--) {
      expect(await filesOf(await copy.history.at(at))).toEqual(await filesOf(await alice.history.at(at)));
    }
    await expectClean(main, alice, bob, copy);
  });

  it("follows a file and a key into the workspaces that merged them", async () => {
    const { db, main, alice, bob } = await tenants((afs) => afs.fs.writeFile("/.env", "empty"));
    await save(alice, "/.env", "SECRET");
    await alice.kv.set("token", "SECRET");
    await main.merge("alice");
    await bob.merge("main");
    for (const target of [{ path: "/.env" }, { key: "token" }]) {
      expect(await alice.history.purge(target)).toMatchObject({ kept: [], workspaces: ["alice", "bob", "main"] });
    }
    expect(await tablesWith(db, "SECRET")).toEqual([]);
    await expectClean(main, alice, bob);
  });

  const series = {
    "a save by rename, and a rename of the folder": async (afs) => {
      await save(afs, "/app/.env", "SECRET 2");
      await afs.fs.rename("/app", "/api");
    },
    "a save by rename, and a move of the file": async (afs) => {
      await save(afs, "/app/.env", "SECRET 2");
      await afs.fs.mkdir("/api");
      await afs.fs.rename("/app/.env", "/api/.env");
    },
    "a save that sets the old file aside": async ({ fs }) => {
      await fs.rename("/app/.env", "/app/.env~");
      await fs.writeFile("/app/.env", "SECRET 2");
      await fs.remove("/app/.env~");
      await fs.rename("/app", "/api");
    },
    "a removal, and a rename of the folder": async ({ fs }) => {
      await fs.remove("/app/.env");
      await fs.rename("/app", "/api");
    },
    "a folder that is replaced, and a move of the file": async ({ fs }) => {
      await fs.writeFile("/next/.env", "SECRET 2");
      await fs.remove("/app");
      await fs.rename("/next", "/app");
      await fs.mkdir("/api");
      await fs.rename("/app/.env", "/api/.env");
    },
    "a save in a fork that is merged, and a rename of the folder": async (afs) => {
      await using fork = await afs.fork("fork");
      await save(fork, "/app/.env", "SECRET 2");
      await save(fork, "/app/.env", "SECRET 3");
      await afs.merge("fork");
      await afs.workspaces.delete("fork");
      await afs.fs.rename("/app", "/api");
    },
    "a rewrite within one transaction": async (afs) => {
      await afs.fs.rename("/app", "/api");
      await afs.transaction(async ({ fs }) => {
        await fs.writeFile("/api/.env", "SECRET 2");
        await fs.writeFile("/api/.env", "SECRET 3");
      });
    },
    "a fork that wrote there and is gone": async (afs) => {
      await afs.fs.rename("/app", "/api");
      await using fork = await afs.fork("fork");
      await fork.fs.writeFile("/api/.env", "SECRET 2");
      await afs.workspaces.delete("fork");
    },
  };
  it.each(Object.keys(series))("erases every version through %s", async (name) => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    await save(afs, "/other", "other");
    await afs.fs.writeFile("/app/.env", "SECRET 1");
    await series[name](afs);
    await afs.history.purge({ path: "/api/.env" });
    expect(await tablesWith(db, "SECRET")).toEqual([]);
    expect(await filesOf(afs)).toEqual({ "/other": "other" });
    await expectClean(afs);
  });

  const doubtfulSeries = {
    "a save that sets the old file aside under any name": async ({ fs }) => {
      await fs.rename("/app/.env", "/app/old");
      await fs.writeFile("/app/.env", "SECRET 2");
      await fs.remove("/app/old");
      await fs.rename("/app", "/api");
    },
    "a folder that is set aside for another": async ({ fs }) => {
      await fs.writeFile("/next/.env", "SECRET 2");
      await fs.rename("/app", "/old");
      await fs.rename("/next", "/app");
      await fs.remove("/old");
      await fs.rename("/app", "/api");
    },
    "a save and a move among hundreds of other writes": (afs) =>
      afs.transaction(async (layers) => {
        for (let i = 0; i < 300; i++) await layers.fs.writeFile(`/api/other${i}`, "");
        await save(layers, "/app/.env", "SECRET 2");
        await layers.fs.rename("/app/.env", "/api/.env");
      }),
    "a save and a move in one transaction": (afs) =>
      afs.transaction(async (layers) => {
        await save(layers, "/app/.env", "SECRET 2");
        await layers.fs.mkdir("/api");
        await layers.fs.rename("/app/.env", "/api/.env");
      }),
  };
  it.each(Object.keys(doubtfulSeries))("names a path that leads to the rest after %s", async (name) => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    await afs.fs.writeFile("/app/.env", "SECRET 1");
    await doubtfulSeries[name](afs);
    const { kept } = await afs.history.purge({ path: "/api/.env" });
    expect(kept).toHaveLength(1);
    await afs.history.purge({ path: kept[0] });
    expect(await tablesWith(db, "SECRET")).toEqual([]);
    await expectClean(afs);
  });

  it("names a file that lives on under another name, and one that may be an earlier self", async () => {
    const afs = await (await freshDatabase(backend)).open();
    await afs.fs.writeFile("/a", "1");
    await afs.fs.rename("/a", "/b");
    await save(afs, "/b", "2");
    expect(await afs.history.purge({ path: "/a" })).toMatchObject({ versions: 0, kept: ["/b"] });
    await afs.fs.remove("/b");
    for (let i = 0; i < 5; i++) await afs.kv.set("k", i);
    await afs.fs.writeFile("/b", "3");
    await afs.fs.rename("/b", "/c");
    expect(await afs.history.purge({ path: "/c" })).toMatchObject({ versions: 2, kept: ["/b"] });
  });

  it("changes nothing outside a mount point", async () => {
    const { open } = await freshDatabase(backend);
    const [owner, box] = [await open(), await open({ mountPoint: "/box" })];
    await box.fs.writeFile("/draft", "draft");
    await box.fs.writeFile("/folder/note", "note");
    await owner.fs.rename("/box/draft", "/pub");
    await owner.fs.rename("/box/folder", "/moved");
    await owner.fs.appendFile("/pub", " published");
    await owner.history.snapshot("release");
    for (const path of ["/pub", "/moved"]) await owner.fs.remove(path);
    for (const path of ["/draft", "/folder"])
      expect(await box.history.purge({ path })).toMatchObject({ versions: 0, kept: [path] });
    await expect(box.history.dropSnapshot("release")).rejects.toMatchObject({ code: "EACCES" });
    expect(await filesOf(await owner.history.at("release"))).toEqual({
      "/pub": "draft published",
      "/moved/note": "note",
    });

    for (const name of ["first", "second"]) await box.history.snapshot(name);
    await expect((await open({ mountPoint: "/bo" })).history.dropSnapshot("first")).rejects.toMatchObject({
      code: "EACCES",
    });
    await (await open({ mountPoint: "/box" })).history.dropSnapshot("first");
    await owner.history.dropSnapshot("second");
    await box.fs.writeFile("/mine", "mine");
    expect(await box.history.purge({ path: "/mine" })).toMatchObject({ versions: 1, kept: [] });
  });

  it("tells in a dry run what it would do, and changes no row", async () => {
    const { db, main, open } = await tenants((afs) =>
      call(afs, () => afs.fs.writeFile("/d/f", "f").then(() => afs.kv.set("k", 1))),
    );
    const reader = await open({ readOnly: true });
    for (const target of [{ path: "/d" }, { key: "k" }, { call: (await main.tools.recent())[0].id }]) {
      const before = await everyRow(db);
      const preview = await reader.history.purge(target, { dryRun: true });
      expect(await everyRow(db)).toEqual(before);
      expect(preview.workspaces).toContain("main");
      expect(await main.history.purge(target)).toEqual(preview);
    }
    for (const options of [{ scope: "mine" }, { dryRun: "no" }, { dry: true }]) {
      await expect(main.history.purge({ key: "k" }, options)).rejects.toMatchObject({ code: "EINVAL" });
    }
  });

  it("reads no more beside other files and untouched forks, and locks only what it changes", async () => {
    const costOf = async (others) => {
      const { db, open } = await freshDatabase(backend);
      const cost = { requests: 0, rows: 0, locked: new Set() };
      const afs = await open({ durability: "relaxed" });
      await afs.transaction(async ({ fs }) => {
        for (let i = 0; i < 10 * others; i++) await fs.writeFile(`/other/${i}`, "other");
      });
      for (let i = 0; i < others; i++) await (await afs.fork(`fork${i}`)).close();
      await afs.transaction(async ({ fs }) => {
        for (let i = 0; i < 100; i++) await fs.writeFile(`/secrets/${i}`, "secret");
      });
      const count = (method, [table, keys], result) => {
        cost.requests += method === "get" || method === "scan" ? keys.length : 1;
        if (method === "scan" && table.name.startsWith("fs_")) cost.rows += result.flat().length;
        if (method === "lock" && table.name !== "ws_lease") cost.locked.add(`${table.name} ${keys}`);
      };
      const purger = await open({ db: observed(db, count) });
      expect((await purger.history.purge({ path: "/secrets" })).versions).toBe(100);
      return cost;
    };
    const [alone, beside] = [await costOf(0), await costOf(40)];
    expect(beside.requests).toBeLessThan(alone.requests + 10);
    expect(beside.rows).toBeLessThan(alone.rows + 10);
    expect([...beside.locked].sort()).toEqual(["audit_chain 1", "ws_counter ids:1", "ws_head 1"]);
  });

  it("takes in what a fork writes while it plans", async () => {
    const { db, main, alice, open } = await tenants((afs) => afs.fs.writeFile("/f", "SECRET"));
    let late = null;
    const interfere = async (method, [table]) => {
      if (method === "scan" && table.name === "fs_inode_history") late ??= await alice.fs.appendFile("/f", " SECRET");
    };
    await main.fs.remove("/f");
    await (await open({ db: observed(db, interfere) })).history.purge({ path: "/f" });
    expect([late.version, await tablesWith(db, "SECRET")]).toEqual([2, []]);
    await expectClean(main, alice);
  });
});

const onDisk = backends.filter(({ name }) => name === "sqlite");

it.each(onDisk)(
  "leaves none of 200 purged values among 3,000 in the file of $name",
  { timeout: 120_000 },
  async (backend) => {
    const { url, open } = await freshDatabase(backend);
    const afs = await open({ durability: "relaxed" });
    const random = seeded(1);
    const textOf = (id) => `<value ${id}>`.repeat(1 + random([3, 20, 60, 300][random(4)]));
    const purged = new Set();
    for (let i = 1; i <= 3000; i++) {
      const id = random(1000);
      if (!purged.has(id)) await (id % 2 ? afs.kv.set(`key${id}`, textOf(id)) : afs.fs.writeFile(`/${id}`, textOf(id)));
      if (i % 15 !== 0) continue;
      const doomed = random(1000);
      await afs.history.purge(doomed % 2 ? { key: `key${doomed}` } : { path: `/${doomed}` });
      purged.add(doomed);
    }
    await afs.close();
    const bytes = bytesOnDisk(url);
    expect(bytes.includes("<value ")).toBe(true);
    expect([...purged].filter((id) => bytes.includes(`<value ${id}>`))).toEqual([]);
  },
);

it.each(onDisk)(
  "rewrites a large file of $name when a handle closes, though the database was lent",
  async (backend) => {
    const { url, open, connect } = await freshDatabase(backend);
    const afs = await open({ durability: "relaxed" });
    const other = await open({ db: connect() });
    await afs.fs.writeFile("/large", [Buffer.from("SECRET"), randomBytes(65 << 20)]);
    await afs.history.purge({ path: "/large" });
    expect(statSync(url).size).toBeGreaterThan(64 << 20);
    await afs.close();
    expect(statSync(url).size).toBeLessThan(1 << 20);
    expect(bytesOnDisk(url).includes("SECRET")).toBe(false);
    await expectClean(other);
  },
);

import { inspect } from "node:util";
import { AgentFSError } from "@agentfs/db";
import { atPort, type Backend, batchInto, COMMIT, freePort, runSql } from "@agentfs/test-servers";
import { describe, expect, it, vi } from "vitest";
import { batonSuite } from "./baton-suite.js";
import {
  closing,
  failureOf,
  freshUrl,
  increment,
  inProcess,
  item,
  items,
  schema,
  seeded,
  turnsOf,
} from "./fixtures.js";
import { startProxy } from "./proxy.js";

/** A busy machine can miss a short timeout, so what should succeed under one is tried until it does. */
const eventually = (work) => vi.waitFor(work, { timeout: 60_000 });

/** What both server adapters must do beyond the conformance suite. `open` is the adapter's function. */
export function serverSuite(backend: Backend, open): void {
  const proxied = async (options = {}) => {
    const proxy = await startProxy(await freshUrl(backend));
    return { proxy, db: await seeded(open(proxy.url, options)) };
  };

  describe("a baton", () => batonSuite(backend, open));

  it("keeps to its round trips", async () => {
    const { proxy, db } = await proxied();
    const tables = [..."abcdef"].map((name) => ({ ...items, name }));
    const wide = { layer: "wide", version: 1, tables };
    await db.migrate([wide]);
    const trips = async (work) => {
      proxy.trips = 0;
      await work();
      return proxy.trips;
    };
    const keys = Array.from({ length: 1000 }, (_, i) => [i % 3, `k${i}`]);
    const ranges = keys.slice(0, 100).map((prefix) => ({ prefix, limit: 5 }));
    const commit = async (tx) => {
      await tx.lock(items, [1, "a"], "turns");
      await tx.get(items, [[1, "b"]]);
      await tx.get(items, keys.slice(0, 5));
      await tx.batch(
        tables.flatMap((table) => [
          { table, put: [item("x"), item("y")] },
          { table, delete: [[1, "z"]] },
        ]),
      );
    };
    expect({
      open: await trips(() => db.migrate([schema, wide])),
      nothing: await trips(() => Promise.all([db.get(items, []), db.scan(items, []), db.batch([])])),
      get: await trips(() => db.get(items, keys)),
      scan: await trips(() => db.scan(items, ranges)),
      commit: await trips(() => db.transaction(commit)),
    }).toEqual({ open: 2, nothing: 0, get: 1, scan: 1, commit: 6 });
  });

  it("runs a transaction again when its connection is cut before the commit", async () => {
    const { proxy, db } = await proxied();
    for (const [i, when] of ["before", "after"].entries()) {
      proxy.cut(when, /update/);
      await increment(db, "a");
      proxy.cut(when, /select/);
      expect(await turnsOf(db, "a")).toBe(i + 1);
    }
  });

  it("gives EUNCERTAIN for a cut commit, and never sends it again", async () => {
    const { proxy, db } = await proxied();
    proxy.cut("before", COMMIT);
    await expect(increment(db, "a")).rejects.toMatchObject({ code: "EUNCERTAIN" });
    expect(await turnsOf(db, "a")).toBe(0);
    proxy.cut("after", COMMIT);
    await expect(increment(db, "a")).rejects.toMatchObject({ code: "EUNCERTAIN" });
    expect(await turnsOf(db, "a")).toBe(1);
    proxy.cut("before", COMMIT);
    await expect(db.put(items, [item("b")])).rejects.toMatchObject({ code: "EUNCERTAIN" });
    expect(await turnsOf(db, "b")).toBeUndefined();
  });

  it("gives EUNCERTAIN for a cut batch, and declines one for which it cannot reach the server", async () => {
    const { proxy, db } = await proxied();
    const add = (id) => db.batchIf(undefined, [{ table: items, put: [item(id)] }]);
    for (const when of ["before", "after"]) {
      proxy.cut(when, batchInto("items"));
      await expect(add(when)).rejects.toMatchObject({ code: "EUNCERTAIN" });
    }
    expect([await turnsOf(db, "before"), await turnsOf(db, "after")]).toEqual([undefined, 0]);
    const unreachable = closing(open(atPort(proxy.url, await freePort())));
    expect(await unreachable.batchIf(undefined, [{ table: items, put: [item("b")] }])).toEqual({ status: "declined" });
  });

  it("gives up on a server that stops answering, and recovers", async () => {
    const { proxy, db: patient } = await proxied();
    const db = closing(open(proxy.url, { timeouts: { statementMs: 1000, connectMs: 500 } }));
    await eventually(() => db.now());
    proxy.silent = true;
    await expect(increment(db, "a")).rejects.toMatchObject({ code: "EUNAVAILABLE" });
    await expect(db.now()).rejects.toMatchObject({ code: "EUNAVAILABLE" });
    proxy.silent = false;
    expect(await eventually(() => turnsOf(db, "a"))).toBe(0);
    await increment(patient, "a");
  });

  it("has the server throw out a stalled holder, whose work then runs again", async () => {
    const url = await freshUrl(backend);
    const db = await seeded(open(url));
    const staller = closing(open(url, { timeouts: { idleTransactionMs: 1000 } }));
    let runs = 0;
    await staller.transaction(async (tx) => {
      await tx.lock(items, [1, "a"], "turns");
      if (runs++ === 0) expect((await increment(db, "a")).row.turns).toBe(1);
      await tx.now();
    });
    expect(await turnsOf(db, "a")).toBe(2);
  });

  it("gives EBUSY when a lock stays held", async () => {
    const url = await freshUrl(backend);
    const db = await seeded(open(url));
    const hasty = closing(open(url, { timeouts: { busyMs: 200 } }));
    await db.transaction(async (tx) => {
      await tx.lock(items, [1, "a"], "turns");
      await expect(increment(hasty, "a")).rejects.toMatchObject({ code: "EBUSY" });
    });
    expect((await increment(hasty, "a")).row.turns).toBe(2);
  });

  it("does not commit after an error that the work swallowed", async () => {
    const db = await seeded(open(await freshUrl(backend)));
    const outcome = db.transaction(async (tx) => {
      await tx.put(items, [item("b")]);
      await tx.put(items, [item("c", null)]).catch(() => {});
    });
    await expect(outcome).rejects.toMatchObject({ code: "EINVAL" });
    expect(await turnsOf(db, "b")).toBeUndefined();
  });

  it("finishes a first migration that was cut at any step", async () => {
    const url = await freshUrl(backend);
    const proxy = await startProxy(url);
    const wanted = { ...schema, tables: [items, { ...items, name: "more" }] };
    const steps = [/create table.*agentfs_format/, /create table.*items/, /insert/, COMMIT];
    for (const [i, step] of steps.entries()) {
      const tablePrefix = `cut${i}_`;
      const cut = closing(open(proxy.url, { tablePrefix }));
      proxy.cut("after", step);
      await cut.migrate([wanted]).catch((error) => expect(error.code).toBe("EUNCERTAIN"));
      const db = closing(open(url, { tablePrefix }));
      await db.migrate([wanted]);
      expect(await db.query(wanted.tables[1], {})).toEqual([]);
    }
  });

  it("refuses a stranger's tables, and lives beside them under a prefix", async () => {
    const url = await freshUrl(backend);
    await runSql(url, "create table items (theirs integer)");
    await expect(closing(open(url)).migrate([schema])).rejects.toThrow(/EFORMAT.*items.*tablePrefix/);
    await expect(runSql(url, "select 1 from agentfs_format")).rejects.toThrow(/exist/);
    await increment(await seeded(open(url, { tablePrefix: "mine_" })), "a");
    expect(await runSql(url, "select theirs from items")).toEqual([]);
    expect(await runSql(url, "select 1 from mine_items, mine_agentfs_format where turns = 1")).toHaveLength(1);
  });

  it("opens from several processes at once, which end without closing", async () => {
    const url = await freshUrl(backend);
    const body = `
      await db.migrate([schema]);
      await db.batch([{ table: items, add: [${JSON.stringify(item("a"))}] }]);
      console.log((await db.transaction((tx) => tx.lock(items, [1, "a"], "turns"))).row.turns);`;
    const printed = await Promise.all([1, 2, 3, 4].map(() => inProcess(backend.adapter, url, body)));
    expect(printed.sort()).toEqual(["1", "2", "3", "4"]);
  });

  it("says what is wrong with a URL, and never shows its password", async () => {
    const url = await freshUrl(backend);
    const password = "correct-horse";
    const failure = (parts, timeouts = {}) => {
      const db = open(Object.assign(new URL(url), parts).href, { timeouts });
      return failureOf(closing(db).migrate([schema]));
    };
    const errors = [
      await failure({ pathname: "/absent" }),
      await failure({ username: "absent", password }),
      await failure({ hostname: "127.0.0.1", port: await freePort(), password }, { connectMs: 1000 }),
    ];
    expect(errors.map((error) => error instanceof AgentFSError && error.code)).toEqual([
      "EUNAVAILABLE",
      "EACCES",
      "EUNAVAILABLE",
    ]);
    expect(errors[0].message).toContain("create it");
    expect(inspect(errors, { depth: 9, showHidden: true })).not.toContain(password);
  });
}

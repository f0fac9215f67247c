import { column } from "@agentfs/db";
import { postgres } from "@agentfs/db-postgres";
import { backends, LoopbackProxy, runSql } from "@agentfs/test-servers";
import pg from "pg";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { freshUrl, increment, item, items, seeded, turnsOf } from "../../db-kysely/test/fixtures.js";
import { serverSuite } from "../../db-kysely/test/server-suite.js";

it("refuses what it cannot use", () => {
  for (const source of [undefined, {}, "mysql://a/b", "postgres://a/b?binary=true", new pg.Pool({ binary: true })]) {
    expect(() => postgres(source)).toThrow(/EINVAL/);
  }
});

it.each([
  "db=other",
  "username=other",
  "hostaddr=127.0.0.1",
  "service=prod",
  "passfile=pgpass",
  "require_auth=scram-sha-256",
  "requirepeer=postgres",
  "gssencmode=require",
  "sslcrl=crl.pem",
  "sslidentity=client.p12",
  "channel_binding=yes",
  "channel_binding=require&sslmode=disable",
  "schema=a,b",
  "schema=a%22b",
  "connection_limit=many",
])("refuses %s by name", (query) => {
  expect(() => postgres(`postgres://127.0.0.1/b?${query}`)).toThrow(`parameter ${query.split("=")[0]} `);
});

describe.each(backends.filter(({ adapter }) => adapter === "postgres"))("$name", (backend) => {
  serverSuite(backend, postgres);

  it("works on a lent pool with odd settings, and leaves it open and as it was", async () => {
    const pool = new pg.Pool({
      connectionString: await freshUrl(backend),
      max: 1,
      options: "-c bytea_output=escape -c default_transaction_isolation=serializable",
      types: { getTypeParser: () => (cell) => `parsed ${cell}` },
    });
    onTestFinished(() => pool.end());
    const settings = async () => (await pool.query("select name, setting from pg_settings order by 1")).rows;
    const before = await settings();
    const db = await seeded(postgres(pool));
    const row = item("b", 1, Buffer.of(0, 92, 255));
    await db.put(items, [row]);
    for (const key of "cde") await db.batchIf(undefined, [{ table: items, put: [item(key)] }]);
    expect(await db.get(items, [[1, "b"]])).toEqual([row]);
    await db.close();
    expect((await pool.query("select from pg_prepared_statements")).rowCount).toBe(0);
    expect(await settings()).toEqual(before);
    expect(pool.listenerCount("error")).toBe(0);
  });

  it.each([
    ["off", "full", "on"],
    ["remote_apply", "full", "remote_apply"],
    ["on", "relaxed", "off"],
  ])("with synchronous_commit %s, a %s commit uses %s", async (setting, durability, used) => {
    const url = await freshUrl(backend);
    const db = await seeded(postgres(`${url}?options=-c synchronous_commit%3D${setting}`));
    await runSql(url, "alter table items add seen text default current_setting('synchronous_commit')");
    await db.transaction((tx) => tx.put(items, [item("b")]), { durability });
    expect(await runSql(url, "select seen from items where key = 'b'")).toEqual([{ seen: used }]);
  });

  it("prepares a batch that it repeats, and later replaces it with no round trip more", async () => {
    const proxy = await LoopbackProxy.start(await freshUrl(backend));
    onTestFinished(() => proxy.close());
    const db = await seeded(postgres(proxy.url, { pool: { max: 1 } }));
    const clock = vi.spyOn(performance, "now").mockReturnValue(1);
    onTestFinished(() => clock.mockRestore());
    const view = { name: "pg_prepared_statements", columns: { name: column.name() }, primaryKey: ["name"] };
    const preparedAfter = async (batches) => {
      const before = proxy.trips;
      for (let i = 0; i < batches; i++) await db.batchIf(undefined, [{ table: items, put: [item("a", i)] }]);
      expect([proxy.trips - before, await turnsOf(db, "a")]).toEqual([batches, batches - 1]);
      return (await db.scan(view, [{ limit: 10 }])).flat();
    };
    const first = await preparedAfter(10);
    expect(first).toHaveLength(1);
    expect(await preparedAfter(3)).toEqual(first);
    clock.mockReturnValue(60_000);
    const second = await preparedAfter(2);
    expect(second).toHaveLength(1);
    expect(second).not.toEqual(first);
  });

  it("picks the right index for keys that are newer than its statistics", async () => {
    const pool = new pg.Pool({ connectionString: await freshUrl(backend), max: 1 });
    onTestFinished(() => pool.end());
    const db = await seeded(postgres(pool));
    const table = { ...items, name: "skewed", indexes: { small: ["space", "turns"] } };
    await db.migrate([{ layer: "skewed", version: 1, tables: [table] }]);
    const key = (i) => `a-name-that-makes-the-primary-key-the-larger-index-${i}`;
    const rows = (space, length) => Array.from({ length }, (_, i) => ({ ...item(key(i), i), space }));
    await db.put(table, rows(1, 10_000));
    await pool.query("alter table skewed set (autovacuum_enabled = off); analyze skewed");
    await db.put(table, rows(2, 2000));

    const plans = [];
    const client = await pool.connect();
    client.on("notice", ({ message }) => plans.push(message));
    await client.query(
      "load 'auto_explain'; set auto_explain.log_min_duration = 0; set auto_explain.log_level = notice",
    );
    client.release();
    await db.get(table, [[2, key(7)]]);
    await db.scan(table, [{ prefix: [2], gt: [key(7)], limit: 5 }]);
    await db.scan(table, [{ index: "small", prefix: [2, 7], limit: 5 }]);
    expect(plans.map((plan) => /Scan using (\w+)/.exec(plan)?.[1])).toEqual([
      "skewed_pkey",
      "skewed_pkey",
      "skewed_small",
    ]);
  });

  const placesOf = async (url) =>
    (await runSql(url, "select schemaname from pg_tables where tablename = 'items' order by 1")).map(
      (row) => row.schemaname,
    );

  it("takes the parameters that Supabase and Prisma add", async () => {
    const query =
      "pgbouncer=true&connection_limit=1&pool_timeout=20&supa=base-pooler.x&uselibpqcompat=true&schema=public";
    const url = await freshUrl(backend);
    expect((await increment(await seeded(postgres(`${url}?${query}`)), "a")).row.turns).toBe(1);
    expect(await placesOf(url)).toEqual(["public"]);
  });

  it("keeps the tables of each schema apart, and from those that a plain URL made", async () => {
    const url = await freshUrl(backend);
    const dbs = [];
    for (const query of ["", "?schema=tenant", "?currentSchema=Other%20One"])
      dbs.push(await seeded(postgres(url + query)));
    await increment(dbs[1], "a");
    await dbs[2].delete(items, [[1, "a"]]);
    expect(await Promise.all(dbs.map((db) => turnsOf(db, "a")))).toEqual([0, 1, undefined]);
    expect(await placesOf(url)).toEqual(["Other One", "public", "tenant"]);
  });

  it("still finds tables that 0.1.0 put in public, and says so, until they are moved", async () => {
    const url = await freshUrl(backend);
    await increment(await seeded(postgres(url)), "a");
    await runSql(url, "comment on table agentfs_format is null");
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    expect(await turnsOf(await seeded(postgres(`${url}?schema=tenant`)), "a")).toBe(1);
    expect(await placesOf(url)).toEqual(["public"]);

    await runSql(
      url,
      "create schema tenant; alter table items set schema tenant; alter table agentfs_format set schema tenant",
    );
    expect(await turnsOf(await seeded(postgres(`${url}?schema=tenant`)), "a")).toBe(1);
    expect(warn.mock.calls.map(([message]) => message)).toEqual([expect.stringMatching(/tenant.*public/)]);
  });

  it("gives EROFS where writes are not allowed", async () => {
    const url = await freshUrl(backend);
    await seeded(postgres(url));
    const db = postgres(`${url}?options=-c default_transaction_read_only%3Don`);
    await expect(increment(db, "a").finally(() => db.close())).rejects.toMatchObject({ code: "EROFS" });
  });
});

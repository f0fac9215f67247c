import { postgres } from "@agentfs/db-postgres";
import { backends, runSql } from "@agentfs/test-servers";
import pg from "pg";
import { describe, expect, it, onTestFinished } from "vitest";
import { increment, item, items, seeded } from "../../db-kysely/test/fixtures.js";
import { freshUrl, serverSuite } from "../../db-kysely/test/server-suite.js";

it("refuses what it cannot use", () => {
  for (const source of [undefined, {}, "mysql://a/b", "postgres://a/b?binary=true", new pg.Pool({ binary: true })]) {
    expect(() => postgres(source)).toThrow(/EINVAL/);
  }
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
    expect(await db.get(items, [[1, "b"]])).toEqual([row]);
    await db.close();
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

  it("gives EROFS where writes are not allowed", async () => {
    const url = await freshUrl(backend);
    await seeded(postgres(url));
    const db = postgres(`${url}?options=-c default_transaction_read_only%3Don`);
    await expect(increment(db, "a").finally(() => db.close())).rejects.toMatchObject({ code: "EROFS" });
  });
});

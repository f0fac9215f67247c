import { mysql } from "@agentfs/db-mysql";
import { backends } from "@agentfs/test-servers";
import { createPool } from "mysql2/promise";
import { describe, expect, it, onTestFinished } from "vitest";
import { closing, freshUrl, increment, item, items, seeded } from "../../db-kysely/test/fixtures.js";
import { serverSuite } from "../../db-kysely/test/server-suite.js";
import { diagnose } from "../src/errors.js";

it("refuses what it cannot use", () => {
  for (const source of [undefined, {}, "postgres://a/b", "mysql://a", "mysql://a/b?multipleStatements=false"]) {
    expect(() => mysql(source)).toThrow(/EINVAL/);
  }
});

it.each([
  "schema=other",
  "verifyServerCertificate=true",
  "ssl=Amazon RDS",
  'ssl={"ca":"ca.pem"}',
  "ssl={",
  "sslcipher=A",
])("refuses %s by name", (query) => {
  expect(() => mysql(`mysql://127.0.0.1/b?${query}`)).toThrow(`parameter ${query.split("=")[0]}`);
});

it("takes a login method that the server has not loaded for a refused login", () => {
  expect(diagnose({ code: "ER_PLUGIN_IS_NOT_LOADED", errno: 1524 })).toMatchObject({ code: "EACCES" });
});

describe.each(backends.filter(({ adapter }) => adapter === "mysql"))("$name", (backend) => {
  serverSuite(backend, mysql);

  async function lend(options = {}) {
    const pool = createPool({ uri: options.uri ?? (await freshUrl(backend)), connectionLimit: 1, ...options });
    onTestFinished(() => pool.end());
    return pool;
  }

  it("works on a lent pool with odd settings, and leaves it open and as it was", async () => {
    const typeCast = (field) => `cast ${field.string()}`;
    const pool = await lend({ charset: "latin1", nestTables: true, namedPlaceholders: true, typeCast });
    await pool.query(
      "set sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES', completion_type = 2, autocommit = 0, wait_timeout = 777",
    );
    const settings = async () => {
      const [rows] = await pool.query(
        "show session variables where variable_name not in ('timestamp', 'statement_id')",
      );
      return rows;
    };
    const before = await settings();
    const db = await seeded(mysql(pool));
    const row = item("\\'🐢", 1, Buffer.of(0, 92, 255));
    await db.put(items, [row]);
    expect(await db.get(items, [[1, row.key]])).toEqual([row]);
    expect((await increment(db, "a")).row).toEqual(item("a", 1));
    await expect(db.put(items, [item("x".repeat(256))])).rejects.toMatchObject({ code: "EINVAL" });
    await db.close();
    expect(await settings()).toEqual(before);
  });

  it("does not give a row as locked that another has added since the lock missed it", async () => {
    const uri = await freshUrl(backend);
    const [pool, other] = [await lend({ uri }), await seeded(mysql(uri))];
    const late = [item("late", 1)];
    pool.pool.on("connection", (connection) => {
      const query = connection.query.bind(connection);
      connection.query = (options, done) =>
        query(options, async (...answer) => {
          if (options.sql?.startsWith("update")) await other.batch([{ table: items, add: late.splice(0) }]);
          done(...answer);
        });
    });
    const db = closing(mysql(pool));
    expect((await increment(db, "late")).row).toBeUndefined();
    expect((await increment(db, "late")).row).toEqual(item("late", 2));
  });

  it("takes the parameters that other drivers' URLs have", async () => {
    const query =
      "connection_limit=1&connectionLimit=1&timezone=%2B02:00&reconnect=true&charset=utf8mb4&parseTime=true";
    expect((await increment(await seeded(mysql(`${await freshUrl(backend)}?${query}`)), "a")).row.turns).toBe(1);
  });

  it("ends transactions with the bare words, which Vitess can parse", async () => {
    const pool = await lend();
    const sent = [];
    pool.pool.once("connection", (client) => {
      const query = client.query.bind(client);
      client.query = (options, done) => sent.push(options.sql) && query(options, done);
    });
    const db = await seeded(mysql(pool));
    await expect(db.transaction(() => Promise.reject(new Error("no")))).rejects.toThrow("no");
    expect(new Set(sent.filter((sql) => /^(commit|rollback)/.test(sql)))).toEqual(new Set(["commit", "rollback"]));
  });

  it("reads only the rows it is asked for", async () => {
    const pool = await lend();
    const db = await seeded(mysql(pool));
    const rows = Array.from({ length: 5000 }, (_, i) => item(`k${i}`, i));
    await db.put(items, rows);
    const rowsRead = async () => {
      const [counts] = await pool.query("show session status like 'Handler_read%'");
      return counts.reduce((sum, { Variable_name, Value }) => sum + (/rnd/.test(Variable_name) ? 0 : Number(Value)), 0);
    };
    const keys = rows.slice(0, 20).map(({ key }) => [1, key]);
    const middle = { index: "by_turns", prefix: [1], limit: 5 };
    const ranges = [
      { ...middle, gt: [2500, "k"] },
      { ...middle, lt: [2500, "k"], reverse: true },
      { gte: [1, "k3"], limit: 5 },
    ];
    const before = await rowsRead();
    expect((await db.get(items, keys)).filter(Boolean)).toHaveLength(20);
    expect((await db.scan(items, ranges)).flat()).toHaveLength(15);
    await db.delete(items, keys);
    expect((await rowsRead()) - before).toBeLessThan(200);
  });
});

import { batonQueues } from "@agentfs/db/internal";
import { runSql } from "@agentfs/test-servers";
import { expect, it, vi } from "vitest";
import { closing, freshUrl, item, items, seeded } from "./fixtures.js";
import { startProxy } from "./proxy.js";

const WAITING = {
  postgres:
    "select from pg_locks, pg_database where not granted and database = pg_database.oid and datname = current_database()",
  mysql: "select 1 from information_schema.processlist where state = 'User lock' and db = database()",
};

export const takeBaton = (db, request = {}) =>
  batonQueues.get(db)?.({ table: items, id: 1, ms: 60_000, scans: [], ...request });

export function batonSuite(backend, open): void {
  it("goes to those who wait in the order in which they asked, with what they read once they have it", async () => {
    const url = await freshUrl(backend);
    const db = await seeded(open(url));
    const key = 'it\'s ? \\ $1 "$schema" é';
    const scans = [
      { table: items, range: { prefix: [1, key], limit: 1 }, columns: ["turns"] },
      { table: items, range: { prefix: [2], limit: 1 } },
    ];
    const first = await takeBaton(db);
    const turns = [];
    for (let i = 0; i < 4; i++) {
      const turn = takeBaton(closing(open(url)), { scans }).then(async ({ rows, pass }) => {
        await db.put(items, [item(key, i + 1)]);
        pass();
        return rows;
      });
      turns.push(turn);
      await vi.waitFor(async () => expect(await runSql(url, WAITING[backend.adapter])).toHaveLength(i + 1), 30_000);
    }
    await db.put(items, [item(key, 0)]);
    first.pass();
    expect(await Promise.all(turns)).toEqual([0, 1, 2, 3].map((turns) => [[{ turns }], []]));
  });

  it("is another for another row, prefix or database", async () => {
    const url = await freshUrl(backend);
    const db = await seeded(open(url));
    const others = [await seeded(open(url, { tablePrefix: "other_" })), await seeded(open(await freshUrl(backend)))];
    const held = [
      await takeBaton(db),
      await takeBaton(db, { id: 2 }),
      ...(await Promise.all(others.map((other) => takeBaton(other)))),
    ];
    for (const baton of held) baton?.pass();
    expect(held).not.toContain(undefined);
  });

  it("is given up on after a while, and taken from a holder that has stalled", async () => {
    const url = await freshUrl(backend);
    const [db, other] = [await seeded(open(url)), closing(open(url))];
    const kept = await takeBaton(db);
    expect(await takeBaton(other, { ms: 1 })).toBeUndefined();
    kept.pass();
    const stalled = await takeBaton(db, { ms: 1000 });
    (await takeBaton(other)).pass();
    stalled?.pass();
    expect(await db.get(items, [[1, "a"]])).toEqual([item("a")]);
    (await takeBaton(db)).pass();
  });

  it("is not had, with no error, if its connection is cut or silent, or the database is closed", async () => {
    const proxy = await startProxy(await freshUrl(backend));
    const db = await seeded(open(proxy.url, { timeouts: { statementMs: 600_000 } }));
    proxy.silent = true;
    expect(await takeBaton(db, { ms: 1 })).toBeUndefined();
    proxy.silent = false;
    proxy.cut("after", /advisory|get_lock/);
    expect(await takeBaton(db)).toBeUndefined();
    (await takeBaton(db)).pass();
    await db.close();
    expect(await takeBaton(db)).toBeUndefined();
  });

  it("is not asked for again once the server has refused it", async () => {
    const proxy = await startProxy(await freshUrl(backend));
    const db = await seeded(open(proxy.url));
    const scans = [{ table: { ...items, name: "absent" }, range: { limit: 1 } }];
    expect(await takeBaton(db, { scans })).toBeUndefined();
    proxy.trips = 0;
    expect([await takeBaton(db), proxy.trips]).toEqual([undefined, 0]);
  });

  it("leaves half of the pool for other work", async () => {
    const url = await freshUrl(backend);
    const db = await seeded(open(url, { pool: { max: 3 } }));
    const held = await takeBaton(db);
    expect(await takeBaton(db, { id: 2 })).toBeUndefined();
    held.pass();
    expect(await takeBaton(closing(open(url, { pool: { max: 1 } })))).toBeUndefined();
  });
}

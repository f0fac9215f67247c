import { mysql } from "@agentfs/db-mysql";
import { atPort, hasGalera, runSql, startGalera } from "@agentfs/test-servers";
import { describe, expect, it, onTestFinished } from "vitest";
import { takeBaton } from "../../db-kysely/test/baton-suite.js";
import { increment, seeded, turnsOf } from "../../db-kysely/test/fixtures.js";

describe.each(hasGalera() ? ["mariadb"] : [])("a Galera cluster of %s", () => {
  it("keeps every commit that it acknowledged, with writers on both nodes", async () => {
    const servers = await startGalera(2);
    for (const server of servers) onTestFinished(() => server.stop());
    const { url } = await servers[0].createDatabase();
    const nodes = [];
    for (const { port } of servers) {
      // A node's reads wait for what the others have committed, but its logins do not.
      await expect
        .poll(() => runSql(atPort(url, port), "select 1").then(Boolean, String), { timeout: 30_000 })
        .toBe(true);
      nodes.push(await seeded(mysql(atPort(url, port))));
    }
    await Promise.all(
      [...nodes, ...nodes].map(async (db) => {
        for (let i = 0; i < 75; i++) await increment(db, "a");
      }),
    );
    expect(await Promise.all(nodes.map((db) => turnsOf(db, "a")))).toEqual([300, 300]);
    expect(await takeBaton(nodes[0])).toBeUndefined();
  });
});

import { existsSync } from "node:fs";
import { mysql } from "@agentfs/db-mysql";
import { freePort, Server, startable } from "@agentfs/test-servers";
import { describe, expect, it, onTestFinished } from "vitest";
import { increment, seeded, turnsOf } from "../../db-kysely/test/fixtures.js";

const PROVIDER = "/usr/lib/galera/libgalera_smm.so";

async function startNode(peer = "") {
  const [address, snapshots, increments] = await Promise.all(
    [1, 2, 3].map(async () => `127.0.0.1:${await freePort()}`),
  );
  const server = await Server.start("mariadb", {
    args: [
      ..."--wsrep-on=ON --binlog-format=ROW --innodb-autoinc-lock-mode=2 --wsrep-sst-method=rsync".split(" "),
      `--wsrep-provider=${PROVIDER}`,
      `--wsrep-cluster-address=gcomm://${peer}`,
      `--wsrep-node-address=${address}`,
      `--wsrep-sst-receive-address=${snapshots}`,
      `--wsrep-provider-options=gmcast.listen_addr=tcp://${address};ist.recv_addr=${increments};gcache.size=16M`,
    ],
  });
  onTestFinished(() => server.stop());
  return { server, address };
}

describe.each(existsSync(PROVIDER) ? startable("mariadb") : [])("a Galera cluster of %s", () => {
  it("keeps every commit that it acknowledged, with writers on both nodes", async () => {
    const first = await startNode();
    const { url } = await first.server.createDatabase();
    const second = await startNode(first.address);
    const nodes = [];
    for (const { server } of [first, second]) {
      nodes.push(await seeded(mysql(Object.assign(new URL(url), { port: server.port }).href)));
    }
    await Promise.all(
      [...nodes, ...nodes].map(async (db) => {
        for (let i = 0; i < 75; i++) await increment(db, "a");
      }),
    );
    expect(await Promise.all(nodes.map((db) => turnsOf(db, "a")))).toEqual([300, 300]);
  });
});

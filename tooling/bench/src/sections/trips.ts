import assert from "node:assert/strict";
import { hasGalera, LoopbackProxy, startGalera } from "@agentfs/test-servers";
import { type AgentDB, AgentFS } from "agentfs";
import { mysql } from "agentfs/mysql";
import { createPool } from "mysql2";
import { each, interleave, summary, table, verdict } from "../measure.js";
import { onBackends } from "../places.js";

const data = Buffer.alloc(2048, "x");
const [SHALLOW, DEEP] = ["/a/b/c", "/level".repeat(19)];
let made = 0;

const OPERATIONS: [name: string, target: number, run: (afs: AgentFS, folder: string) => Promise<unknown>][] = [
  ["stat", 2, async ({ fs }, folder) => assert.equal((await fs.stat(`${folder}/f`)).size, 2048)],
  ["Read 2 KiB", 2, async ({ fs }, folder) => assert.ok(data.equals(await fs.readFile(`${folder}/f`)))],
  ["Create 2 KiB", 10, ({ fs }, folder) => fs.writeFile(`${folder}/new${made++}`, data)],
  ["Overwrite 2 KiB", 10, ({ fs }, folder) => fs.writeFile(`${folder}/f`, data)],
  ["Append 2 KiB", 10, ({ fs }, folder) => fs.appendFile(`${folder}/f`, data)],
  ["kv set", 10, ({ kv }) => kv.set(`key${made++}`, made)],
];

export async function roundTrips(): Promise<void> {
  const row = table(
    "Server",
    "Operation",
    "Trips, 4 deep",
    "Trips, 20 deep",
    "Target",
    "On loopback",
    "With 1 ms a trip",
  );

  async function measure(name: string, url: string, connect: (url: string) => string | AgentDB = String) {
    const proxy = await LoopbackProxy.start(url);
    const direct = await AgentFS.open({ db: connect(url), workspace: `${name}, direct` });
    const proxied = await AgentFS.open({ db: connect(proxy.url), workspace: name });
    for (const { fs } of [direct, proxied])
      for (const folder of [SHALLOW, DEEP]) await fs.writeFile(`${folder}/f`, data);
    for (const [label, target, run] of OPERATIONS) {
      const trips = [];
      for (const folder of [SHALLOW, DEEP]) {
        await run(proxied, folder);
        proxy.trips = 0;
        await each(20, () => run(proxied, folder));
        trips.push(proxy.trips / 20);
      }
      proxy.delayMs = 1;
      const samples = await interleave(
        5,
        [direct, proxied].map((afs) => () => each(30, () => run(afs, SHALLOW))),
      );
      proxy.delayMs = 0;
      row(name, label, ...trips, verdict(`${target}`, Math.max(...trips) <= target), ...samples.map(summary));
    }
    await Promise.all([direct.close(), proxied.close()]);
    proxy.close();
  }

  await onBackends(false, async (name, url) => {
    await measure(name, url);
    if (name !== "mysql") return;
    const pools: ReturnType<typeof createPool>[] = [];
    await measure("mysql, a lent pool", url, (at) => {
      const pool = createPool(at);
      pools.push(pool);
      return mysql(pool);
    });
    for (const pool of pools) pool.end(() => {});
  });

  const nodes = hasGalera() ? await startGalera(3) : [];
  try {
    if (nodes[0]) await measure("galera", (await nodes[0].createDatabase()).url);
  } finally {
    for (const node of nodes) await node.stop();
  }
}

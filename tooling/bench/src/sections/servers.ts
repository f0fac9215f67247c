import assert from "node:assert/strict";
import { LoopbackProxy } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { duration, each, interleave, median, table, timed, times, verdict } from "../measure.js";
import { onBackends } from "../places.js";

const data = Buffer.alloc(2048, "x");
const DEEP = "/level".repeat(19);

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
  await onBackends(false, async (name, url) => {
    const proxy = await LoopbackProxy.start(url);
    await using direct = await AgentFS.open({ db: url, workspace: "direct" });
    await using proxied = await AgentFS.open({ db: proxy.url });
    let made = 0;
    const operations: [string, number, (afs: AgentFS, folder: string) => Promise<unknown>][] = [
      ["stat", 2, async ({ fs }, folder) => assert.equal((await fs.stat(`${folder}/f`)).size, 2048)],
      ["Read 2 KiB", 2, async ({ fs }, folder) => assert.ok(data.equals(await fs.readFile(`${folder}/f`)))],
      ["Create 2 KiB", 10, ({ fs }, folder) => fs.writeFile(`${folder}/new${made++}`, data)],
    ];
    for (const { fs } of [direct, proxied])
      for (const folder of ["/a/b/c", DEEP]) await fs.writeFile(`${folder}/f`, data);
    for (const [label, target, run] of operations) {
      const trips = [];
      for (const folder of ["/a/b/c", DEEP]) {
        proxy.trips = 0;
        await each(20, () => run(proxied, folder));
        trips.push(proxy.trips / 20);
      }
      proxy.delayMs = 1;
      const samples = await interleave(
        5,
        [direct, proxied].map((afs) => () => each(50, () => run(afs, "/a/b/c"))),
      );
      proxy.delayMs = 0;
      row(
        name,
        label,
        ...trips,
        verdict(`${target}`, Math.max(...trips) <= target),
        ...samples.map(median).map(duration),
      );
    }
    await proxied.close();
    proxy.close();
  });
}

export async function writers(): Promise<void> {
  const row = table("Backend", "Creates a second, 1 writer", "64 writers", "Gain", "Target");
  await onBackends(true, async (name, url) => {
    await using afs = await AgentFS.open({ db: url });
    const crowd = (size: number, count: number) => async (round: number) => {
      const write = (writer: number) =>
        each(count, (i) => afs.fs.writeFile(`/w/${size}/${writer}/${round}-${i}`, data));
      return (
        (await timed(() => Promise.all(Array.from({ length: size }, (_, writer) => write(writer))))) / (size * count)
      );
    };
    const [one = 0, many = 0] = (await interleave(7, [crowd(1, 300), crowd(64, 30)])).map(median);
    assert.equal((await afs.usage()).files, 7 * (300 + 64 * 30));
    row(name, Math.round(1000 / one), Math.round(1000 / many), times(one / many), verdict("6×", one / many >= 6));
  });
}

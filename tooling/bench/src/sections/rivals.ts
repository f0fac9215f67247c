import assert from "node:assert/strict";
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { LoopbackProxy } from "@agentfs/test-servers";
import { BUILDS, type BuildName, load } from "../builds.js";
import { duration, interleave, median, table, times, verdict } from "../measure.js";
import { onServers } from "../places.js";
import type { Order, Tally } from "../rival.js";

const PROCESSES = 16;
const LATENCY_MS = 2;
/** The first also pays for compiling the code, in each process. */
const ROUNDS = 3;
const ROUND_MS = 6000;

/** The next message of a process. */
function answer<T>(child: ChildProcess): Promise<T> {
  return new Promise((resolve, reject) => {
    const died = () => reject(new Error("a writer has failed"));
    child.once("exit", died).once("message", (message) => {
      child.off("exit", died);
      resolve(message as T);
    });
  });
}

async function startCrew(build: BuildName, url: string) {
  const afs = await (await load(build)).AgentFS.open({ db: url });
  const proxy = await LoopbackProxy.start(url);
  const children = Array.from({ length: PROCESSES }, () =>
    fork(new URL("../rival.js", import.meta.url), [build, proxy.url]),
  );
  await Promise.all(children.map(answer));
  proxy.delayMs = LATENCY_MS;
  let files = 0;
  return {
    /** The time lasts until the last process has finished its last write. */
    async run(kind: Order["kind"]) {
      const order: Order = { kind, path: `/shared/${files++}`, ms: ROUND_MS };
      await afs.fs.writeFile(order.path, "");
      const started = performance.now();
      for (const child of children) child.send(order);
      const tallies = await Promise.all(children.map(answer<Tally>));
      const seconds = (performance.now() - started) / 1000;
      const writes = tallies.reduce((sum, tally) => sum + tally.writes, 0);
      assert.equal((await afs.fs.readFile(order.path)).length, writes);
      return { rate: writes / seconds, longestMs: Math.max(...tallies.map(({ longestMs }) => longestMs)) };
    },
    async stop() {
      for (const child of children) child.disconnect();
      await Promise.all([afs.close(), ...children.map((child) => once(child, "exit"))]);
      proxy.close();
    },
  };
}

export async function rivals(): Promise<void> {
  const row = table(
    `${PROCESSES} processes, ${LATENCY_MS} ms a trip`,
    "Write",
    ...BUILDS.map((build) => `${build}: a second, longest wait`),
    "Gain",
    "Target",
  );
  await onServers(async (name, newDatabase) => {
    const crews = [];
    for (const build of BUILDS) crews.push(await startCrew(build, await newDatabase()));
    for (const kind of ["Appends", "`update` of one file"] as const) {
      const longest = BUILDS.map(() => 0);
      const samples = await interleave(
        ROUNDS,
        crews.map((crew, i) => async () => {
          const { rate, longestMs } = await crew.run(kind);
          longest[i] = Math.max(longest[i] as number, longestMs);
          return rate;
        }),
      );
      const rates = samples.map(median);
      const gain = (rates[0] as number) / (rates[1] as number);
      const cells = rates.map((rate, i) => `${Math.round(rate)}, ${duration(longest[i] as number)}`);
      row(name, kind, ...cells, times(gain), verdict("3×, 2 s", gain >= 3 && (longest[0] as number) <= 2000));
    }
    for (const crew of crews) await crew.stop();
  });
}

// The server stays up, so every outcome can be looked up, and no writer may see an error.
import assert from "node:assert/strict";
import { batchInto, COMMIT, LoopbackProxy } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { audit } from "../audit.js";
import { progress, withCrew } from "../crew.js";
import { mixedCrew, type Scenario, type ServerSite, withDatabase } from "../scenario.js";
import { prepared } from "../verify.js";

const CUT_POINTS = ["before", "during", "after"] as const;

function cutsOfWriters(site: ServerSite, around: string, pattern: RegExp, crew: number, query = ""): Scenario {
  return {
    name: `${site.name}: connections cut around ${around}`,
    run: ({ seed, quick, timed }) =>
      withDatabase(site, async (url) => {
        const place = await prepared(url, "cuts");
        const proxy = await LoopbackProxy.start(url);
        const attempts = await withCrew(
          mixedCrew(crew, seed, { ...place, url: proxy.url + query }),
          async (writers) => {
            await progress(writers, 1);
            // Waiting for all would wait out a stretch each time, since busy writers queue for the baton.
            const anyProgress = () => Promise.race(writers.map((writer) => progress([writer], 1)));
            for (let round = 0; round < (quick ? 4 : 50); round++) {
              for (const when of CUT_POINTS) {
                const before = proxy.cuts;
                proxy.cut(when, pattern);
                for (let waits = 0; proxy.cuts === before; waits++) {
                  assert.ok(waits < 5000, `writers go on, and the proxy does not see ${around}`);
                  await anyProgress();
                }
                await anyProgress();
              }
              await progress(writers, 1);
            }
          },
        ).finally(() => proxy.close());
        return `${proxy.cuts} cuts; ${await audit([url], place.workspace, attempts, { timed })}`;
      }),
  };
}

/** With one connection a writer has no baton, so it takes the lock after each miss. */
export const cutCommits = (site: ServerSite) => cutsOfWriters(site, "COMMIT", COMMIT, 2, "?connection_limit=1");

/** A lone writer's batches all apply. Beside another, many miss. */
export const cutBatches = (crew: number) => (site: ServerSite) =>
  cutsOfWriters(site, `the one-trip commits of ${crew === 1 ? "one writer" : "rivals"}`, batchInto("ws_head"), crew);

/** In turn a short line, a chunk that is new, and one that is stored already. Over four rounds each meets every cut. */
function lineOf(n: number): string {
  return [`${n}\n`, `${n} `.repeat(1000), "again ".repeat(300), `${n} `.repeat(1000)][n % 4] as string;
}

/** Each call appends a line. Its start, its write and its end are cut in turn. */
export function cutCalls(site: ServerSite): Scenario {
  const steps = { start: batchInto("tool_call"), write: batchInto("ws_head"), end: batchInto("tool_call") };
  return {
    name: `${site.name}: connections cut around the steps of a call`,
    run: ({ quick }) =>
      withDatabase(site, async (url) => {
        const proxy = await LoopbackProxy.start(url);
        const ids: string[] = [];
        try {
          await using afs = await AgentFS.open({ db: proxy.url });
          await afs.fs.writeFile("/calls", "");
          for (let round = 0; round < (quick ? 1 : 17); round++) {
            for (const [step, pattern] of Object.entries(steps)) {
              for (const when of CUT_POINTS) {
                const arm = (at: string) => at === step && proxy.cut(when, pattern);
                const n = ids.length;
                arm("start");
                await afs.track("append", { n }, async ({ id }) => {
                  assert.equal((await afs.tools.get(id))?.status, "pending");
                  arm("write");
                  await afs.fs.appendFile("/calls", lineOf(n));
                  ids.push(id);
                  arm("end");
                  return n;
                });
                assert.equal(proxy.cuts, ids.length, `the ${step} of a call was not cut`);
              }
            }
          }
        } finally {
          proxy.close();
        }
        await verifyCalls(url, ids);
        return `${proxy.cuts} cuts; each call is on record once, with its result and its one revision`;
      }),
  };
}

async function verifyCalls(url: string, ids: readonly string[]): Promise<void> {
  await using afs = await AgentFS.open({ db: url });
  assert.equal(await afs.fs.readFile("/calls", "utf8"), ids.map((_, n) => lineOf(n)).join(""));
  assert.deepEqual((await afs.check()).problems, []);
  const calls = (await afs.tools.recent(ids.length + 1)).reverse();
  assert.deepEqual(
    calls.map(({ id, status, params, result }) => ({ id, status, params, result })),
    ids.map((id, n) => ({ id, status: "success", params: { n }, result: n })),
  );
  const log = (await afs.history.log({ limit: ids.length })).reverse();
  assert.deepEqual(
    log.map(({ callId }) => callId),
    ids,
  );
}

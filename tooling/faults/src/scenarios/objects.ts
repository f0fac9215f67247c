import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentFS } from "agentfs";
import { judge } from "../audit.js";
import { withBucket } from "../bucket.js";
import { type Attempt, progress, Writer, withCrew } from "../crew.js";
import { seeded } from "../random.js";
import { mixedCrew, type Scenario, type Site, withDatabase } from "../scenario.js";
import { prepared, verify } from "../verify.js";
import { errors } from "./outages.js";

/** Each round kills a writer among its objects, and then the bucket's server under two others. */
export function objectsKilled(site: Site): Scenario {
  return {
    name: `${site.name}: a bucket and its writers killed`,
    isFullOnly: site.name !== "sqlite",
    run: ({ seed, quick, timed }) =>
      withBucket((store, folder) =>
        withDatabase(site, async (url) => {
          const place = { ...(await prepared(url, "objects")), operations: ["overwrite", "stream"] as const };
          const [rounds, next] = [quick ? 1 : 5, seeded(seed)];
          const attempts: Attempt[] = [];
          const survivors = await withCrew(mixedCrew(2, seed, place), async (writers) => {
            for (let round = 0; round < rounds; round++) {
              const victim = (await Writer.load({ ...place, name: `victim${round}`, seed: next(2 ** 31) })).go();
              await victim.until("began", 2);
              await sleep(next(200));
              await victim.kill();
              attempts.push(...victim.attempts);
              await store.kill();
              await errors(writers).finally(() => store.restart());
              await progress(writers, 1);
            }
          });
          attempts.push(...survivors);

          await using afs = await AgentFS.open({ db: url, workspace: place.workspace });
          await verify(afs, attempts);
          const sent = (await store.list(folder)).size;
          await afs.history.prune({ before: await afs.history.head(), abandonedAfterMs: 0 });
          await verify(afs, attempts);
          await afs.history.purge({ path: "/blob" });
          assert.deepEqual([...(await store.list(folder)).keys()], [], "objects outlive their content");
          assert.ok(sent > 0, "nothing reached the bucket");
          return `${rounds} times each; ${judge(survivors, { timed, errors: ["EUNAVAILABLE"] })}; ${sent} objects freed`;
        }),
      ),
  };
}

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { releaseRoot } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { type Attempt, progress, Writer, withCrew } from "../crew.js";
import { MIXED, type OperationName, prepare } from "../operations.js";
import { seeded } from "../random.js";
import { type Scenario, type Site, withDatabase } from "../scenario.js";
import { verify } from "../verify.js";
import { errors } from "./outages.js";

const ROUNDS = 5;
const WRITES: OperationName[] = [...MIXED, "overwrite", "stream"];

/** A rolling deploy. The first new process is killed at a seeded moment, and the second finishes the migration. */
export function rollingUpgrade(site: Site): Scenario {
  return {
    name: `${site.name}: the last release works on during the upgrade`,
    isFullOnly: true,
    async run({ seed }) {
      const build = pathToFileURL(join(releaseRoot(), "packages/agentfs/dist/index.js")).href;
      const next = seeded(seed);
      const released: Attempt[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        released.push(...(await withDatabase(site, (url) => upgrade(url, build, next))));
      }
      const codes = released.flatMap(({ code }) => code ?? []);
      const refused = `${codes.length} refused with ${[...new Set(codes)].join(" or ")}`;
      return `${ROUNDS} times; the release had ${released.length - codes.length} acknowledged, and ${refused}`;
    },
  };
}

/** Gives what the release attempted. */
async function upgrade(url: string, build: string, next: (below: number) => number): Promise<Attempt[]> {
  const first: AgentFS = await (await import(build)).AgentFS.open({ db: url });
  await prepare(first).finally(() => first.close());
  const orders = (name: string, operations: OperationName[]) => ({
    url,
    workspace: "main",
    name,
    seed: next(2 ** 31),
    operations,
  });
  const crew = [orders("writer", WRITES), orders("merger", ["merge"]), orders("pruner", ["prune"])];
  const current: Attempt[] = [];
  const released = await withCrew(
    crew.map((each) => ({ ...each, build })),
    async (writers) => {
      const victim = await Writer.load(orders("victim", WRITES));
      await progress(writers, 2);
      victim.go();
      await sleep(next(300));
      await victim.kill();
      const upgraded = await withCrew([orders("upgraded", WRITES)], async (own) => {
        await progress(own, 1);
        await errors(writers);
        await progress(own, 10);
      });
      current.push(...victim.attempts, ...upgraded);
    },
  );
  assert.deepEqual(
    current.flatMap(({ code }) => code ?? []),
    [],
  );
  await using afs = await AgentFS.open({ db: url });
  await verify(afs, [...released, ...current]);
  await afs.history.prune({ before: await afs.history.head(), abandonedAfterMs: 0 });
  await verify(afs, [...released, ...current]);
  return released;
}

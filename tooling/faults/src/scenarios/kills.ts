import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentFS } from "agentfs";
import { Writer } from "../crew.js";
import { MIXED, type OperationName, prepare } from "../operations.js";
import { pin, verifyPins } from "../pins.js";
import { seeded } from "../random.js";
import { type Scenario, type Site, withDatabase } from "../scenario.js";
import { prepared, verify } from "../verify.js";

const WORK: Record<string, OperationName[]> = {
  writes: [...MIXED, "overwrite"],
  streams: ["stream"],
  merges: ["merge"],
  prunes: ["prune"],
};

/** SIGKILL at a seeded moment, an equal number of times in each kind of work and in the first migration. */
export function kills(site: Site): Scenario {
  return {
    name: `${site.name}: writers killed`,
    async run({ seed, quick }) {
      const rounds = quick ? 1 : 40;
      const next = seeded(seed);
      const totals = { acknowledged: 0, caught: 0 };
      await withDatabase(site, async (url) => {
        const killed: { workspace: string; writer: Writer; pinned: boolean }[] = [];
        for (const [kind, operations] of Object.entries(WORK).reverse()) {
          for (let round = 0; round < rounds; round++) {
            const place = await prepared(url, `${kind}-${round}`);
            const pinned = operations.includes("prune");
            if (pinned) {
              await using before = await AgentFS.open({ db: url, workspace: place.workspace });
              await pin(before);
            }
            const writer = (await Writer.load({ ...place, name: "victim", seed: next(2 ** 31), operations })).go();
            await writer.until("acknowledged", 1 + next(2));
            await sleep(next(100));
            await writer.kill();
            await using afs = await AgentFS.open({ db: url, workspace: place.workspace });
            await afs.kv.set("written after the kill", true);
            await verify(afs, writer.attempts);
            if (pinned) await verifyPins(afs, url);
            killed.push({ ...place, writer, pinned });
            totals.acknowledged += writer.count("acknowledged");
            if (writer.attempts.at(-1)?.ended === undefined) totals.caught++;
            assert.equal(writer.count("failed"), 0);
          }
        }
        // Last, so that the leases of killed pruners have mostly run out.
        for (const { workspace, writer, pinned } of killed) {
          await using afs = await AgentFS.open({ db: url, workspace });
          if (pinned) {
            // What the killed prune left half done must not mislead the next one.
            await afs.history.prune({ before: await afs.history.head() });
            await verifyPins(afs, url);
          }
          await tidy(afs);
          await verify(afs, writer.attempts);
        }
      });
      const inMigration = await killMigrations(site, rounds, next);
      const caught = `${totals.caught} during an operation and ${inMigration} during the first open`;
      return `${5 * rounds} kills, ${caught}; ${totals.acknowledged} acknowledged`;
    },
  };
}

/** Whatever a killed writer left behind can be freed. */
async function tidy(afs: AgentFS): Promise<void> {
  for (const { name } of await afs.history.snapshots()) await afs.history.dropSnapshot(name);
  for (const { name, parent } of await afs.workspaces.list())
    if (parent === afs.workspace) await afs.workspaces.delete(name);
  await afs.history.prune({ before: await afs.history.head(), abandonedAfterMs: 0 });
  assert.equal((await afs.usage()).historyBytes, 0, "a prune left content that nothing reaches");
}

/** The first open is timed once, so that the kills can be spread over its length. */
async function killMigrations(site: Site, rounds: number, next: (below: number) => number): Promise<number> {
  let caught = 0;
  let openMs: number | undefined;
  for (let round = 0; round <= rounds; round++) {
    await withDatabase(site, async (url) => {
      const writer = await Writer.load({ url, workspace: "main", name: "victim", seed: 0, operations: ["increment"] });
      const started = performance.now();
      writer.go();
      await (openMs === undefined ? writer.until("opened") : sleep(next(openMs)));
      openMs ??= performance.now() - started;
      await writer.kill();
      if (writer.count("opened") === 0) caught++;
      await using afs = await AgentFS.open({ db: url });
      await afs.track("prepare", {}, () => prepare(afs));
      await verify(afs, writer.attempts);
    });
  }
  return caught;
}

import assert from "node:assert/strict";
import { AgentFS } from "agentfs";
import { audit } from "../audit.js";
import { connect, OUTAGE_CODES } from "../connect.js";
import { progress, Writer, withCrew } from "../crew.js";
import { seeded } from "../random.js";
import { IMPATIENT, mixedCrew, type Scenario, type ServerSite, type Site, withDatabase } from "../scenario.js";
import { prepared } from "../verify.js";

/** Waits until each writer has been given one more error. */
export async function errors(writers: readonly Writer[]): Promise<void> {
  await Promise.all(writers.map((writer) => writer.until("failed", writer.count("failed") + 1)));
}

/** Does something to the server again and again, while four writers keep the handles that they began with. */
function outage(
  site: ServerSite,
  name: string,
  fullRounds: number,
  strike: (writers: Writer[]) => Promise<void>,
): Scenario {
  return {
    name: `${site.name}: ${name}`,
    run: ({ seed, quick, timed }) =>
      withDatabase(site, async (url) => {
        const place = await prepared(url, "outage");
        const [rounds, next] = [quick ? 1 : fullRounds, seeded(seed)];
        const attempts = await withCrew(mixedCrew(4, seed, { ...place, timeouts: IMPATIENT }), async (writers) => {
          for (let round = 0; round < rounds; round++) {
            await progress(writers, 2 + next(5));
            await strike(writers);
          }
          await progress(writers, 3);
        });
        return `${rounds} times; ${await audit([url], place.workspace, attempts, { timed, errors: OUTAGE_CODES })}`;
      }),
  };
}

export function restarts(site: ServerSite): Scenario {
  return outage(site, "server killed and restarted", 5, async (writers) => {
    const server = await site.server();
    await server.kill();
    await errors(writers).finally(() => server.restart());
  });
}

export function silences(site: ServerSite): Scenario {
  return outage(site, "server stops answering", 3, async (writers) => {
    const server = await site.server();
    server.pause();
    await errors(writers).finally(() => server.resume());
  });
}

/** A server throws the frozen writer out. SQLite cannot, so there others get `EBUSY` until it goes on. */
export function stall(site: Site): Scenario {
  return {
    name: `${site.name}: a frozen writer holds the lock`,
    run: ({ seed, timed }) =>
      withDatabase(site, async (url) => {
        const place = await prepared(url, "stall");
        const timeouts = site.name === "sqlite" ? { busyMs: 500 } : IMPATIENT;
        const frozen = await Writer.load({
          ...place,
          timeouts,
          name: "frozen",
          seed,
          operations: ["append"],
          count: 3,
          stall: true,
        });
        try {
          const db = await connect(url);
          await using reader = await AgentFS.open({ db, workspace: place.workspace });
          const other = await Writer.load({ ...place, timeouts, name: "other", seed, operations: ["append"] });
          try {
            await frozen.go().until("stalled");
            assert.equal(await reader.fs.readFile("/append", "utf8"), "");
            await other.go().until(site.name === "sqlite" ? "failed" : "acknowledged");
            frozen.resume();
            await Promise.all([frozen.finished(), progress([other], 3)]);
            await other.stop();
          } finally {
            await Promise.all([other.kill(), db.close()]);
          }
          const attempts = [...frozen.attempts, ...other.attempts];
          return await audit([url], place.workspace, attempts, {
            timed,
            errors: site.name === "sqlite" ? ["EBUSY"] : OUTAGE_CODES,
          });
        } finally {
          await frozen.kill();
        }
      }),
  };
}

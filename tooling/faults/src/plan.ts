import { hasGalera, hasObjectStore, hasPgBouncer, startable } from "@agentfs/test-servers";
import { type Scenario, type Site, serverSite } from "./scenario.js";
import { failover, galera, pgBouncer } from "./scenarios/clusters.js";
import { cutBatches, cutCalls, cutCommits } from "./scenarios/cuts.js";
import { kills } from "./scenarios/kills.js";
import { load, manyWorkspaces } from "./scenarios/load.js";
import { objectsKilled } from "./scenarios/objects.js";
import { restarts, silences, stall } from "./scenarios/outages.js";
import { laggingFailover, restoredBackup } from "./scenarios/rewinds.js";
import { flippedByte, limits, sqliteFiles } from "./scenarios/storage.js";
import { rollingUpgrade } from "./scenarios/upgrades.js";
import { sqlite } from "./sqlite-site.js";

/** Scenarios that share a server, which `stop` ends. */
export interface Group {
  readonly name: string;
  readonly scenarios: readonly Scenario[];
  stop?(): Promise<void>;
}

const ON_EVERY_BACKEND = [kills, load, stall, flippedByte, manyWorkspaces, restoredBackup, rollingUpgrade];
const CUTS = [cutCommits, cutBatches(1), cutBatches(2), cutCalls];

/** All that this machine can run. */
export function plan(): Group[] {
  const servers = startable("postgres", "mysql", "mariadb").map(serverSite);
  const failovers = startable("postgres").length > 0 ? [failover, laggingFailover] : [];
  const clusters = [hasGalera() && galera, hasPgBouncer() && pgBouncer, ...failovers];
  const withObjects = (site: Site) =>
    ["sqlite", "postgres"].includes(site.name) && hasObjectStore() ? [objectsKilled(site)] : [];
  const onSqlite = [...ON_EVERY_BACKEND.map((each) => each(sqlite)), ...withObjects(sqlite), ...sqliteFiles(sqlite)];
  return [
    { name: "sqlite", scenarios: [...onSqlite, limits] },
    ...servers.map((site) => ({
      name: site.name,
      scenarios: [
        ...[...ON_EVERY_BACKEND, ...CUTS, restarts, silences].map((each) => each(site)),
        ...withObjects(site),
      ],
      stop: site.stop,
    })),
    { name: "clusters", scenarios: clusters.filter((each) => each !== false) },
  ];
}

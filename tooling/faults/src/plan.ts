import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hasGalera, hasPgBouncer, startable } from "@agentfs/test-servers";
import { type Scenario, type Site, serverSite } from "./scenario.js";
import { failover, galera, pgBouncer } from "./scenarios/clusters.js";
import { kills } from "./scenarios/kills.js";
import { load, manyWorkspaces } from "./scenarios/load.js";
import { cuts, restarts, silences, stall } from "./scenarios/outages.js";
import { flippedByte, limits, sqliteFiles } from "./scenarios/storage.js";

/** Scenarios that share a server, which `stop` ends. */
export interface Group {
  readonly name: string;
  readonly scenarios: readonly Scenario[];
  stop?(): Promise<void>;
}

const sqlite: Site = {
  name: "sqlite",
  async create() {
    const folder = await mkdtemp(join(tmpdir(), "agentfs-faults-"));
    return { url: join(folder, "agent.db"), drop: () => rm(folder, { recursive: true }) };
  },
};

const ON_EVERY_BACKEND = [kills, load, stall, flippedByte, manyWorkspaces];

/** All that this machine can run. */
export function plan(): Group[] {
  const servers = startable("postgres", "mysql", "mariadb").map(serverSite);
  const clusters = [hasGalera() && galera, hasPgBouncer() && pgBouncer, startable("postgres").length > 0 && failover];
  return [
    { name: "sqlite", scenarios: [...ON_EVERY_BACKEND.map((each) => each(sqlite)), ...sqliteFiles(sqlite), limits] },
    ...servers.map((site) => ({
      name: site.name,
      scenarios: [...ON_EVERY_BACKEND, cuts, restarts, silences].map((each) => each(site)),
      stop: site.stop,
    })),
    { name: "clusters", scenarios: clusters.filter((each) => each !== false) },
  ];
}

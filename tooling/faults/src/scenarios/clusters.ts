import { setTimeout as sleep } from "node:timers/promises";
import { defineConformance } from "@agentfs/conformance";
import {
  atPort,
  LoopbackProxy,
  runSql,
  Server,
  startGalera,
  startPgBouncer,
  startSynchronousPair,
  type TestDatabase,
} from "@agentfs/test-servers";
import { audit } from "../audit.js";
import { connect, OUTAGE_CODES } from "../connect.js";
import { progress, withCrew } from "../crew.js";
import { IMPATIENT, mixedCrew, type Scenario, type Settings } from "../scenario.js";
import { prepared } from "../verify.js";
import { runLoad } from "./load.js";
import { errors } from "./outages.js";

/** The whole suite, with a case's connections going to each of `ports` in turn. */
async function conform(create: () => Promise<TestDatabase>, ports: readonly number[], { quick }: Settings) {
  if (quick) return "conformance not run";
  const cases: { name: string; run: () => Promise<void> }[] = [];
  const endings: (() => Promise<void>)[] = [];
  let turn = 0;
  defineConformance({
    async open() {
      const { url, drop } = await everywhere(await create(), ports);
      return { connect: () => connect(atPort(url, ports[turn++ % ports.length] as number)), drop };
    },
    describe: (_, body) => body(),
    it: (name, run) => cases.push({ name, run }),
    after: (ending) => endings.push(ending),
  });
  const failures: Error[] = [];
  for (const { name, run } of cases) await run().catch((cause) => failures.push(new Error(name, { cause })));
  for (const ending of endings) await ending();
  if (failures.length > 0) throw new AggregateError(failures, `${failures.length} conformance cases failed`);
  return `${cases.length} conformance cases passed`;
}

/** A cluster's reads wait for what other nodes have committed, but its logins do not. */
async function everywhere(database: TestDatabase, ports: readonly number[]): Promise<TestDatabase> {
  for (const port of ports) {
    const reach = () => runSql(atPort(database.url, port), "select 1");
    for (let tries = 0; tries < 100 && !(await reach().catch(() => undefined)); tries++) await sleep(20);
  }
  return database;
}

export const galera: Scenario = {
  name: "Galera: writers on three nodes, and one node killed",
  async run(settings) {
    const nodes = (await startGalera(3)) as [Server, Server, Server];
    try {
      const ports = nodes.map(({ port }) => port);
      const suite = await conform(() => nodes[0].createDatabase(), ports, settings);
      const { url } = await everywhere(await nodes[0].createDatabase(), ports);
      const urls = ports.map((port) => atPort(url, port));
      const whole = await runLoad(urls, settings);

      // As a load balancer would, the proxy sends the third node's writers elsewhere once it is gone.
      const balancer = await LoopbackProxy.start(urls[2] as string);
      const place = await prepared(url, "killed");
      const routes = urls.with(2, balancer.url);
      const crew = mixedCrew(6, settings.seed, place).map((orders, i) => ({ ...orders, url: routes[i % 3] as string }));
      const attempts = await withCrew(crew, async (writers) => {
        await progress(writers, settings.quick ? 3 : 30);
        await nodes[2].kill();
        balancer.port = nodes[1].port;
        await progress(writers, settings.quick ? 3 : 30);
      }).finally(() => balancer.close());
      const survivors = await audit(urls.slice(0, 2), place.workspace, attempts, { ...settings, errors: OUTAGE_CODES });
      return `${suite}; load: ${whole}; node killed: ${survivors}`;
    } finally {
      await Promise.all(nodes.map((node) => node.stop()));
    }
  },
};

export const pgBouncer: Scenario = {
  name: "PgBouncer in transaction mode",
  async run(settings) {
    const server = await Server.start("postgres");
    try {
      const { port, stop } = await startPgBouncer(server);
      try {
        const suite = await conform(() => server.createDatabase(), [port], settings);
        return `${suite}; load: ${await runLoad([atPort((await server.createDatabase()).url, port)], settings)}`;
      } finally {
        await stop();
      }
    } finally {
      await server.stop();
    }
  },
};

export const failover: Scenario = {
  name: "PostgreSQL: failover to a synchronous standby",
  async run(settings) {
    const { primary, standby } = await startSynchronousPair();
    try {
      const { url } = await primary.createDatabase();
      // The proxy stands for the address that moves to the new primary.
      const address = await LoopbackProxy.start(url);
      const place = await prepared(address.url, "failover");
      const attempts = await withCrew(
        mixedCrew(8, settings.seed, { ...place, timeouts: IMPATIENT }),
        async (writers) => {
          await progress(writers, settings.quick ? 3 : 40);
          await primary.kill();
          await errors(writers);
          await runSql(standby.url, "select pg_promote()");
          address.port = standby.port;
          await progress(writers, settings.quick ? 3 : 40);
        },
      ).finally(() => address.close());
      const promoted = atPort(url, standby.port);
      const outcome = await audit([promoted], place.workspace, attempts, { ...settings, errors: OUTAGE_CODES });
      return `${outcome}; then ${await conform(() => standby.createDatabase(), [standby.port], settings)}`;
    } finally {
      await Promise.all([primary.stop(), standby.stop()]);
    }
  },
};

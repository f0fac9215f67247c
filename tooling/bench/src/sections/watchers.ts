import { setTimeout as sleep } from "node:timers/promises";
import { LoopbackProxy, Server, startable } from "@agentfs/test-servers";
import { BUILDS, type BuildName, load } from "../builds.js";
import { duration, median, summary, table, timed, verdict } from "../measure.js";

const WATCHERS = 200;
const IDLE_MS = 3000;
const NEWS = 41;

/** Each watches a workspace of its own, through one adapter. The news comes through another. */
async function measure(build: BuildName, url: string) {
  const { AgentFS, postgres } = await load(build);
  const proxy = await LoopbackProxy.start(url);
  const db = postgres(proxy.url);
  const handles = [];
  for (let i = 0; i < WATCHERS; i++) handles.push(await AgentFS.open({ db, workspace: `w${i}` }));
  await using writer = await AgentFS.open({ db: url, workspace: "w0" });
  const [watch, ...others] = handles.map(({ history }) => history.watch());
  const idle = others.map((each) => each.next());
  let next = watch?.next();
  await sleep(1000);
  proxy.trips = 0;
  const idleMs = await timed(() => sleep(IDLE_MS));
  const rate = (1000 * proxy.trips) / idleMs;
  const delays = [];
  for (let i = 0; i < NEWS; i++) {
    // The writes fall evenly between two polls.
    await sleep((i * 100) / NEWS);
    await writer.kv.set("news", i);
    delays.push(await timed(() => next));
    next = watch?.next();
  }
  await Promise.all([...handles.map((handle) => handle.close()), ...idle, next]);
  await db.close();
  proxy.close();
  return { rate, delays };
}

export async function watchers(): Promise<void> {
  if (startable("postgres").length === 0) return;
  const row = table(`${WATCHERS} idle watchers on PostgreSQL`, "Queries a second", "News after", "At worst", "Target");
  const server = await Server.start("postgres", { durable: true });
  try {
    const results = [];
    for (const build of BUILDS) results.push(await measure(build, (await server.createDatabase()).url));
    for (const [i, { rate, delays }] of results.entries()) {
      const isMet = rate <= 20 && median(delays) <= median(results[1]?.delays ?? []);
      const target = i === 0 ? verdict("20, with news no later", isMet) : "";
      row(BUILDS[i] as string, Math.round(rate), summary(delays), duration(Math.max(...delays)), target);
    }
  } finally {
    await server.stop();
  }
}

import assert from "node:assert/strict";
import { join } from "node:path";
import type { AgentFS } from "agentfs";
import { BUILDS, type Build, load } from "../builds.js";
import { interleave, median, summary, table, timed, times, verdict } from "../measure.js";
import { folder, realTree } from "../places.js";

const FILES = 7000;
const ROUNDS = 7;

/** Times the first command of a new toolkit, which stays open. Counting the files is not timed. */
async function firstCommand({ createToolkit }: Build, store: AgentFS) {
  const kit = await createToolkit({ filesystem: { type: "sandbox", executor: "bubblewrap", store } });
  const execute = (command: string) => kit.turn({ trust: "agent" }).call("execute", { command });
  const ms = await timed(async () => assert.ok(!(await execute("true")).isError));
  assert.match((await execute("find tree -type f | wc -l")).text, new RegExp(`\\b${FILES}\\b`));
  return { ms, [Symbol.asyncDispose]: () => kit.close() };
}

export async function copies(): Promise<void> {
  const { top } = realTree((count) => count === FILES);
  const row = table("First `execute` of a second toolkit, among 7,000 real files", ...BUILDS, "Gain", "Target");
  const sites = [];
  for (const name of BUILDS) {
    const build = await load(name);
    const afs = await build.AgentFS.open({ db: join(folder(), "agent.db") });
    await afs.importDirectory(top, "/tree");
    sites.push({ build, afs });
  }
  for (const isFork of [false, true]) {
    const samples = await interleave(
      ROUNDS,
      sites.map(({ build, afs }) => async (round) => {
        await using _first = await firstCommand(build, afs);
        await using fork = isFork ? await afs.fork(`fork${round}`) : undefined;
        await using second = await firstCommand(build, fork ?? afs);
        return second.ms;
      }),
    );
    const gain = median(samples[1] ?? []) / median(samples[0] ?? []);
    row(isFork ? "On a fork" : "On the same files", ...samples.map(summary), times(gain), verdict("5×", gain >= 5));
  }
  for (const { afs } of sites) await afs.close();
}

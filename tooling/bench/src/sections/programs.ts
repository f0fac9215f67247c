import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { AgentFS } from "agentfs";
import { createToolkit } from "agentfs/toolkit";
import { duration, interleave, median, summary, table, timed, verdict } from "../measure.js";
import { folder, ROOT } from "../places.js";
import { hostTree } from "./scale.js";

export async function programs(): Promise<void> {
  const db = join(folder(), "agent.db");
  await using afs = await AgentFS.open({ db });
  await afs.importDirectory(hostTree(10_000), "/");
  const row = table("Program", "Time", "Over its floor", "Target");

  await using kit = await createToolkit({ filesystem: { type: "sandbox", executor: "bubblewrap", store: afs } });
  const execute = () =>
    timed(async () => assert.ok(!(await kit.turn({ trust: "agent" }).call("execute", { command: "true" })).isError));
  row("First `execute` of `true`, among 10,000 files", duration(await execute()), "", "");
  const [later = []] = await interleave(7, [execute]);
  row("Second `execute`", duration(later[0] ?? 0), "", verdict("300 ms", (later[0] ?? 0) < 300));
  row("That and six more", summary(later), "", "");

  const cli = join(ROOT, "apps/cli/dist/main.js");
  const agent = folder();
  execFileSync(process.execPath, [cli, "init", agent], { stdio: "ignore" });
  const commands = {
    "`node -e 0`": ["-e", "0"],
    "`agentfs --help`": [cli, "--help"],
    "`agentfs ls`": [cli, "ls", "/", "--db", db],
    "`agentfs ls` with an agentfs.yaml": [cli, "ls", "/", "--config", join(agent, "agentfs.yaml")],
  };
  const samples = await interleave(
    15,
    Object.values(commands).map((args) => () => timed(() => execFileSync(process.execPath, args))),
  );
  for (const [i, name] of Object.keys(commands).entries()) {
    const over = median(samples[i] ?? []) - median(samples[0] ?? []);
    row(name, summary(samples[i] ?? []), ...(i === 0 ? ["", ""] : [duration(over), verdict("150 ms", over <= 150)]));
  }
}

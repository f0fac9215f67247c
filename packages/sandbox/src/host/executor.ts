import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentFSError } from "@agentfs/db";
import { connectStreams, kill, pipesFor, statusOf } from "../child.js";
import { RUN_COMMAND } from "../command.js";
import type { Executor, Job } from "../executor.js";
import { familyOf } from "./family.js";

const BASH = "/bin/bash";
/** How long processes have between SIGTERM and SIGKILL. */
const GRACE_MS = 500;

/** Runs commands in a host folder, as this process's user. Nothing is isolated, and no policy applies. */
export function host(): Executor {
  return {
    name: "host",
    async prepare() {
      if (!existsSync(BASH)) throw new AgentFSError("ENOTSUP", `commands on the host need ${BASH}`);
      return (
        "Commands run with bash on the host itself, not isolated, and cannot be undone. " +
        "The working directory holds your files: use relative paths, as / is the host's own."
      );
    },
    start: () => ({ run: (job) => job.timed(() => run(job)), close: async () => {} }),
  };
}

async function run(job: Job): Promise<number> {
  if (job.directory === undefined) throw new AgentFSError("EINVAL", "commands on the host need one host folder");
  // The command has taken the database's key out of its environment, but a program of the user's may not have.
  const env = { ...process.env, AGENTFS_KEY: undefined, ...job.env };
  const pipes = pipesFor(job);
  const child = spawn(BASH, ["--norc", "-c", pipes.script, "bash", BASH, "--norc", "-c", RUN_COMMAND, "bash"], {
    cwd: job.directory,
    env,
    stdio: [pipes.stdin, "pipe", "pipe", "ignore", "ignore", "pipe"],
    detached: true,
  });
  connectStreams(child, job);
  const { pid } = child;
  const exited = statusOf(child, "exit");
  if (pid === undefined) return exited;
  const closed = statusOf(child, "close");
  const briefly = () => Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
  const abandon = () => kill(-pid, "SIGKILL");
  process.once("exit", abandon);

  await Promise.race([exited, new Promise((resolve) => job.signal.addEventListener("abort", resolve, { once: true }))]);
  const family = await familyOf(pid);
  for (const each of [-pid, ...family]) kill(each, "SIGTERM");
  await briefly();
  for (const each of [-pid, ...family, ...(await familyOf(pid))]) kill(each, "SIGKILL");
  await briefly();
  process.off("exit", abandon);
  // A daemon that got away may still hold the other ends.
  for (const stream of child.stdio) stream?.destroy();
  return exited;
}

import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AgentFS } from "@agentfs/core";
import { sqlite } from "@agentfs/db-sqlite";
import { onTestFinished } from "vitest";
import { bubblewrap, createSandbox, e2b, justBash } from "../dist/index.js";
import { fakeClient } from "./fake-e2b.js";

export const isolated = {
  bubblewrap: () => bubblewrap(),
  "just-bash": () => justBash(),
  e2b: () => e2b({ apiKey: "test", client: fakeClient() }),
};

export function folder() {
  const path = mkdtempSync(join(tmpdir(), "agentfs-test-"));
  chmodSync(path, 0o755);
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

export async function openStore(files = {}, options = {}) {
  const db = options.db ?? sqlite(":memory:");
  const afs = await AgentFS.open({ ...options, db });
  onTestFinished(() => afs.close().then(() => db.close()));
  for (const [path, data] of Object.entries(files)) await afs.fs.writeFile(path, data);
  return afs;
}

/** `run` gives the output as text, in `out` and `err`. */
export async function openSandbox(options) {
  const sandbox = await createSandbox(options);
  onTestFinished(() => sandbox.close());
  const run = async (command, how?) => {
    const result = await sandbox.run(command, how);
    return { ...result, out: result.stdout.toString(), err: result.stderr.toString() };
  };
  return { sandbox, run };
}

/** Every path with its text, `dir` or `-> target`. */
export async function treeOf({ fs }) {
  const tree = {};
  for await (const { path, type } of fs.walk("/")) {
    if (type === "file") tree[path] = await fs.readFile(path, "utf8");
    else tree[path] = type === "directory" ? "dir" : `-> ${await fs.readlink(path)}`;
  }
  return tree;
}

/** The executor, with `work` done after each command has ended and before its changes are saved. */
export function meanwhile(executor, work) {
  const start = () => {
    const runner = executor.start();
    const run = (job) => runner.run({ ...job, save: (...args) => work().then(() => job.save(...args)) });
    return { run, close: () => runner.close() };
  };
  return { ...executor, start };
}

/** A busy machine can use up a short timeout before the command has begun. Then it runs again, with a longer one. */
export async function timedOut(run, command, hasBegun) {
  for (let timeoutMs = 1000; ; timeoutMs *= 2) {
    const result = await run(command, { timeoutMs });
    if (hasBegun(result) || timeoutMs > 30_000) return result;
  }
}

/** A `sleep` that no other test runs, and a way to see whether it does. */
export function sleeper() {
  const command = `sleep 600.${Math.floor(Math.random() * 1e9)}`;
  const isRunning = () => execFileSync("ps", ["-eo", "args"], { encoding: "utf8" }).split("\n").includes(command);
  return { command, isRunning };
}

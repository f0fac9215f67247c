import { fork } from "node:child_process";
import { once } from "node:events";
import { backends } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { describe, expect, it, onTestFinished } from "vitest";
import { openOn } from "./fixtures.js";

const CLEAN = { ok: true, problems: [] };

function start(...args) {
  const child = fork(new URL("./worker.js", import.meta.url), args, { execArgv: [] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exit = once(child, "exit").then(([code]) => code);
  return { child, exit, ready: Promise.race([once(child, "message"), exit]) };
}

/** Lets the processes go at one moment, and gives their exit codes. */
async function race(workers) {
  await Promise.all(workers.map(({ ready }) => ready));
  for (const { child } of workers) child.send("go");
  return Promise.all(workers.map(({ exit }) => exit));
}

for (const backend of backends.filter(({ shared }) => shared)) {
  describe(backend.name, () => {
    it("8 processes open one empty database at once, write to one folder and take turns at a lock", async () => {
      const { url, drop } = await backend.create();
      onTestFinished(drop);
      expect(await race([..."01234567"].map((name) => start(url, "create", name)))).toEqual(Array(8).fill(0));
      const afs = await AgentFS.open({ db: url });
      onTestFinished(() => afs.close());
      expect(await afs.fs.readdir("/d")).toHaveLength(400);
      expect(await afs.workspaces.list()).toHaveLength(1);
      expect([await afs.kv.get("count"), await afs.check()]).toEqual([8, CLEAN]);
    });

    it("of two processes whose moves would make a cycle, one succeeds", async () => {
      const { afs, url } = await openOn(backend);
      await Promise.all([afs.fs.mkdir("/p/q"), afs.fs.mkdir("/r/s")]);
      const codes = await race([start(url, "move", "/p", "/r/s/p"), start(url, "move", "/r", "/p/q/r")]);
      expect(codes.toSorted()).toEqual([0, 2]);
      expect(await afs.fs.exists(codes[0] === 0 ? "/r/s/p/q" : "/p/q/r/s")).toBe(true);
      expect(await afs.check()).toEqual(CLEAN);
    });

    it("a killed process leaves whole transactions, and its lease runs out", async () => {
      const { afs, url } = await openOn(backend);
      const { child, ready, exit } = start(url, "writeForever");
      await ready;
      child.kill("SIGKILL");
      await exit;
      expect(await afs.withLock("job", ({ token }) => token)).toBe(2);
      const { size } = await afs.fs.stat("/log");
      expect(size).toBeGreaterThanOrEqual(5);
      expect([await afs.kv.get("size"), await afs.check()]).toEqual([size, CLEAN]);
    });
  });
}

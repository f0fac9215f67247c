import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { AgentFS } from "agentfs";
import { expect, it, onTestFinished } from "vitest";
import { contents, databases, shell } from "./helpers.js";

const WRITER = fileURLToPath(new URL("turso-writer.js", import.meta.url));

it.for(databases)(
  "moves a file of Turso's AgentFS to $name, log included, and leaves it untouched",
  async (backend) => {
    const { json, fails, cwd, db } = await shell(backend);
    const folder = join(cwd, "old");
    mkdirSync(folder);
    expect(spawnSync(process.execPath, [WRITER, join(folder, "a.db")]).stderr.toString()).toBe("");
    const before = contents(folder);
    expect([before["a.db"].includes("written"), before["a.db-wal"].includes("written")]).toEqual([false, true]);

    const args = ["transfer", db, "--db", "old/a.db"];
    expect(await json(args)).toMatchObject({
      keys: 1,
      calls: 3,
      skipped: [{ reason: expect.stringContaining("255") }],
    });
    expect(await fails(args)).toContain("--as");
    expect(JSON.stringify(contents(folder)) === JSON.stringify(before)).toBe(true);

    const afs = await AgentFS.open({ db, create: false });
    onTestFinished(() => afs.close());
    const { fs, kv, tools } = afs;
    expect((await fs.readdir("/")).map(({ name }) => name)).toEqual([
      "bare",
      "blob",
      "docs",
      "empty",
      "link",
      "sparse",
    ]);
    expect([await fs.readlink("/link"), await fs.readFile("/link", "utf8")]).toEqual(["docs/é.md", "hello\n"]);
    expect((await fs.readFile("/blob")).equals(Buffer.alloc(1_300_000, "0123456789\xff", "latin1"))).toBe(true);
    expect(await fs.readFile("/sparse", "utf8")).toBe("start".padEnd(10_000, "\0"));
    expect(await kv.get("last")).toEqual({ written: [1, null] });
    const calls = await tools.recent();
    expect(calls).toMatchObject([
      { name: "think", status: "pending" },
      { name: "fetch", status: "error", error: "refused" },
      { name: "search", params: { q: "a" }, result: { hits: 1 }, startedAt: 1_700_000_000_000, durationMs: 2000 },
    ]);
    expect(calls[0].startedAt % 1000).toBe(0);
    expect((await afs.check()).ok).toBe(true);
  },
);

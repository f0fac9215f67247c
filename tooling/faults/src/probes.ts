// Checks that need a process of their own: on a tiny or read-only disk, or under a memory cap.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { peakMemoryMb } from "@agentfs/test-servers/peak-memory";
import { AgentFS } from "agentfs";
import { noise } from "./operations.js";

const MIB = 1 << 20;

async function drain(items: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of items);
}

const PROBES: Record<string, (folder: string) => Promise<string>> = {
  async full(folder) {
    const ballast = join(folder, "ballast");
    writeFileSync(ballast, Buffer.alloc(12 * MIB));
    await using afs = await AgentFS.open({ db: join(folder, "agent.db") });
    await afs.fs.writeFile("/f", "before");
    await assert.rejects(afs.fs.writeFile("/f", noise("too much", 6 * MIB)), { code: "ENOSPC" });
    let fitted = 0;
    await assert.rejects(
      async () => {
        for (; ; fitted++) await afs.fs.appendFile("/log", noise(`${fitted}`, 100_000));
      },
      { code: "ENOSPC" },
    );
    assert.equal(await afs.fs.readFile("/f", "utf8"), "before");
    rmSync(ballast);
    await afs.fs.appendFile("/log", "more");
    assert.equal((await afs.fs.stat("/log")).size, fitted * 100_000 + 4);
    assert.ok((await afs.check()).ok);
    return "ENOSPC, and the same handle writes again once there is room";
  },

  async readOnly(folder) {
    await using afs = await AgentFS.open({ db: join(folder, "agent.db") });
    assert.equal(await afs.fs.readFile("/f", "utf8"), "kept");
    await assert.rejects(afs.fs.writeFile("/f", "changed"), { code: "EROFS" });
    return "reads work, and a write gives EROFS";
  },

  async limits() {
    await using afs = await AgentFS.open({ db: ":memory:" });
    const { fs, kv } = afs;
    await fs.writeFile(`/${"a".repeat(255)}`, `${"a".repeat(100_000)}\n`);
    await fs.write("/sparse", "x", { offset: 2 ** 31 });
    for (let i = 0; i <= 40; i++) await fs.symlink(i === 0 ? "/sparse" : `/link${i - 1}`, `/link${i}`);
    const nested = (depth: number): unknown => (depth === 0 ? 0 : [nested(depth - 1)]);
    const doubling = (depth: number, inner: unknown = 0): unknown =>
      depth === 0 ? inner : doubling(depth - 1, [inner, inner]);
    const search = (pattern: string) => drain(fs.grep(pattern, { regex: true, path: `/${"a".repeat(255)}` }));
    const inputs: [code: string | undefined, () => Promise<unknown>][] = [
      ["ENAMETOOLONG", () => fs.writeFile(`/${"a".repeat(256)}`, "")],
      ["ENAMETOOLONG", () => fs.mkdir(`${"/a".repeat(2048)}a`)],
      ["ELOOP", () => fs.stat("/link40")],
      ["ENAMETOOLONG", () => afs.history.snapshot("s".repeat(256))],
      ["ENAMETOOLONG", () => afs.fork("w".repeat(256))],
      ["ENAMETOOLONG", () => afs.tools.start("t".repeat(256))],
      ["EFBIG", () => fs.write("/sparse", "x", { offset: 2 ** 40 })],
      ["EFBIG", () => fs.truncate("/sparse", 2 ** 40 + 1)],
      ["EFBIG", () => fs.readFile("/sparse")],
      ["ENAMETOOLONG", () => kv.set("k".repeat(1025), 0)],
      ["E2BIG", () => kv.set("k", Buffer.alloc(4 * MIB + 1))],
      ["E2BIG", () => kv.set("k", nested(257))],
      ["E2BIG", () => kv.set("k", doubling(60))],
      [undefined, () => afs.tools.start("tool", "x".repeat(2 * MIB + 1))],
      [undefined, () => drain(fs.glob(`${"*a".repeat(100)}b`))],
      [undefined, () => drain(fs.glob("{a,b}".repeat(100)))],
      [undefined, () => drain(fs.glob(`${"**/".repeat(200)}b`))],
      [undefined, () => search("(a+)+b")],
      [undefined, () => search("^(a|aa)*$b")],
      ["E2BIG", () => search("((a{1000}){1000}){1000}")],
      ["E2BIG", () => search("a{999}".repeat(682))],
      ["E2BIG", () => search(`(${"a".repeat(4000)}){999}`)],
      ["E2BIG", () => search("\\pL{999}".repeat(512))],
      ["E2BIG", () => search(`(?i)[${"\\pL".repeat(1360)}]`)],
      ["E2BIG", () => search(`(?i)[${"B-\u{1e942}".repeat(1000)}]`)],
    ];
    const head = await afs.history.head();
    let slowest = 0;
    for (const [code, input] of inputs) {
      const started = performance.now();
      await (code ? assert.rejects(input, { code }, `${input}`) : input());
      slowest = Math.max(slowest, performance.now() - started);
    }
    assert.equal(await afs.history.head(), head);
    return JSON.stringify({ inputs: inputs.length, slowestMs: Math.round(slowest), peakMb: peakMemoryMb() });
  },
};

const [name = "", folder = ""] = process.argv.slice(2);
console.log(await PROBES[name]?.(folder));

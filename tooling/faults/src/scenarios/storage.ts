import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { installed, runSql } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { type Scenario, type Site, withDatabase } from "../scenario.js";

const PROBES = fileURLToPath(new URL("../probes.js", import.meta.url));

const HANG_MS = 200_000;
const LIMIT_BOUNDS = { slowestMs: 5000, peakMb: 150 };

async function run(program: string, args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { timeout: HANG_MS, killSignal: "SIGKILL" })).stdout.trim();
}

/** Bubblewrap gives the probe a mount of its own, and takes away root's power to write what is read-only. */
function confined(mounts: string[], probe: string, folder: string): Promise<string> {
  return run("bwrap", [
    "--dev-bind",
    "/",
    "/",
    "--cap-drop",
    "ALL",
    ...mounts,
    process.execPath,
    PROBES,
    probe,
    folder,
  ]);
}

export function sqliteFiles(site: Site): Scenario[] {
  const scenario = (name: string, work: (path: string) => Promise<string>) => ({
    name: `sqlite: ${name}`,
    run: () => withDatabase(site, work),
  });
  const stranger = scenario("a file that is no database", async (path) => {
    const text = "These are notes, and no database.\n".repeat(200);
    writeFileSync(path, text);
    await assert.rejects(AgentFS.open({ db: path }), { code: "EFORMAT" });
    assert.equal(readFileSync(path, "utf8"), text);
    return "EFORMAT, and the file is untouched";
  });
  if (!installed(!spawnSync("bwrap", ["--version"]).error, "bubblewrap", "bubblewrap")) return [stranger];
  return [
    stranger,
    scenario("a full disk", (path) =>
      confined(["--size", `${16 << 20}`, "--tmpfs", dirname(path)], "full", dirname(path)),
    ),
    scenario("a read-only file", async (path) => {
      const afs = await AgentFS.open({ db: path });
      await afs.fs.writeFile("/f", "kept").finally(() => afs.close());
      chmodSync(path, 0o444);
      return confined([], "readOnly", dirname(path));
    }),
  ];
}

export function flippedByte(site: Site): Scenario {
  return {
    name: `${site.name}: a flipped byte`,
    run: () =>
      withDatabase(site, async (url) => {
        const writer = await AgentFS.open({ db: url });
        await writer.fs.writeFile("/other", "fine");
        await writer.fs.writeFile("/f", "pay 1000");
        await writer.kv.set("k", "pay 1000");
        await writer.close();
        if (site.name === "sqlite") {
          writeFileSync(url, readFileSync(url, "latin1").replaceAll("pay 1000", "pay 9000"), "latin1");
        } else {
          await runSql(url, "update fs_data set data = 'pay 9000' where size = 8");
          await runSql(url, `update kv_store set ${site.name === "postgres" ? '"json"' : "`json`"} = '"pay 9000"'`);
        }
        await using afs = await AgentFS.open({ db: url });
        await assert.rejects(afs.fs.readFile("/f"), { code: "EIO", path: "/f" });
        await assert.rejects(afs.kv.get("k"), { code: "EIO", key: "k" });
        assert.equal(await afs.fs.readFile("/other", "utf8"), "fine");
        const { problems } = await afs.check();
        assert.deepEqual(
          problems.map(({ kind, path }) => path ?? kind),
          ["/f", "key"],
        );
        return "EIO for the file and the key, and check() names both";
      }),
  };
}

export const limits: Scenario = {
  name: "input past each limit, and hostile patterns, in a 64 MB heap",
  async run({ timed }) {
    const printed = await run(process.execPath, ["--max-old-space-size=64", PROBES, "limits"]);
    const { inputs, slowestMs, peakMb } = JSON.parse(printed);
    const summary = `${inputs} inputs, slowest ${slowestMs} ms, peak ${peakMb} MB resident`;
    if (timed) {
      assert.ok(slowestMs <= LIMIT_BOUNDS.slowestMs, `too slow: ${summary}`);
      assert.ok(peakMb <= LIMIT_BOUNDS.peakMb, `too much memory: ${summary}`);
    }
    return summary;
  },
};

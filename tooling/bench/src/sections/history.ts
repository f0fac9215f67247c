import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { AgentFS } from "agentfs";
import { each, interleave, median, summary, table, timed, times, verdict } from "../measure.js";
import { folder } from "../places.js";
import { hostTree, inBulk } from "./scale.js";

const FILE = "/d0/d0/f0";

async function workspaceOf(files: number): Promise<AgentFS> {
  const afs = await AgentFS.open({ db: join(folder(), "agent.db") });
  await afs.importDirectory(hostTree(files), "/");
  return afs;
}

/** Changes ten files in one call. */
async function change(afs: AgentFS, round: number): Promise<{ id: string; before: number }> {
  const before = await afs.history.head();
  const work = async ({ id }: { id: string }) => {
    for (let i = 1; i <= 10; i++) await afs.fs.appendFile(`/d0/d0/f${i}`, `${round}\n`);
    return { id, before };
  };
  return afs.track("change", {}, work, { atomic: true });
}

const tenFiles = (work: () => Promise<{ files: unknown[] }>) =>
  timed(async () => assert.equal((await work()).files.length, 10));

const OPERATIONS: Record<string, (afs: AgentFS, round: number) => Promise<number>> = {
  Snapshot: (afs, round) => timed(() => afs.history.snapshot(`s${round}`)),
  Fork: (afs, round) => timed(async () => (await afs.fork(`f${round}`)).close()),
  "Diff of 10 files": (afs, round) => change(afs, round).then(({ before }) => tenFiles(() => afs.history.diff(before))),
  "Undo of 10 files": (afs, round) => change(afs, round).then(({ id }) => tenFiles(() => afs.history.undo(id))),
  "Restore of 10 files": (afs, round) =>
    change(afs, round).then(({ before }) => tenFiles(() => afs.history.restore(before))),
  async "Merge of 10 files"(afs, round) {
    await using fork = await afs.fork(`m${round}`);
    await change(fork, round);
    return await tenFiles(() => afs.merge(fork.workspace));
  },
};

const reading = (afs: AgentFS) => () => each(2000, async () => assert.equal((await afs.fs.readFile(FILE)).length, 100));

export async function history(): Promise<void> {
  await using small = await workspaceOf(100);
  await using large = await workspaceOf(100_000);
  const row = table("SQLite", "Small", "Large", "Ratio");
  const compare = async (name: string, contenders: Parameters<typeof interleave>[1], target?: number) => {
    const [a = [], b = []] = await interleave(15, contenders);
    const ratio = median(b) / median(a);
    row(
      name,
      summary(a),
      summary(b),
      target ? `${times(ratio)}; ${verdict(`target ${target}×`, ratio <= target)}` : times(ratio),
    );
  };
  for (const [name, run] of Object.entries(OPERATIONS)) {
    await compare(
      `${name}, among 100 and 100,000 files`,
      [small, large].map((afs) => (round) => run(afs, round)),
    );
  }

  const aged = async (revisions: number) => {
    const afs = await workspaceOf(100);
    await inBulk(revisions, () => afs.fs.writeFile(FILE, "x".repeat(100)));
    return afs;
  };
  await using young = await aged(10);
  await using old = await aged(100_000);
  await compare("Read, after 10 and 100,000 revisions of the file", [young, old].map(reading));

  const line = [small];
  while (line.length <= 20) {
    const parent = line.at(-1) as AgentFS;
    line.push(await parent.fork(`depth${line.length}`));
    await Promise.all(line.slice(-2).map(({ kv }) => kv.increment("writes")));
  }
  await compare("Warm read, in the parent and 20 forks deep", [small, line.at(-1) as AgentFS].map(reading), 3);
  for (const fork of line.slice(1)) await fork.close();

  const db = join(folder(), "agent.db");
  const afs = await AgentFS.open({ db });
  await inBulk(10_000, (i) => afs.fs.appendFile("/logs/agent.log", `${i}\n`.padStart(100)));
  await afs.close();
  const megabytes = statSync(db).size / 1e6;
  console.log(
    `\n10,000 appends of 100 bytes take ${megabytes.toFixed(1)} MB (${verdict("target 10 MB", megabytes < 10)}).`,
  );
}

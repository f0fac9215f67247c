import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CONTENDERS, type Contender } from "../contenders.js";
import { each, interleave, median, summary, table, timed, times, verdict } from "../measure.js";
import { realTree } from "../places.js";

const ROUNDS = 7;
const FILES = 200;
const small = [randomBytes(2048), randomBytes(2048)] as const;
const large = randomBytes(32 << 20);

/** Four levels deep, 40 to a folder. */
const folderOf = (round: number, i: number) => `/project/round${round}/dir${i % 5}`;
const pathOf = (round: number, i: number) => `${folderOf(round, i)}/file${i % FILES}.txt`;
const keyOf = (round: number, i: number) => `key${round}-${i % FILES}`;

type Operation = [
  name: string,
  target: number,
  run: (contender: Contender, round: number) => Promise<number>,
  rounds?: number,
];

const OPERATIONS: Operation[] = [
  ["Create 2 KiB", 3, (c, round) => each(FILES, (i) => c.write(pathOf(round, i), small[0]))],
  ["Overwrite 2 KiB", 3, (c, round) => each(FILES, (i) => c.write(pathOf(round, i), small[1]))],
  ["Read 2 KiB", 15, (c, round) => each(2000, async (i) => assert.ok(small[1].equals(await c.read(pathOf(round, i)))))],
  ["stat", 6, (c, round) => each(2000, async (i) => assert.equal((await c.stat(pathOf(round, i))).size, 2048))],
  [
    "List 40 entries",
    8,
    (c, round) => each(500, async (i) => assert.equal((await c.list(folderOf(round, i))).length, 40)),
  ],
  ["kv set", 0.9, (c, round) => each(FILES, (i) => c.set(keyOf(round, i), { step: i, state: "working" }))],
  [
    "kv get",
    2,
    (c, round) =>
      each(4000, async (i) => assert.equal(((await c.get(keyOf(round, i))) as { step: number }).step, i % FILES)),
  ],
  ["Write 32 MiB", 15, (c, round) => timed(() => c.write(`/project/large/files/${round}`, large)), 3],
  [
    "Read 32 MiB",
    15,
    (c, round) => timed(async () => assert.ok(large.equals(await c.read(`/project/large/files/${round}`)))),
    3,
  ],
];

function comparison() {
  const row = table("SQLite file", ...Object.keys(CONTENDERS), "Against the peer", "Target");
  return (name: string, samples: number[][], ratio: number, target: number) => {
    const cells = Object.keys(CONTENDERS).map((_, i) => (samples[i] ? summary(samples[i]) : ""));
    row(name, ...cells, times(ratio), verdict(`${target}×`, ratio >= target));
  };
}

const lead = ([ours = [], theirs = []]: number[][]) => median(theirs) / median(ours);

export async function peer(): Promise<void> {
  const report = comparison();
  const contenders = await Promise.all(Object.values(CONTENDERS).map((open) => open()));
  let product = 1;
  for (const [name, target, run, rounds = ROUNDS] of OPERATIONS) {
    const samples = await interleave(
      rounds,
      contenders.map((contender) => (round) => run(contender, round)),
    );
    product *= lead(samples);
    report(name, samples, lead(samples), target);
  }
  report("Geometric mean of those nine", [], product ** (1 / OPERATIONS.length), 7);
  for (const contender of contenders) await contender.close();
}

export async function importTree(): Promise<void> {
  const { top, files, bytes } = realTree((count) => count === 5000);
  const run = (open: () => Promise<Contender>) => async () => {
    const contender = await open();
    const ms = await timed(async () => {
      if (contender.importTree) return contender.importTree(top, "/tree");
      for (const path of files) await contender.write(`/tree/${path}`, await readFile(join(top, path)));
    });
    for (const path of files.filter((_, i) => i % 10 === 0)) {
      assert.ok((await readFile(join(top, path))).equals(await contender.read(`/tree/${path}`)));
    }
    await contender.close();
    return ms;
  };
  const samples = await interleave(3, Object.values(CONTENDERS).map(run));
  comparison()(`Import 5,000 real files, ${Math.round(bytes / 1e6)} MB`, samples, lead(samples), 25);
}

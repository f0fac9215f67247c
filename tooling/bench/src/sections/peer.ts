import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CONTENDERS, type Contender } from "../contenders.js";
import { each, interleave, median, summary, table, timed, times, verdict } from "../measure.js";
import { folder, realTree } from "../places.js";

const ROUNDS = 15;
const FILES = 200;
const FOLDERS = 5;
const small = [randomBytes(2048), randomBytes(2048)] as const;
const large = randomBytes(32 << 20);

/** Four levels deep, 40 to a folder. */
const folderOf = (round: number, i: number) => `/project/round${round}/dir${i % FOLDERS}`;
const pathOf = (round: number, i: number) => `${folderOf(round, i)}/file${i % FILES}.txt`;
const keyOf = (round: number, i: number) => `key${round}-${i % FILES}`;

type Run = (contender: Contender, round: number) => Promise<number>;

const read =
  (count: number): Run =>
  (c, round) =>
    each(count, async (i) => assert.ok(small[1].equals(await c.read(pathOf(round, i)))));

const stat =
  (count: number): Run =>
  (c, round) =>
    each(count, async (i) => assert.equal((await c.stat(pathOf(round, i))).size, 2048));

const list =
  (count: number): Run =>
  (c, round) =>
    each(count, async (i) =>
      assert.equal(
        (await c.list(folderOf(round, i))).reduce((sum, { size }) => sum + size, 0),
        40 * 2048,
      ),
    );

const get =
  (count: number): Run =>
  (c, round) =>
    each(count, async (i) => assert.equal(((await c.get(keyOf(round, i))) as { step: number }).step, i % FILES));

const readLarge: Run = async (c, round) => {
  let bytes: Buffer | undefined;
  const ms = await timed(async () => {
    bytes = await c.read(`/project/large/files/${round}`);
  });
  assert.ok(bytes?.equals(large));
  return ms;
};

const OPERATIONS: [name: string, target: number, run: Run, rounds?: number][] = [
  ["Create 2 KiB", 3, (c, round) => each(FILES, (i) => c.write(pathOf(round, i), small[0]))],
  ["Overwrite 2 KiB", 3, (c, round) => each(FILES, (i) => c.write(pathOf(round, i), small[1]))],
  ["Read 2 KiB", 15, read(10 * FILES)],
  ["stat", 6, stat(10 * FILES)],
  ["List 40 entries", 8, list(100 * FOLDERS)],
  ["kv set", 0.9, (c, round) => each(FILES, (i) => c.set(keyOf(round, i), { step: i, state: "working" }))],
  ["kv get", 2, get(20 * FILES)],
  ["Write 32 MiB", 15, (c, round) => timed(() => c.write(`/project/large/files/${round}`, large)), 5],
  ["Read 32 MiB", 15, readLarge, 5],
];

/** Each file, folder or key is read once, by a handle that has never seen it. */
const FIRST_READS = {
  "First read of 2 KiB": read(FILES),
  "First stat": stat(FILES),
  "First list of 40 entries": list(FOLDERS),
  "First kv get": get(FILES),
};

function comparison() {
  const row = table("SQLite file", ...Object.keys(CONTENDERS), "Against the peer", "Target");
  return (name: string, samples: number[][], ratio: number, target?: number) => {
    const cells = Object.keys(CONTENDERS).map((_, i) => (samples[i] ? summary(samples[i]) : ""));
    row(name, ...cells, times(ratio), target ? verdict(`${target}×`, ratio >= target) : "");
  };
}

const lead = ([ours = [], theirs = []]: number[][]) => median(theirs) / median(ours);

export async function peer(): Promise<void> {
  const report = comparison();
  const places = Object.values(CONTENDERS).map((open) => ({ open, top: folder() }));
  const openAll = () => Promise.all(places.map(({ open, top }) => open(top)));
  let contenders = await openAll();
  const closeAll = () => Promise.all(contenders.map((contender) => contender.close()));
  const measure = async (name: string, run: Run, target?: number, rounds = ROUNDS) => {
    const samples = await interleave(
      rounds,
      contenders.map((contender) => (round) => run(contender, round)),
    );
    report(name, samples, lead(samples), target);
    return lead(samples);
  };

  let product = 1;
  for (const [name, target, run, rounds] of OPERATIONS) product *= await measure(name, run, target, rounds);
  report("Geometric mean of those nine", [], product ** (1 / OPERATIONS.length), 7);
  for (const [name, run] of Object.entries(FIRST_READS)) {
    await closeAll();
    contenders = await openAll();
    await measure(name, run);
  }
  await closeAll();
}

export async function importTree(): Promise<void> {
  const { top, files, bytes } = realTree((count) => count === 5000);
  const run = (open: (top: string) => Promise<Contender>) => async () => {
    const contender = await open(folder());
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

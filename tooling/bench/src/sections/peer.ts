import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CONTENDERS, type Contender } from "../contenders.js";
import { each, interleave, median, summary, table, timed, times, verdict } from "../measure.js";
import { folder, realTree } from "../places.js";
import { text } from "../text.js";

const ROUNDS = 15;
const FILES = 200;
const FOLDERS = 5;
const LARGE_ROUNDS = 5;

/** Four levels deep, 40 to a folder. */
const folderOf = (round: number, i: number) => `/project/round${round}/dir${i % FOLDERS}`;
const pathOf = (round: number, i: number) => `${folderOf(round, i)}/file${i % FILES}.txt`;
const keyOf = (round: number, i: number) => `key${round}-${i % FILES}`;

/** No two files have the same bytes, which would be stored only once. */
const dataOf = (round: number, i: number, edition: number) => text(2 * (round * FILES + (i % FILES)) + edition);
const large: Buffer[] = [];

type Run = (contender: Contender, round: number) => Promise<number>;

const filesOf = (round: number, edition: number) => Array.from({ length: FILES }, (_, i) => dataOf(round, i, edition));

const write =
  (edition: number): Run =>
  (c, round) => {
    const files = filesOf(round, edition);
    return each(FILES, (i) => c.write(pathOf(round, i), files[i] as Buffer));
  };

const read =
  (count: number): Run =>
  (c, round) => {
    const files = filesOf(round, 1);
    return each(count, async (i) => assert.ok(files[i % FILES]?.equals(await c.read(pathOf(round, i)))));
  };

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

const writeLarge: Run = (c, round) => {
  large[round] ??= randomBytes(32 << 20);
  return timed(() => c.write(`/project/large/files/${round}`, large[round] as Buffer));
};

const readLarge: Run = async (c, round) => {
  let bytes: Buffer | undefined;
  const ms = await timed(async () => {
    bytes = await c.read(`/project/large/files/${round}`);
  });
  assert.ok(bytes?.equals(large[round] as Buffer));
  return ms;
};

const OPERATIONS: [name: string, run: Run, rounds?: number][] = [
  ["Create 2 KiB", write(0)],
  ["Overwrite 2 KiB", write(1)],
  ["Read 2 KiB", read(10 * FILES)],
  ["stat", stat(10 * FILES)],
  ["List 40 entries", list(100 * FOLDERS)],
  ["kv set", (c, round) => each(FILES, (i) => c.set(keyOf(round, i), { step: i, state: "working" }))],
  ["kv get", get(20 * FILES)],
  ["Write 32 MiB", writeLarge, LARGE_ROUNDS],
  ["Read 32 MiB", readLarge, LARGE_ROUNDS],
];

/** Each file, folder or key is read once, by a handle that has never seen it. */
const FIRST_READS = {
  "First read of 2 KiB": read(FILES),
  "First stat": stat(FILES),
  "First list of 40 entries": list(FOLDERS),
  "First kv get": get(FILES),
};

function comparison(names = Object.keys(CONTENDERS)) {
  const row = table("SQLite file", ...names, "Against the peer", "Target");
  return (name: string, samples: number[][], ratio: number, target?: number) => {
    const cells = names.map((_, i) => (samples[i] ? summary(samples[i]) : ""));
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
  for (const [name, run, rounds] of OPERATIONS) product *= await measure(name, run, 1, rounds);
  large.length = 0;
  report("Geometric mean of those nine", [], product ** (1 / OPERATIONS.length), 7);
  for (const [name, run] of Object.entries(FIRST_READS)) {
    await closeAll();
    contenders = await openAll();
    await measure(name, run);
  }
  await closeAll();
}

export async function recordedCalls(): Promise<void> {
  const names = ["agentfs", "agentfs-sdk", "last release"] as const;
  const report = comparison([...names]);
  const contenders = await Promise.all(names.map((name) => CONTENDERS[name](folder())));
  const recorded = ({ record, ...c }: Contender): Contender => {
    assert.ok(record);
    return {
      ...c,
      write: (path, data) =>
        record("write", { path }, async () => {
          await c.write(path, data);
          return { bytes: data.length };
        }),
      async read(path) {
        let data = Buffer.alloc(0) as Buffer;
        await record("read", { path }, async () => {
          data = await c.read(path);
          return { bytes: data.length };
        });
        return data;
      },
    };
  };
  for (const [name, run, target] of [
    ["A recorded write of 2 KiB", write(1), 3],
    ["A recorded read of 2 KiB", read(FILES), 2.5],
  ] as const) {
    const samples = await interleave(
      ROUNDS,
      contenders.map((contender) => (round) => run(recorded(contender), round)),
    );
    report(name, samples, lead(samples), target);
  }
  await Promise.all(contenders.map((contender) => contender.close()));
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

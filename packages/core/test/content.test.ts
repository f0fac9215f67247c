import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { call, everyRow, freshDatabase, noise, noisyText, observed, seeded, tablesWith } from "./database.js";

const KIB = 1 << 10;
const MIB = 1 << 20;
const stored = async (afs) => (await afs.usage()).storedBytes;
const pruneAll = async ({ history }) => history.prune({ before: await history.head() });
const CLEAN = { ok: true, problems: [] };

async function* inParts(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

describe.each(backends.filter(({ shared }) => shared))("stored content on $name", (backend) => {
  it("grows by about what an edit changed, and keeps every version", async () => {
    const afs = await (await freshDatabase(backend)).open();
    const lines = noisyText("edits", MIB).split("\n");
    await afs.fs.writeFile("/big", lines.join("\n"));
    const [first, next, versions] = [await stored(afs), seeded("edits"), []];
    for (let i = 0; i < 12; i++) {
      lines.splice(next(lines.length), i % 3, ...(i % 2 ? [] : [`edit ${i}`]));
      const text = lines.join("\n");
      versions.push({ text, ...(await afs.fs.writeFile("/big", text)) });
    }
    expect((await stored(afs)) - first).toBeLessThan(12 * 32 * KIB);
    for (const { text, version } of versions) {
      expect((await (await afs.history.at(version)).fs.readFile("/big", "utf8")) === text).toBe(true);
    }
    await pruneAll(afs);
    expect(await afs.usage()).toMatchObject({ historyBytes: 0, storedBytes: expect.closeTo(first, -4) });
    expect(await afs.check()).toEqual(CLEAN);
  });

  it("has equal bytes once in a family, however they arrive, and apart for a stranger", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    const [small, large] = [noise("small", 20 * KIB), noise("large", 5 * MIB)];
    await afs.transaction(({ fs }) => Promise.all(["/a", "/b"].map((path) => fs.writeFile(path, small))));
    await afs.fs.writeFile("/large", large);
    const once = await stored(afs);
    expect(once).toBeLessThan(1.01 * (small.length + large.length));

    await using fork = await afs.fork("fork");
    await fork.fs.writeFile("/again", small);
    await fork.fs.writeFile("/streamed", inParts(large, 70_001));
    await afs.fs.appendFile("/a", small);
    expect((await stored(afs)) - once).toBeLessThan(8 * KIB);

    const stranger = await open({ workspace: "stranger" });
    await stranger.fs.writeFile("/a", small);
    expect(await stored(stranger)).toBe(small.length);
    await afs.workspaces.delete("stranger", { erase: true });
    expect(
      new Set((await everyRow(db)).flatMap(({ table, row }) => (/^fs_/.test(table) && row.family) || [])).size,
    ).toBe(1);
    expect(large.equals(await fork.fs.readFile("/streamed"))).toBe(true);
    expect(await fork.check()).toEqual(CLEAN);
  });

  it("is compressed where that helps", async () => {
    const afs = await (await freshDatabase(backend)).open();
    const text = Array.from({ length: 20_000 }, (_, i) => `export const value${i} = compute(${i % 97});\n`).join("");
    await afs.fs.writeFile("/code.ts", text);
    expect(await stored(afs)).toBeLessThan(text.length / 4);
    expect((await afs.fs.readFile("/code.ts", "utf8")) === text).toBe(true);
  });

  it("gives a range for little more than the range", async () => {
    const { connect, open } = await freshDatabase(backend);
    const bytes = noise("range", 6 * MIB);
    await (await open()).fs.writeFile("/big", bytes);
    let fetched = 0;
    const count = (_method, _args, rows) => {
      for (const row of [rows].flat(2)) fetched += row?.data?.length ?? 0;
    };
    const reader = await open({ db: observed(connect(), count) });
    const next = seeded("ranges");
    for (let i = 0; i < 20; i++) {
      const [offset, length] = [next(bytes.length), 1 + next(5000)];
      fetched = 0;
      expect(await reader.fs.read("/big", { offset, length })).toEqual(bytes.subarray(offset, offset + length));
      expect(fetched).toBeLessThan(270 * KIB);
    }
  });

  it("keeps what another file shares with a purged one, and nothing else of it", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    const [head, tail] = [noisyText("head", 100 * KIB), noisyText("tail", 100 * KIB)];
    await afs.fs.writeFile("/public", head + tail);
    const before = await stored(afs);
    await call(afs, () => afs.fs.writeFile("/secret", `${head}KEY=hunter2\n${tail}`));
    await afs.fs.writeFile("/secret", `${head}KEY=hunter3\n${tail}`);
    expect(await tablesWith(db, "KEY=hunter")).toEqual(["fs_chunk"]);

    await afs.history.purge({ path: "/secret" });
    expect([await tablesWith(db, "KEY=hunter"), await stored(afs)]).toEqual([[], before]);
    expect((await afs.fs.readFile("/public", "utf8")) === head + tail).toBe(true);
    await afs.history.purge({ path: "/public" });
    expect((await everyRow(db)).filter(({ table }) => /^fs_(chunk|hash|hold|litter)$/.test(table))).toEqual([]);
    expect(await afs.check()).toEqual(CLEAN);
  });
});

describe.each(backends.filter(({ name }) => name === "sqlite"))("a log of many appends, on $name", (backend) => {
  it("is read from few rows, and kept once when its history is pruned", async () => {
    const { db, connect, open } = await freshDatabase(backend);
    const afs = await open({ durability: "relaxed" });
    const lines = noisyText("log", 200 * KIB).split(/(?<=\n)/);
    await Promise.all(lines.map((line) => afs.fs.appendFile("/log", line)));
    let rows = 0;
    const count = (_method, _args, result) => {
      rows += [result].flat(2).length;
    };
    const reader = await open({ db: observed(connect(), count) });
    expect((await reader.fs.readFile("/log", "utf8")) === lines.join("")).toBe(true);
    expect([lines.length > 2500, rows < 200]).toEqual([true, true]);
    await pruneAll(afs);
    expect(await stored(afs)).toBeLessThan(200 * KIB);
    expect(await tablesWith(db, lines[1])).toEqual(["fs_chunk"]);
  });
});

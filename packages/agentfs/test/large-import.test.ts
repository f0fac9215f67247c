import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { backends } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { sqlite } from "agentfs/sqlite";
import { afterAll, expect, it, vi } from "vitest";
import { heads } from "../../workspace/dist/internal.js";
import { openOn } from "./fixtures.js";

// More than an import holds in memory at once. The folder's files come last.
const FILES = 8_300;
const source = mkdtempSync(join(tmpdir(), "agentfs-test-"));
mkdirSync(join(source, "last"));
for (let i = 0; i < FILES - 1; i++) writeFileSync(join(source, String(i)), `file ${i}`);
writeFileSync(join(source, "last/file"), Buffer.alloc(5 << 20, "x"));
afterAll(() => rmSync(source, { recursive: true }));

it.each(backends)("a large import is one revision, which can be undone, on $name", async (backend) => {
  const { afs: parent } = await openOn(backend);
  await parent.fs.writeFile("/tree/7", "inherited");
  await using afs = await parent.fork("fork");
  await afs.fs.writeFile("/tree/8", "own");
  const call = await afs.track("import", {}, ({ id }) => afs.importDirectory(source, "/tree").then(() => id));

  expect(await afs.history.log({ call })).toMatchObject([{ revision: 3, paths: ["/tree"] }]);
  expect((await afs.history.diff(2)).files).toHaveLength(FILES);
  expect(await afs.fs.readFile("/tree/7", "utf8")).toBe("file 7");
  expect(await afs.usage()).toMatchObject({ files: FILES });
  expect(await afs.check()).toEqual({ ok: true, problems: [] });
  await afs.importDirectory(source, "/tree");
  expect(await afs.history.head()).toBe(3);

  await afs.history.undo(call);
  expect(await afs.history.diff(2)).toEqual({ files: [], keys: [] });
  expect(await afs.fs.readFile("/tree/8", "utf8")).toBe("own");
});

it.each(backends)(
  "one that fails at its end leaves nothing, and spares the writes beside it, on $name",
  async (backend) => {
    const { afs } = await openOn(backend);
    await afs.fs.mkdir("/tree/last/file");
    let [running, written] = [true, 0];
    const writer = async () => {
      for (; running; written++) await afs.kv.increment("beside");
    };
    const writers = [writer(), writer()];
    await expect(afs.importDirectory(source, "/tree")).rejects.toMatchObject({
      code: "EISDIR",
      path: "/tree/last/file",
    });
    running = false;
    await Promise.all(writers);
    expect(await afs.kv.get("beside")).toBe(written);
    expect((await afs.history.diff(1)).files).toEqual([]);
    expect(await afs.usage()).toMatchObject({ files: 0, storedBytes: 0 });
    expect((await afs.check()).ok).toBe(true);
  },
);

it("one that is aborted, or one file over the quota, leaves nothing", async () => {
  await using afs = await AgentFS.open({ db: ":memory:", quota: { maxFiles: FILES - 1 } });
  await expect(afs.importDirectory(source, "/tree")).rejects.toMatchObject({ code: "EDQUOT" });
  const stop = new AbortController();
  const onProgress = ({ files }) => files === FILES - 2 && stop.abort();
  await expect(afs.importDirectory(source, "/tree", { onProgress, signal: stop.signal })).rejects.toThrow(/abort/);
  expect([await afs.history.head(), (await afs.usage()).storedBytes]).toEqual([0, 0]);
});

it("one inside a transaction fails alone, or commits with it", async () => {
  const { afs } = await openOn();
  await afs.fs.mkdir("/blocked/last/file");
  await afs.transaction(async () => {
    await expect(afs.importDirectory(source, "/blocked")).rejects.toMatchObject({ code: "EISDIR" });
    await afs.importDirectory(source, "/tree");
  });
  expect([await afs.history.head(), (await afs.usage()).files]).toEqual([2, FILES]);
  expect((await afs.fs.stat("/tree")).mtimeMs).toBe(statSync(source).mtimeMs);
});

it("one that meets a transaction's claim in its last part starts again once the claim is gone", async () => {
  const db = sqlite(":memory:");
  await using afs = await AgentFS.open({ db });
  await afs.fs.writeFile("/tree/last/file", "");
  const { ino } = await afs.fs.stat("/tree/last/file");
  const setClaim = async (claim) => db.put(heads, [{ ...(await db.get(heads, [[1]]))[0], claimed: claim }]);
  await setClaim(JSON.stringify({ owner: "other", until: 2 ** 50, rows: [`fs_inode\0${ino}\0`] }));
  const transaction = vi.spyOn(db, "transaction");
  const importing = afs.importDirectory(source, "/tree");
  await expect
    .poll(() => transaction.mock.settledResults.map(({ type }) => type), { timeout: 100_000 })
    .toContain("rejected");
  expect(await afs.history.head()).toBe(1);
  await setClaim(null);
  await importing;
  expect([await afs.history.head(), (await afs.usage()).files, (await afs.check()).ok]).toEqual([2, FILES, true]);
});

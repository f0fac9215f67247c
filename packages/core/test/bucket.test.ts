import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqlite } from "@agentfs/db-sqlite";
import { s3 } from "@agentfs/s3";
import { backends, hasObjectStore, ObjectStore } from "@agentfs/test-servers";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { call, everyRow, freshDatabase, noise } from "./database.js";

const MIB = 1 << 20;
const CLEAN = { ok: true, problems: [] };
const LARGE = noise("large", 3 * MIB);

const store = hasObjectStore() ? await ObjectStore.start() : undefined;
afterAll(() => store?.stop());

const pruneAll = async ({ history }, options) => history.prune({ before: await history.head(), ...options });
const bytesIn = async (folder) => [...(await store.list(folder)).values()].reduce((sum, size) => sum + size, 0);
const isLarge = async ({ fs }, path = "/large") => LARGE.equals(await fs.readFile(path));

async function withLargeFile(backend) {
  const database = await freshDatabase(backend);
  const folder = store.newFolder();
  const afs = await database.open({ content: s3(folder) });
  await afs.fs.writeFile("/small", "small");
  await afs.fs.writeFile("/large", LARGE);
  return { ...database, folder, afs };
}

describe.runIf(store).each(backends.filter(({ name }) => ["sqlite", "postgres", "mysql"].includes(name)))(
  "content in a bucket, beside $name",
  (backend) => {
    it("is all that is large, once, and goes when nothing needs it", async () => {
      const { afs, db, folder } = await withLargeFile(backend);
      await afs.fs.writeFile("/again", [LARGE]);
      const inDatabase = (await everyRow(db)).reduce((sum, { text }) => sum + text.length, 0);
      expect([await bytesIn(folder), inDatabase < 10_000]).toEqual([LARGE.length, true]);

      const edit = await call(afs, () => afs.fs.writeFile("/large", Buffer.concat([Buffer.from("new"), LARGE])));
      expect(await bytesIn(folder)).toBeLessThan(LARGE.length + MIB);
      await afs.history.undo(edit);
      await pruneAll(afs);
      expect([await isLarge(afs), await bytesIn(folder), await afs.check()]).toEqual([true, LARGE.length, CLEAN]);

      await afs.history.purge({ path: "/large" });
      expect(await isLarge(afs, "/again")).toBe(true);
      await afs.history.purge({ path: "/again" });
      expect(await bytesIn(folder)).toBe(0);
    });

    it("counts towards maxStoredBytes, and leaves nothing behind when it is refused", async () => {
      const folder = store.newFolder();
      const { open } = await freshDatabase(backend);
      const afs = await open({ content: s3(folder), quota: { maxStoredBytes: 4 * MIB } });
      await afs.fs.writeFile("/large", LARGE);
      await using fork = await afs.fork("fork");
      await fork.fs.writeFile("/more", noise("more", 2 * MIB));
      await expect(afs.merge("fork")).rejects.toMatchObject({ code: "EDQUOT" });
      await afs.workspaces.delete("fork", { erase: true });
      const writeOther = () => afs.fs.writeFile("/other", noise("other", 2 * MIB));
      await expect(writeOther()).rejects.toMatchObject({ code: "EDQUOT" });
      expect(await bytesIn(folder)).toBe(LARGE.length);
      await afs.fs.remove("/large");
      await pruneAll(afs);
      await writeOther();
      expect(await bytesIn(folder)).toBe(2 * MIB);
    });

    it("is erased with its workspace, and another's equal bytes stay", async () => {
      const { afs, open, folder } = await withLargeFile(backend);
      await (await open({ workspace: "other", content: s3(folder) })).fs.writeFile("/large", LARGE);
      expect(await bytesIn(folder)).toBe(2 * LARGE.length);
      await afs.workspaces.delete("other", { erase: true });
      expect([await bytesIn(folder), await isLarge(afs)]).toEqual([LARGE.length, true]);
    });

    it.each(["no bucket", "another prefix"])("is named to a handle with %s, which harms none of it", async (kind) => {
      const { afs, open, folder } = await withLargeFile(backend);
      const stranger = await open(kind === "no bucket" ? {} : { content: s3(store.newFolder()) });
      await stranger.fs.copy("/large", "/copy");
      expect([await stranger.fs.readFile("/small", "utf8"), (await stranger.fs.stat("/copy")).size]).toEqual([
        "small",
        LARGE.length,
      ]);
      const told = { code: "ENOTSUP", message: expect.stringContaining(`s3://${folder.bucket}/${folder.prefix}/`) };
      await expect(stranger.fs.readFile("/large")).rejects.toMatchObject(told);
      await expect(stranger.check()).rejects.toMatchObject(told);
      await expect(stranger.transfer(sqlite(":memory:"))).rejects.toMatchObject(told);
      await expect(pruneAll(stranger)).rejects.toMatchObject(told);
      await expect(stranger.history.purge({ path: "/large" })).rejects.toMatchObject(told);
      await stranger.fork("fork").then((fork) => fork.close());
      await expect(stranger.workspaces.delete("fork")).rejects.toMatchObject(told);

      const write = stranger.fs.writeFile("/own", LARGE);
      if (kind === "no bucket") expect(await write.then(() => isLarge(stranger, "/own"))).toBe(true);
      else await expect(write).rejects.toMatchObject(told);
      expect([await isLarge(afs, "/copy"), await afs.check()]).toEqual([true, CLEAN]);
    });

    it("moves with a transfer: out of a bucket, and into another", async () => {
      const { afs, folder } = await withLargeFile(backend);
      const [target, second] = [await freshDatabase(backend), store.newFolder()];
      await afs.transfer(target.db, { workspace: "inside" });
      const inside = await target.open({ workspace: "inside" });
      await inside.transfer(target.db, { workspace: "outside", content: s3(second) });
      await afs.history.purge({ path: "/large" });
      const outside = await target.open({ workspace: "outside", content: s3(second) });
      expect([await bytesIn(folder), await bytesIn(second)]).toEqual([0, LARGE.length]);
      for (const copy of [inside, outside]) expect([await isLarge(copy), await copy.check()]).toEqual([true, CLEAN]);
    });
  },
);

describe.runIf(store)("a bucket", () => {
  const file = backends.find(({ adapter, shared }) => adapter === "sqlite" && shared) ?? backends[0];

  it.runIf(file.adapter === "sqlite")(
    "is taken into a backup, which outlives its objects and keeps its seal",
    async () => {
      const { afs, open } = await withLargeFile(file);
      const checkpoint = await afs.audit.seal();
      const scratch = mkdtempSync(join(tmpdir(), "agentfs-bucket-"));
      await afs.backup(join(scratch, "backup.db"));
      await afs.history.purge({ path: "/large" });
      const db = sqlite(join(scratch, "backup.db"));
      onTestFinished(() => db.close().then(() => rmSync(scratch, { recursive: true })));
      await using copy = await open({ db });
      expect([await isLarge(copy), await copy.check(), await copy.audit.verify({ checkpoint })]).toEqual([
        true,
        CLEAN,
        CLEAN,
      ]);
    },
  );

  it.each(["DELETE", "PUT"])(
    "that loses or changes an object (%s) gives EIO, and check names the file",
    async (method) => {
      const { afs, folder } = await withLargeFile(file);
      const [[key, size]] = await store.list(folder);
      await store.request(method, `/${key}`, method === "PUT" ? "x".repeat(size) : undefined);
      await expect(afs.fs.readFile("/large")).rejects.toMatchObject({ code: "EIO", path: "/large" });
      expect((await afs.check()).problems).toMatchObject([{ kind: "content", path: "/large" }]);
      await afs.history.purge({ path: "/large" });
      await afs.fs.writeFile("/large", LARGE);
      expect([await isLarge(afs), await afs.check()]).toEqual([true, CLEAN]);
    },
  );

  it("that refuses the keys changes nothing, and what the write began is collected", async () => {
    const { afs, open, folder } = await withLargeFile(file);
    const credentials = { ...folder.credentials, secretAccessKey: "not-the-secret" };
    const refused = await open({ content: s3({ ...folder, credentials }) });
    const before = await afs.usage();
    for (const work of [() => refused.fs.readFile("/large"), () => refused.fs.writeFile("/large", noise("new", MIB))]) {
      const error = await work().catch((error) => error);
      expect([error.code, error.message.includes("check the keys"), error.message.includes("not-the")]).toEqual([
        "EACCES",
        true,
        false,
      ]);
    }
    await afs.history.prune();
    expect([await isLarge(afs), await afs.usage()]).toEqual([true, before]);
  });

  it("keeps nothing of a stream that fails, or of a transaction that is rolled back", async () => {
    const { afs, folder } = await withLargeFile(file);
    async function* failing() {
      yield noise("stream", 22 * MIB);
      expect(await bytesIn(folder)).toBeGreaterThan(16 * MIB);
      throw new Error("the source broke");
    }
    await expect(afs.fs.writeFile("/large", failing())).rejects.toThrow("the source broke");
    expect(await bytesIn(folder)).toBe(LARGE.length);
    const rolledBack = afs.transaction(async ({ fs }) => {
      await fs.writeFile("/large", noise("rolled back", MIB));
      throw new Error("changed my mind");
    });
    await expect(rolledBack).rejects.toThrow("changed my mind");
    await afs.history.prune({ abandonedAfterMs: 0 });
    expect([await bytesIn(folder), await isLarge(afs)]).toEqual([LARGE.length, true]);
  });
});

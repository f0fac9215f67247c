import { backends } from "@agentfs/test-servers";
import { expect, it, onTestFinished, vi } from "vitest";
import { freshDatabase } from "./database.js";

const readAll = async ({ fs, kv }) => ({
  text: await fs.readFile("/box/a", "utf8"),
  size: (await fs.stat("/box/a")).size,
  listed: (await fs.readdir("/box")).map(({ size }) => size),
  value: await kv.get("a"),
});

const writeAll = ({ fs, kv }, text) => Promise.all([fs.writeFile("/box/a", text), kv.set("a", text)]);
const allOf = (text) => ({ text, size: text.length, listed: [text.length], value: text });

/** A handle that has read it all. Its clock stands still, so that SQLite never makes a read wait for the event loop. */
async function warmed() {
  const site = await freshDatabase(backends[0]);
  const afs = await site.open();
  await writeAll(afs, "one");
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  await new Promise(setImmediate);
  await readAll(afs);
  return { ...site, afs };
}

it.runIf(backends[0].adapter === "sqlite")("a warm read of SQLite reads no row", async () => {
  const { afs, db } = await warmed();
  const get = vi.spyOn(db, "get");
  expect([await readAll(afs), get.mock.calls.length]).toEqual([allOf("one"), 0]);
});

it("sees each write, of its own connection or another, and each state that it is bound to", async () => {
  const { afs, open, connect } = await warmed();
  const past = await afs.history.at(await afs.history.head());
  for (const [writer, text] of [
    [afs, "seven"],
    [await open({ db: connect() }), "eleven"],
  ]) {
    await writeAll(writer, text);
    expect([await readAll(afs), await readAll(past), await readAll(afs)]).toEqual([text, "one", text].map(allOf));
  }
  await afs.transaction(async () => {
    await writeAll(afs, "pending");
    expect(await readAll(afs)).toEqual(allOf("pending"));
  });
});

it("gives no result once the database is closed", async () => {
  const { afs, db } = await warmed();
  await db.close();
  await expect(afs.kv.get("a")).rejects.toMatchObject({ code: "ECLOSED" });
});

it("gives each caller results of its own to change", async () => {
  const { afs } = await warmed();
  await writeAll(afs, "two");
  for (let i = 0; i < 2; i++) {
    (await afs.fs.readFile("/box/a")).fill(0);
    (await afs.fs.readdir("/box")).pop().size = 0;
  }
  expect(await readAll(afs)).toEqual(allOf("two"));
});

it("keeps mount points and namespaces apart, and lets a key expire while nothing is written", async () => {
  const { afs, db, open } = await warmed();
  const boxed = await open({ mountPoint: "/box" });
  await afs.kv.set("brief", 1, { ttlMs: 60_000 });
  await readAll(afs);
  await expect(boxed.fs.stat("/box/a")).rejects.toMatchObject({ code: "ENOENT" });
  expect([await afs.kv.namespace("other").get("a"), await afs.kv.get("brief")]).toEqual([undefined, 1]);
  vi.spyOn(db, "now").mockResolvedValue((await db.now()) + 120_000);
  expect(await afs.kv.get("brief")).toBeUndefined();
});

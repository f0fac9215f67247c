import { AgentFS } from "agentfs";
import { expect, it, onTestFinished, vi } from "vitest";
import { hostFolder, openOn } from "./fixtures.js";

async function drain(items) {
  for await (const _ of items);
}

/** Mostly two bytes a character, so that a limit which counted characters would be noticed. */
const ofBytes = (bytes) => "é".repeat(bytes >> 1) + "a".repeat(bytes & 1);

/** A program has two instructions besides those of its pattern. */
const ofInstructions = (size) => `${"a{1000}".repeat(9)}a{${size - 9002}}`;

it.each([
  ["a namespace", 255, "ENAMETOOLONG", async ({ kv }, n) => kv.namespace(ofBytes(n)).set("k", 1)],
  ["a lock's name", 255, "ENAMETOOLONG", (afs, n) => afs.withLock(ofBytes(n), () => {})],
  [
    "a link's target",
    4096,
    "ENAMETOOLONG",
    ({ fs }, n) => fs.symlink(`${"é/".repeat(1365)}${ofBytes(n - 4095)}`, `/${n}`),
  ],
  ["a glob", 4096, "ENAMETOOLONG", ({ fs }, n) => drain(fs.glob(ofBytes(n)))],
  ["a literal pattern", 4096, "E2BIG", ({ fs }, n) => drain(fs.grep("é".repeat(n)))],
  ["a regular expression", 4096, "E2BIG", ({ fs }, n) => drain(fs.grep("é".repeat(n), { regex: true }))],
  ["a compiled expression", 10_000, "E2BIG", ({ fs }, n) => drain(fs.grep(ofInstructions(n), { regex: true }))],
])("%s may reach %i, and one more gives %s", async (_, limit, code, use) => {
  const { afs } = await openOn();
  await use(afs, limit);
  await expect(use(afs, limit + 1)).rejects.toMatchObject({ code });
});

it("commits a transaction at its 16th attempt, and makes no 17th", async () => {
  const db = `${hostFolder()}/agent.db`;
  await using afs = await AgentFS.open({ db });
  await using rival = await AgentFS.open({ db });
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  let attempts = 0;
  const losing = (times) => {
    attempts = 0;
    return afs.transaction(async ({ kv }) => {
      await kv.get("contested");
      // A transaction that keeps losing holds rivals off for up to a minute.
      vi.setSystemTime(Date.now() + 120_000);
      if (++attempts <= times) await rival.kv.increment("contested");
      await kv.set("lost", times);
    });
  };
  await losing(15);
  await expect(losing(16)).rejects.toMatchObject({ code: "ECONFLICT" });
  expect([attempts, await afs.kv.get("lost")]).toEqual([16, 15]);
});

it("refuses a patch of one byte over 256 MiB, counting both sides, until it is narrowed", async () => {
  const { fs, history } = (await openOn()).afs;
  await fs.writeFile("/sparse", "");
  await fs.truncate("/sparse", 128 << 20);
  const before = await history.head();
  await fs.write("/sparse", "x", { offset: 0 });
  await fs.writeFile("/small/f", "x");
  await expect(history.patch(before)).rejects.toMatchObject({ code: "EFBIG" });
  expect(await history.patch(before, undefined, { path: "/small" })).toContain("+x");
});

it("gives a timeline of 100,000 buckets, and refuses one more", async () => {
  const { tools } = (await openOn()).afs;
  const record = (startedAt) => tools.record({ name: "t", startedAt, completedAt: startedAt });
  for (let from = 0; from < 100_000; from += 5000) {
    await Promise.all(Array.from({ length: 5000 }, (_, i) => record(from + i)));
  }
  expect((await tools.timeline({ bucketMs: 1 })).length).toBe(100_000);
  await record(100_000);
  await expect(tools.timeline({ bucketMs: 1 })).rejects.toMatchObject({ code: "E2BIG" });
});

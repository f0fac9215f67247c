import { readdirSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { bubblewrap } from "../dist/index.js";
import { folder, openSandbox, openStore, treeOf } from "./fixtures.js";

const FILES = { "/a": "a", "/b": "b", "/c": "c", "/d": "d", "/e": "e", "/deep/secret": "secret", "/deep/open": "open" };
/** Tells one file on the host from any other. */
const IDENTITY = "stat -c '%i %w' a";

function sandboxes(options = {}) {
  const scratchDirectory = folder();
  return {
    on: (store) => openSandbox({ store, executor: bubblewrap({ scratchDirectory, ...options }) }),
    copies: () => readdirSync(scratchDirectory).length,
  };
}

async function forkOf(afs, name) {
  const fork = await afs.fork(name);
  onTestFinished(() => fork.close());
  return fork;
}

/** Writes that are alike in all but content then have equal stamps. */
function stopClock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
}

it("gives a second sandbox the first one's copy, without what its policy hides or a refused command left", async () => {
  const [{ on, copies }, afs] = [sandboxes(), await openStore(FILES)];
  const [first, second] = [await on(afs), await on(afs)];
  const { out } = await first.run(`cp deep/secret leak; ln deep/secret link; ${IDENTITY}`, {
    policy: { refuse: () => "no" },
  });
  const policy = { hidden: (path) => path === "/deep/secret" };
  expect(await second.run(`${IDENTITY}; grep -rl secret .; ls deep`, { policy })).toMatchObject({
    out: `${out}open\n`,
    changed: [],
  });
  expect(copies()).toBe(1);
  expect(await first.run("cat deep/secret")).toMatchObject({ out: "secret", changed: [] });
  expect(await treeOf(afs)).toEqual({ ...FILES, "/deep": "dir" });
  await Promise.all([first.sandbox.close(), second.sandbox.close()]);
  expect(copies()).toBe(0);
});

it("shows each fork its own files, even where two wrote one at the same revision and time", async () => {
  const [{ on, copies }, afs] = [sandboxes(), await openStore(FILES)];
  const forks = [await forkOf(afs, "left"), await forkOf(afs, "right")];
  stopClock();
  for (const fork of forks) await fork.fs.writeFile("/b", fork.workspace[0]);
  await forks[0].fs.writeFile("/only-left", "");
  const [left, right] = [await on(forks[0]), await on(forks[1])];
  const { out } = await left.run(IDENTITY);
  expect((await right.run(`${IDENTITY}; cat b; ls only*; echo new > c`)).out).toBe(`${out}r`);
  expect(copies()).toBe(1);
  expect((await left.run("cat b c; ls only*")).out).toBe("lconly-left\n");
  expect(await Promise.all([afs, ...forks].map(({ fs }) => fs.readFile("/c", "utf8")))).toEqual(["c", "c", "new\n"]);
});

it("lists only what may differ, and misses no change and no purge", async () => {
  const [{ on, copies }, afs] = [sandboxes({ keepCopyMs: 60_000 }), await openStore(FILES)];
  const list = async (store, options) => {
    const { run, sandbox } = await on(store);
    await run("true", options);
    const { out } = await run("grep -r '' deep | sort", options);
    await sandbox.close();
    return out.trim().split("\n").join(" ").replaceAll("deep/", "");
  };
  await afs.fs.writeFile("/deep/er/gone", "1");
  await afs.fs.writeFile("/deep/est/purged", "2");
  const policy = { hidden: (path) => path === "/deep/secret" };
  expect(await list(afs, { policy })).toBe("er/gone:1 est/purged:2 open:open");
  const fork = await forkOf(afs, "fork");
  await fork.fs.rename("/deep/er/gone", "/deep/er/moved");
  expect(await list(fork)).toBe("er/moved:1 est/purged:2 open:open secret:secret");
  expect(await list(afs)).toBe("er/gone:1 est/purged:2 open:open secret:secret");
  await afs.history.purge({ path: "/deep/est/purged" });
  expect(await list(await forkOf(afs, "later"))).toBe("er/gone:1 open:open secret:secret");
  expect(copies()).toBe(1);
});

it("passes on nothing that a command attached to a folder, which is never saved", async () => {
  const [{ on, copies }, afs] = [sandboxes(), await openStore({ ...FILES, "/deep/er/f": "f" })];
  const [left, right] = [await on(await forkOf(afs, "left")), await on(await forkOf(afs, "right"))];
  const inEach = (code) => `python3 -c 'import os\nfor p in ".", "deep", "deep/er", "/tmp": ${code}'`;
  const list = inEach('print("user.note" in os.listxattr(p), end=" ")');
  const modes = "stat -c %a . deep deep/er /tmp";
  const { out } = await left.run(`${inEach('os.setxattr(p, "user.note", b"left")')}; ${IDENTITY}; ${modes}`);
  expect((await left.run(list)).out).toBe("True ".repeat(4));
  expect(await right.run(`${list}; ${IDENTITY}; ${modes}; cat deep/er/f`)).toMatchObject({
    out: `${"False ".repeat(4)}${out}f`,
    changed: [],
  });
  expect([copies(), (await left.run("cat deep/open")).out]).toEqual([1, "open"]);
});

it("takes nothing from another database, however alike", async () => {
  const { on, copies } = sandboxes();
  stopClock();
  const stores = [await openStore({ "/a": "one" }), await openStore({ "/a": "two" })];
  const texts = [];
  for (const store of stores) texts.push((await (await on(store)).run("cat a")).out);
  expect([texts, copies()]).toEqual([["one", "two"], 2]);
});

it("gives commands that run at once a copy each", async () => {
  const [{ on }, afs] = [sandboxes(), await openStore(FILES)];
  const all = [await on(afs), await on(afs), await on(afs)];
  await all[0].run("true");
  const results = await Promise.all(all.map(({ run }, i) => run(`echo > own${i}; sleep 0.2; stat -c %i .`)));
  expect(new Set(results.map(({ out }) => out)).size).toBe(3);
  expect(results.map(({ changed }) => changed.length)).toEqual([1, 1, 1]);
});

it("keeps a closed sandbox's copy for keepCopyMs, also for the sibling of a deleted fork", async () => {
  const [{ on, copies }, afs] = [sandboxes({ keepCopyMs: 60_000 }), await openStore(FILES)];
  const seen = [];
  for (const name of ["first", "second"]) {
    await using fork = await afs.fork(name);
    const { run, sandbox } = await on(fork);
    seen.push((await run(`${IDENTITY}; cat b; echo changed > b`)).out);
    if (name === "second") vi.useFakeTimers({ toFake: ["setTimeout"] });
    await sandbox.close();
    await afs.workspaces.delete(name);
  }
  const kept = copies();
  vi.advanceTimersByTime(60_000).useRealTimers();
  expect([seen[1], kept]).toEqual([seen[0], 1]);
  await expect.poll(copies, { timeout: 30_000 }).toBe(0);
});

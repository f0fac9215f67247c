import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Layers } from "@agentfs/core";
import { collect, MIB, noise, pathsOf, sameBytes } from "../helpers.js";
import type { SceneCase } from "../scene.js";
import { rejectsWith, signal, times } from "../store/fixtures.js";

export const transactionCases: readonly SceneCase[] = [
  {
    name: "a transaction reads its own writes, hides them, and commits them as one revision",
    given: { "/d/k": "k", "/a": "a" },
    async run({ afs, fs, kv, apart }) {
      const other = await apart();
      const head = await afs.history.head();
      const written = await afs.transaction(async (tx) => {
        await tx.fs.rename("/d", "/e");
        const first = await afs.fs.appendFile("/e/k", "1");
        await tx.fs.appendFile("/e/k", "2", { ifVersion: first.version });
        await tx.fs.remove("/a");
        void afs.kv.set("k", "not awaited");
        assert.deepEqual([await pathsOf(tx.fs, "/e"), await fs.readFile("/e/k", "utf8")], [["/e/k"], "k12"]);
        assert.deepEqual([await pathsOf(other.fs), await other.kv.scan()], [["/a", "/d", "/d/k"], []]);
        await other.fs.writeFile("/b", "an open transaction blocks nobody");
        return first;
      });
      assert.deepEqual([await afs.history.head(), written.version], [head + 2, head + 2]);
      assert.deepEqual([await other.fs.readFile("/e/k", "utf8"), await kv.get("k")], ["k12", "not awaited"]);
    },
  },
  {
    name: "a transaction that throws leaves nothing, and a write after its end gives ECLOSED",
    given: { "/a": "a" },
    async run({ afs, fs, kv }) {
      const ended = signal();
      const thrown = new Error("mine");
      let escaped!: Layers;
      let late!: Promise<unknown>;
      const outcome = afs.transaction(async (tx) => {
        escaped = tx;
        late = ended.fired.then(() => afs.kv.set("late", 1));
        await Promise.all([tx.fs.remove("/a"), afs.fs.writeFile("/b", "b"), afs.kv.increment("k")]);
        await rejectsWith("EINVAL", afs.fork("never"));
        throw thrown;
      });
      await assert.rejects(outcome, (error) => error === thrown);
      ended.fire();
      await Promise.all([late, escaped.fs.writeFile("/b", "")].map((write) => rejectsWith("ECLOSED", write)));
      assert.deepEqual([await pathsOf(fs), await kv.scan()], [["/a"], []]);
    },
  },
  {
    name: "an inner transaction or write fails alone, and inner ones at once lose no update",
    async run({ afs, fs, kv }) {
      await afs.transaction(async () => {
        await fs.writeFile("/a", "0");
        await rejectsWith("EISDIR", fs.writeFile("/made/on/the/way/", ""));
        const failing = afs.transaction((inner) => inner.fs.remove("/a").then(() => inner.fs.remove("/missing")));
        await rejectsWith("ENOENT", failing);
        await Promise.all(times(5, () => fs.update("/a", (bytes) => String(Number(bytes) + 1))));
        await afs.transaction(() => afs.transaction(() => kv.set("k", "deep")));
      });
      assert.deepEqual([await pathsOf(fs), await fs.readFile("/a", "utf8"), await kv.get("k")], [["/a"], "5", "deep"]);
      await assert.rejects(
        afs.transaction(() => afs.transaction(() => kv.delete("k")).then(() => assert.fail("outer"))),
        /outer/,
      );
      assert.equal(await kv.get("k"), "deep");
    },
  },
  {
    name: "a transaction reads one revision, and runs again if anything it read has changed",
    given: { "/a": "a", "/d/k": "k" },
    async run({ afs, kv, apart }) {
      const other = await apart();
      const pairs: [read: (tx: Layers) => Promise<unknown>, change: () => Promise<unknown>][] = [
        [({ fs }) => fs.readFile("/a", "utf8"), () => other.fs.appendFile("/a", "+")],
        [({ fs }) => fs.exists("/b"), () => other.fs.writeFile("/b", "")],
        [({ fs }) => pathsOf(fs, "/d"), () => other.fs.writeFile("/d/new", "")],
        [({ fs }) => collect(fs.grep("k")), () => other.fs.remove("/d/k")],
        [({ fs }) => fs.exists("/d/new"), () => other.fs.rename("/d", "/e")],
        [(tx) => tx.kv.scan("job"), () => other.kv.set("job:1", 1)],
        [(tx) => tx.kv.increment("n", 0), () => other.kv.set("n", 5)],
        [
          ({ fs }) =>
            fs.chmod("/b", 0o600).then(
              () => "changed",
              () => "gone",
            ),
          () => other.fs.remove("/b"),
        ],
        [() => afs.transaction((inner) => inner.kv.exists("job:1")), () => other.kv.delete("job:1")],
      ];
      for (const [read, change] of pairs) {
        const seen: unknown[] = [];
        await afs.transaction(async (tx) => {
          const value = await read(tx);
          if (seen.push(value) === 1) await change();
          assert.deepEqual(await read(tx), value);
          await tx.kv.set("seen", value);
        });
        assert.equal(seen.length, 2, String(read));
        assert.notDeepEqual(seen[0], seen[1]);
        assert.deepEqual(await kv.get("seen"), seen[1]);
      }
    },
  },
  {
    name: "transactions that only share a folder, or append to one file, do not conflict",
    given: { "/d/k": "" },
    async run({ afs, fs, apart }) {
      const all = [afs, afs, await apart(), await apart()];
      const everyone = signal();
      let runs = 0;
      await Promise.all(
        all.map((handle, i) =>
          handle.transaction(async (tx) => {
            await tx.fs.writeFile(`/d/new/${i}`, "mine");
            await tx.fs.writeFile(`/d/${i}`, "mine");
            await tx.fs.appendFile("/d/k", await tx.fs.readFile(`/d/${i}`));
            if (++runs === all.length) everyone.fire();
            await everyone.fired;
          }),
        ),
      );
      assert.deepEqual([runs, (await fs.readdir("/d/new")).length], [4, 4]);
      assert.equal(await fs.readFile("/d/k", "utf8"), "mine".repeat(4));
    },
  },
  {
    name: "a slow transaction commits although quick writers keep changing what it reads",
    async run({ afs, kv, apart }) {
      const other = await apart();
      let done = false;
      let added = 0;
      const quick = async (on: typeof kv) => {
        for (; !done; added++) await on.increment("k");
      };
      const slow = afs.transaction(async (tx) => {
        const value = (await tx.kv.get<number>("k")) ?? 0;
        await sleep(60);
        await tx.kv.set("k", value + 1_000_000);
      });
      await Promise.all([
        slow.finally(() => {
          done = true;
        }),
        quick(kv),
        quick(other.kv),
      ]);
      assert.equal(await kv.get("k"), 1_000_000 + added);
    },
  },
  {
    name: "transfers on many connections keep their total, and every reader sees it",
    given: ({ fs, kv }) => Promise.all([fs.writeFile("/a", "100"), kv.set("k", 0)]),
    async run({ afs, kv, apart }) {
      const balances = async (tx: Layers) =>
        [Number(await tx.fs.readFile("/a")), Number(await tx.kv.get("k"))] as const;
      const move = async (tx: Layers) => {
        const [file, key] = await balances(tx);
        assert.equal(file + key, 100);
        await Promise.all([tx.fs.writeFile("/a", String(file - 1)), tx.kv.set("k", key + 1)]);
      };
      await Promise.all([afs, await apart(), await apart()].flatMap((on) => times(6, () => on.transaction(move))));
      assert.equal(await kv.get("k"), 18);
    },
  },
  {
    name: "a large file written in a transaction is read in it, and survives a rerun",
    async run({ afs, fs, apart }) {
      const other = await apart();
      const bytes = noise(4 * MIB + 300_000);
      let runs = 0;
      await afs.transaction(async (tx) => {
        await tx.kv.get("k");
        await tx.fs.writeFile("/a", bytes);
        sameBytes(await tx.fs.read("/a", { offset: 4 * MIB - 9 }), bytes.subarray(4 * MIB - 9));
        if (++runs === 1) await other.kv.set("k", 1);
      });
      assert.equal(runs, 2);
      sameBytes(await fs.readFile("/a"), bytes);
    },
  },
];

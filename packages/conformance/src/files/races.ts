import assert from "node:assert/strict";
import { MIB, pathsOf } from "../helpers.js";
import type { SceneCase } from "../scene.js";
import { times } from "../store/fixtures.js";

const NUMBERS = times(50, (i) => String(10 + i));

export const raceCases: readonly SceneCase[] = [
  {
    name: "50 writes at once into a new folder or to one file, 50 appends and 50 renames all succeed",
    async run({ fs, apart }) {
      const other = (await apart()).fs;
      const all = <T>(work: (on: typeof fs, n: string) => Promise<T>) =>
        Promise.all(NUMBERS.map((n, i) => work(i % 2 ? fs : other, n)));
      await all((on, n) => on.writeFile(`/d/new/${n}`, n));
      const versions = (await all((on, n) => on.writeFile("/a", n.repeat(Number(n))))).map(({ version }) => version);
      const last = NUMBERS[versions.indexOf(Math.max(...versions))] as string;
      assert.equal(new Set(versions).size, 50);
      assert.equal(await fs.readFile("/a", "utf8"), last.repeat(Number(last)));
      await all((on, n) => on.appendFile("/b", `${n}\n`));
      assert.deepEqual((await fs.readFile("/b", "utf8")).trim().split("\n").sort(), NUMBERS);
      await all((on, n) => on.rename(`/d/new/${n}`, `/d/${n}`));
      assert.deepEqual(
        await pathsOf(fs, "/d"),
        [...NUMBERS, "new"].map((name) => `/d/${name}`),
      );
    },
  },
  {
    name: "each read is one whole version while a 1 MiB file is overwritten again and again",
    given: { "/a": "0".repeat(MIB) },
    async run({ fs, apart }) {
      const other = (await apart()).fs;
      let done = false;
      const write = async () => {
        for (const fill of "1234") await other.writeFile("/a", Buffer.alloc(MIB, fill));
      };
      const read = async (on: typeof fs) => {
        for (let newest = 0; !done; await new Promise(setImmediate)) {
          const bytes = await on.readFile("/a");
          const fill = bytes[0] as number;
          assert.ok(bytes.equals(Buffer.alloc(MIB, fill)), "a read mixes two versions");
          assert.ok(fill >= newest, "a read went back in time");
          newest = fill;
        }
      };
      await Promise.all([
        write().finally(() => {
          done = true;
        }),
        read(fs),
        read(other),
      ]);
    },
  },
  {
    name: "of two moves that together would make a cycle, one succeeds",
    given: { "/p/q/1": "", "/r/s/2": "" },
    async run({ fs, apart }) {
      const other = (await apart()).fs;
      const outcomes = await Promise.allSettled([fs.rename("/p", "/r/s/p"), other.rename("/r", "/p/q/r")]);
      assert.deepEqual(outcomes.map((each) => (each.status === "rejected" ? each.reason.code : "ok")).sort(), [
        "ENOENT",
        "ok",
      ]);
      assert.equal((await pathsOf(fs)).length, 6);
    },
  },
  {
    name: "one exclusive create wins, and no update is lost",
    given: { "/a": "0" },
    async run({ fs, apart }) {
      const all = [fs, fs, (await apart()).fs, (await apart()).fs];
      const created = await Promise.allSettled(all.map((on) => on.writeFile("/b", "", { flag: "wx" })));
      assert.equal(created.filter(({ status }) => status === "fulfilled").length, 1);
      await Promise.all(all.flatMap((on) => times(3, () => on.update("/a", (bytes) => String(Number(bytes) + 1)))));
      assert.equal(await fs.readFile("/a", "utf8"), "12");
    },
  },
  {
    name: "what one connection has written, the next read on another sees",
    given: { "/d/k": "old" },
    async run({ fs, apart }) {
      const other = (await apart()).fs;
      assert.deepEqual([await fs.readFile("/d/k", "utf8"), await fs.exists("/b/k")], ["old", false]);
      await other.writeFile("/d/k", "new");
      assert.equal(await fs.readFile("/d/k", "utf8"), "new");
      await other.rename("/d", "/b");
      assert.deepEqual([await fs.exists("/d/k"), await fs.readFile("/b/k", "utf8")], [false, "new"]);
    },
  },
];

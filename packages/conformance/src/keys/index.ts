import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { collect, LOOKALIKES, MIB } from "../helpers.js";
import type { SceneCase } from "../scene.js";
import { rejectsWith, times } from "../store/fixtures.js";

const HOUR_MS = 3_600_000;

const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)]);

const VALUES = [
  ...[null, false, 0, "", 0.1, 1e300, Number.MAX_SAFE_INTEGER, "null", "\0 \ud83d \u{1F422}", [], nested(256)],
  ...[{ z: 1, a: [null, { "\0": "" }] }, JSON.parse('{"__proto__":1}'), { type: "Buffer", data: [1] }],
  ...[Buffer.of(0, 255), Buffer.of(), Uint8Array.of(1)],
];

export const keyCases: readonly SceneCase[] = [
  {
    name: "a value comes back as it went in, and is the caller's own",
    given: ({ kv }) => Promise.all(VALUES.map((value, i) => kv.set(`v${i}`, value))),
    async run({ kv, apart }) {
      const other = (await apart()).kv;
      assert.deepEqual(await Promise.all(VALUES.map((_, i) => other.get(`v${i}`))), VALUES);
      assert.deepEqual([await kv.exists("v0"), await kv.exists("k"), await kv.get("k")], [true, false, undefined]);
      const bytes = Buffer.of(1);
      const setting = kv.set("k", bytes);
      bytes.fill(2);
      await setting;
      (await kv.get<Buffer>("k"))?.fill(3);
      assert.deepEqual(await kv.get("k"), Buffer.of(1));
    },
  },
  {
    name: "what JSON would alter is refused, and so is a key or a value past its limit",
    async run({ kv }) {
      const cycle: unknown[] = [];
      cycle.push(cycle);
      const altered = [undefined, Number.NaN, -0, 1n, new Date(), new Map(), () => {}, new Array(1), cycle];
      for (const value of [...altered, { a: undefined }, [Buffer.of(1)], { toJSON: () => 1 }, new Uint16Array(1)]) {
        await rejectsWith("EINVAL", kv.set("k", value));
      }
      for (const key of ["", "\ud83d", "a\0b"]) await rejectsWith("EINVAL", kv.set(key, 1));
      await rejectsWith("EINVAL", kv.set("k", 1, { ttlMs: 0 }));
      await assert.rejects(kv.set("k", nested(257)), { code: "E2BIG", message: /256/, operation: "kv.set", key: "k" });
      await assert.rejects(kv.set("k", Buffer.alloc(4 * MIB + 1)), { code: "E2BIG", message: /4 MiB/ });
      await assert.rejects(kv.set("k", "é".repeat(2 * MIB)), { code: "E2BIG", message: /4 MiB/ });
      const longest = "é".repeat(512);
      await assert.rejects(kv.set(`${longest}x`, 1), { code: "ENAMETOOLONG", message: /1,024 bytes/ });
      assert.deepEqual(await kv.scan(), []);
      const wide = kv.namespace("n".repeat(255));
      await wide.set(longest, 1);
      await wide.set(longest, "x".repeat(4 * MIB - 2));
      assert.equal((await wide.get<string>(longest))?.length, 4 * MIB - 2);
    },
  },
  {
    name: "a prefix has no wildcards, and keys that look alike are six keys in byte order",
    given: ({ kv }) => Promise.all(["job_1:a", "jobX1:a", "9%:a", "99:a"].map((key) => kv.set(key, 1))),
    async run({ kv, apart }) {
      assert.deepEqual(
        [await kv.scan("job_1"), await kv.scan("9%"), await kv.scan("JOB")],
        [["job_1:a"], ["9%:a"], []],
      );
      const edges = ["\ud7ff", "\ue000", "\u{10FFFF}"];
      await Promise.all(edges.map((key) => kv.set(`${key}x`, 1)));
      for (const key of edges) assert.deepEqual(await kv.scan(key), [`${key}x`]);
      await Promise.all(LOOKALIKES.toReversed().map((key) => kv.namespace("alike").set(key, key)));
      const other = (await apart()).kv.namespace("alike");
      assert.deepEqual(await other.scan(), LOOKALIKES);
      assert.deepEqual(await other.scan("pl", { after: "plan", limit: 5 }), ["plan ", "plán"]);
      assert.deepEqual(
        (await collect(other.entries())).map(({ value }) => value),
        LOOKALIKES,
      );
    },
  },
  {
    name: "agents have their own keys, and share those of a namespace",
    async run({ kv, open }) {
      const [a, ab] = [(await open({ agent: "a" })).kv, (await open({ agent: "a:b" })).kv];
      await a.set("b:c", 1);
      await ab.set("c", 2);
      await a.namespace("team").set("c", 3);
      assert.deepEqual([await a.get("b:c"), await ab.get("c"), await ab.namespace("team").get("c")], [1, 2, 3]);
      assert.deepEqual([await a.scan(), await ab.scan(), await kv.scan()], [["b:c"], ["c"], []]);
      assert.deepEqual(await kv.namespaces(), ["a", "a:b", "team"]);
      assert.throws(() => kv.namespace(""), { code: "EINVAL" });
    },
  },
  {
    name: "a key has a version, and a stale one gives ECONFLICT",
    given: ({ kv }) => kv.set("k", "old"),
    async run({ kv }) {
      const old = (await kv.getEntry("k"))?.version;
      const { version } = await kv.set("k", "new", { ifVersion: old });
      for (const ifVersion of [0, old]) {
        await rejectsWith("ECONFLICT", kv.set("k", "lost", { ifVersion }));
        await rejectsWith("ECONFLICT", kv.delete("k", { ifVersion }));
      }
      assert.deepEqual(await kv.getEntry("k"), { key: "k", value: "new", version });
      assert.deepEqual(
        [await kv.delete("k", { ifVersion: version }), await kv.delete("k")],
        [{ version: 0 }, { version: 0 }],
      );
      assert.equal(await kv.getEntry("k"), undefined);
      assert.ok((await kv.set("k", "again", { ifVersion: 0 })).version > version);
    },
  },
  {
    name: "entries longer than a page come from one revision",
    given: ({ kv }) => Promise.all(times(520, (i) => kv.set(`k${1000 + i}`, i))),
    async run({ kv }) {
      const values: unknown[] = [];
      for await (const { value } of kv.entries("k")) {
        if (values.push(value) === 1) await Promise.all([kv.delete("k1518"), kv.set("k1519", -1), kv.set("k2", -1)]);
      }
      assert.deepEqual(
        values,
        times(520, (i) => i),
      );
      assert.deepEqual((await kv.scan("k")).slice(-3), ["k1517", "k1519", "k2"]);
    },
  },
  {
    name: "an expired key is absent to every call, and its expiry makes no revision",
    given: ({ kv }) => kv.set("long", 1, { ttlMs: HOUR_MS }),
    async run({ afs, kv }) {
      const expiresAt = (await kv.getEntry("long"))?.expiresAt;
      assert.ok(Number.isInteger(expiresAt));
      await kv.increment("long");
      await kv.update<number>("long", (value = 0) => value + 1);
      assert.deepEqual(
        (await collect(kv.entries())).map((entry) => [entry.value, entry.expiresAt]),
        [[3, expiresAt]],
      );
      await kv.set("long", 4);
      for (const key of ["a", "b", "k"]) await kv.set(key, 7, { ttlMs: 20 });
      const head = await afs.history.head();
      while (await kv.exists("k")) await sleep(10);
      assert.deepEqual([await kv.get("k"), await kv.getEntry("k"), await kv.scan()], [undefined, undefined, ["long"]]);
      assert.equal(await afs.history.head(), head);
      await kv.set("k", 1, { ifVersion: 0 });
      await kv.increment("a");
      await kv.update("b", (value) => value ?? 1);
      assert.deepEqual(
        (await collect(kv.entries())).map((entry) => [entry.value, entry.expiresAt]),
        [1, 1, 1, 4].map((value) => [value, undefined]),
      );
    },
  },
  {
    name: "50 sets at once are all kept beside operations that fail",
    given: ({ kv }) => kv.set("text", "no number"),
    async run({ fs, kv }) {
      await Promise.all([
        ...times(25, (i) => kv.set(`k${i}`, i)),
        rejectsWith("ENOENT", fs.rename("/missing", "/b")),
        rejectsWith("EINVAL", kv.increment("text")),
        ...times(25, (i) => kv.set(`k${25 + i}`, i)),
      ]);
      assert.equal((await kv.scan("k")).length, 50);
    },
  },
  {
    name: "no increment or update is lost between connections",
    given: ({ kv }) => kv.set("k", 100),
    async run({ kv, apart }) {
      const all = [kv, (await apart()).kv, (await apart()).kv];
      const sums = await Promise.all(all.flatMap((on) => times(10, () => on.increment("k", -2))));
      assert.deepEqual(new Set(sums), new Set(times(30, (i) => 98 - 2 * i)));
      await Promise.all(
        all.flatMap((on, i) => times(3, () => on.update<number[]>("list", (list = []) => [...list, i]))),
      );
      assert.deepEqual((await kv.get<number[]>("list"))?.sort(), [0, 0, 0, 1, 1, 1, 2, 2, 2]);
      await rejectsWith("EINVAL", kv.increment("k", Number.MAX_SAFE_INTEGER));
    },
  },
];

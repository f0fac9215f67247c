import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { collect, KIB, MIB, noise, pathsOf, sameBytes, seeded } from "../helpers.js";
import type { SceneCase } from "../scene.js";
import { rejectsWith } from "../store/fixtures.js";

export const contentCases: readonly SceneCase[] = [
  {
    name: "text and bytes come back as they went in, and parents are created",
    async run({ fs, apart }) {
      const text = "\ufeffnul \0 雪 \u{1F422} ' \\\r\n";
      const bytes = noise(600 * KIB);
      await fs.writeFile("/d/e/text", text);
      await fs.writeFile("d/bytes", bytes);
      await fs.writeFile("/hex", "00ff", "hex");
      await fs.writeFile("/view", new Uint8Array([1, 2, 3, 4]).subarray(1, 3));
      const other = (await apart()).fs;
      assert.equal(await other.readFile("/d/e/text", "utf8"), text);
      sameBytes(await other.readFile("/d/bytes"), bytes);
      assert.equal(await other.readFile("/hex", { encoding: "base64" }), "AP8=");
      assert.deepEqual([...(await other.readFile("/view"))], [2, 3]);
    },
  },
  {
    name: "a file overwritten with nothing reads as empty",
    given: { "/a": "full", "/b": "full" },
    async run({ fs }) {
      await fs.writeFile("/a", "");
      await fs.writeFile("/b", Readable.from([]));
      for (const path of ["/a", "/b"]) {
        assert.deepEqual([await fs.readFile(path, "utf8"), (await fs.stat(path)).size], ["", 0]);
      }
    },
  },
  {
    name: "a buffer that was written or read stays the caller's own",
    async run({ fs }) {
      const buffer = Buffer.from("one");
      const writing = fs.writeFile("/a", buffer);
      buffer.fill("x");
      await writing;
      (await fs.readFile("/a")).fill("y");
      assert.equal(await fs.readFile("/a", "utf8"), "one");
      await fs.writeFile("/b", refilled(buffer, "1", "2"));
      assert.equal(await fs.readFile("/b", "utf8"), "111222");
    },
  },
  {
    name: "flags create only or append, and a mode applies to a new file",
    given: { "/a": "old" },
    async run({ fs }) {
      await rejectsWith("EEXIST", fs.writeFile("/a", "new", { flag: "wx" }));
      await fs.writeFile("/a", "er", { flag: "a", mode: 0o600 });
      await fs.writeFile("/b", "new", { flag: "wx", mode: 0o600 });
      await fs.appendFile("/d/k", "first");
      assert.deepEqual([await fs.readFile("/a", "utf8"), await fs.readFile("/d/k", "utf8")], ["older", "first"]);
      assert.deepEqual([(await fs.stat("/a")).mode, (await fs.stat("/b")).mode], [0o100644, 0o100600]);
    },
  },
  {
    name: "a version is the revision of the last change, and a stale one gives ECONFLICT",
    given: { "/a": "old" },
    async run({ afs, fs }) {
      const old = (await fs.stat("/a")).version;
      await fs.writeFile("/b", "other", { ifVersion: 0 });
      const { version } = await fs.writeFile("/a", "new", { ifVersion: old });
      assert.deepEqual([await afs.history.head(), (await fs.stat("/a")).version], [version, version]);
      for (const ifVersion of [0, old]) {
        await rejectsWith("ECONFLICT", fs.writeFile("/a", "lost", { ifVersion }));
        await rejectsWith("ECONFLICT", fs.write("/a", "lost", { ifVersion }));
        await rejectsWith("ECONFLICT", fs.remove("/a", { ifVersion }));
      }
      await rejectsWith("ECONFLICT", fs.writeFile("/d/k", "lost", { ifVersion: version }));
      assert.deepEqual(await fs.remove("/a", { ifVersion: version }), { version: 0 });
      assert.deepEqual(await pathsOf(fs), ["/b"]);
    },
  },
  {
    name: "random writes, appends, truncations and copies agree with a buffer",
    given: ({ fs }) => fs.writeFile("/a", noise(300 * KIB)).then(() => fs.write("/a", noise(9, 2), { offset: 5 })),
    async run({ fs }) {
      const random = seeded(7);
      // Most offsets lie beside the edge of a stored chunk, where mistakes are made.
      const offset = () => (random(3) ? Math.max(random(3) * 256 * KIB + random(9) - 4, 0) : random(600 * KIB));
      const resized = (bytes: Buffer, size: number) => Buffer.concat([bytes], size);
      let model = Buffer.concat([noise(5), noise(9, 2), noise(300 * KIB).subarray(14)]);
      let copied = model;
      await fs.copy("/a", "/b");
      for (let step = 0; step < 40; step++) {
        const data = noise(1 + random(random(8) ? 12 : 280 * KIB), step);
        const [kind, at] = [random(8), offset()];
        if (kind < 4) {
          await fs.write("/a", data, { offset: at });
          model = resized(model, Math.max(model.length, at + data.length));
          model.set(data, at);
        } else if (kind < 6) {
          await fs.appendFile("/a", data);
          model = Buffer.concat([model, data]);
        } else if (kind < 7) {
          await fs.truncate("/a", at);
          model = resized(model, at);
        } else {
          sameBytes(await fs.readFile("/b"), copied, `the copy at step ${step}`);
          await fs.copy("/a", "/b");
          copied = model;
        }
        const [from, length] = [offset(), random(300 * KIB)];
        sameBytes(await fs.read("/a", { offset: from, length }), model.subarray(from, from + length), `step ${step}`);
      }
      sameBytes(await fs.readFile("/a"), model);
      sameBytes(await fs.readFile("/b"), copied);
    },
  },
  {
    name: "a file reaches 1 TiB by range, and holes read as zeros",
    given: { "/a": "start" },
    async run({ afs, fs }) {
      const limit = 2 ** 40;
      await fs.write("/a", "end", { offset: limit - 3 });
      assert.equal((await fs.stat("/a")).size, limit);
      assert.equal(String(await fs.read("/a", { offset: limit - 5, length: 99 })), "\0\0end");
      assert.equal(String(Buffer.concat(await collect(fs.createReadStream("/a", { start: 3, end: 6 })))), "rt\0\0");
      assert.equal((await fs.read("/a", { offset: limit + 1 })).length, 0);
      await assert.rejects(fs.appendFile("/a", "!"), { code: "EFBIG", message: /1 TiB/ });
      await rejectsWith("EFBIG", fs.truncate("/a", limit + 1));
      await assert.rejects(fs.readFile("/a"), { code: "EFBIG", message: /2 GiB/ });
      assert.ok((await afs.usage()).storedBytes < KIB);
      await fs.truncate("/a", 2);
      await fs.truncate("/a", 4);
      assert.equal(await fs.readFile("/a", "utf8"), "st\0\0");
    },
  },
  {
    name: "a long stream appears whole, blocks nobody, and is read back from one revision",
    given: { "/a": "old" },
    async run({ fs }) {
      const bytes = noise(5 * MIB + 1);
      async function* source() {
        yield bytes.subarray(0, 5 * MIB);
        assert.equal(await fs.readFile("/a", "utf8"), "old");
        await fs.writeFile("/b", "meanwhile");
        yield bytes.subarray(5 * MIB);
      }
      await fs.writeFile("/a", source());
      const parts: Buffer[] = [];
      for await (const part of fs.createReadStream("/a")) {
        if (parts.push(part) === 1) await fs.write("/a", "changed", { offset: 4 * MIB }).then(() => fs.remove("/a"));
      }
      sameBytes(Buffer.concat(parts), bytes);
    },
  },
  {
    name: "a stream that fails, or was already used, changes nothing",
    given: { "/a": "old" },
    async run({ fs, apart }) {
      async function* broken() {
        yield "half";
        throw new Error("cut off");
      }
      await assert.rejects(fs.writeFile("/a", broken()), /cut off/);
      await assert.rejects(fs.writeFile("/d/k", broken()), /cut off/);
      await rejectsWith("ENOENT", fs.writeFile("/a", fs.createReadStream("/missing")));
      // A handle's first write waits for the database before it reads its stream.
      const other = (await apart()).fs;
      await assert.rejects(other.writeFile("/a", new Readable().destroy(new Error("failed early"))), /failed early/);
      for (const once of [Readable.from(["\ud83d", "\udc22"]), ["\ud83d", "\udc22"].values()]) {
        await fs.writeFile("/b", once);
        await rejectsWith("EINVAL", fs.writeFile("/b", once));
        assert.equal(await fs.readFile("/b", "utf8"), "\u{1F422}");
      }
      assert.equal(await fs.readFile("/a", "utf8"), "old");
      assert.deepEqual(await pathsOf(fs), ["/a", "/b"]);
    },
  },
  {
    name: "update changes a file, or leaves it if its function throws",
    given: { "/a": "old" },
    async run({ fs }) {
      const { version } = await fs.update("/a", async (bytes) => `${bytes}er`);
      await assert.rejects(
        fs.update("/a", () => Promise.reject(new Error("mine"))),
        /mine/,
      );
      await rejectsWith(
        "EINVAL",
        fs.update("/a", () => undefined as never),
      );
      await rejectsWith(
        "ENOENT",
        fs.update("/b", () => "new"),
      );
      assert.deepEqual([await fs.readFile("/a", "utf8"), (await fs.stat("/a")).version], ["older", version]);
    },
  },
];

function* refilled(buffer: Buffer, ...fills: string[]): Generator<Buffer> {
  for (const fill of fills) yield buffer.fill(fill);
}

import assert from "node:assert/strict";
import { pathsOf } from "../helpers.js";
import type { SceneCase } from "../scene.js";
import { rejectsWith } from "../store/fixtures.js";

export const linkCases: readonly SceneCase[] = [
  {
    name: "a link is listed as a link, and removing its folder leaves its target whole",
    async given({ fs }) {
      await fs.writeFile("/keep/k", "kept");
      await fs.mkdir("/scratch");
      await fs.symlink("/keep", "/scratch/l");
    },
    async run({ fs }) {
      assert.deepEqual(
        (await fs.readdir("/scratch")).map(({ name, type }) => [name, type]),
        [["l", "symlink"]],
      );
      assert.deepEqual(await pathsOf(fs, "/scratch"), ["/scratch/l"]);
      await rejectsWith("ENOTDIR", fs.remove("/scratch/l/"));
      await fs.remove("/scratch");
      assert.deepEqual(await pathsOf(fs), ["/keep", "/keep/k"]);
      assert.equal(await fs.readFile("/keep/k", "utf8"), "kept");
    },
  },
  {
    name: "links are followed as the kernel follows them",
    given: { "/d/e/f": "f", "/d/k": "k" },
    async run({ fs }) {
      await fs.symlink("d/e", "/l");
      await fs.symlink("../new", "/d/e/dangling");
      assert.equal(await fs.realpath("/l/../k"), "/d/k");
      assert.equal(await fs.exists("/l/dangling"), false);
      await rejectsWith("EEXIST", fs.writeFile("/l/dangling", "", { flag: "wx" }));
      await fs.writeFile("/l/dangling", "through");
      assert.equal(await fs.readFile("/d/new", "utf8"), "through");
      await fs.rename("/l", "/moved");
      assert.deepEqual([await fs.readlink("/moved"), await fs.readFile("/moved/f", "utf8")], ["d/e", "f"]);
    },
  },
  {
    name: "40 links are followed, and no more",
    async given({ fs }) {
      await fs.writeFile("/0", "end");
      for (let i = 1; i <= 41; i++) await fs.symlink(String(i - 1), `/${i}`);
      await fs.symlink("self", "/self");
    },
    async run({ fs }) {
      assert.equal(await fs.readFile("/40", "utf8"), "end");
      await assert.rejects(fs.readFile("/41"), { code: "ELOOP", message: /40/ });
      await rejectsWith("ELOOP", fs.writeFile("/self", ""));
      await fs.symlink("self/", "/slash");
      await rejectsWith("EISDIR", fs.writeFile("/slash", ""));
      assert.equal(await fs.exists("/self"), false);
    },
  },
  {
    name: "neither .. nor a link leads above the root",
    given: { "/d/k": "mine" },
    async run({ fs }) {
      await fs.symlink("../../../..", "/d/up");
      await fs.symlink("/", "/d/top");
      for (const root of ["/../..", "/d/up", "/d/top", "/d/top/..", "/d/up/d/up/.."]) {
        assert.equal(await fs.realpath(root), "/");
        assert.equal(await fs.readFile(`${root}/d/k`, "utf8"), "mine");
        await rejectsWith("ENOENT", fs.readFile(`${root}/a`));
        await fs.appendFile(`${root}/b`, "x");
      }
      await fs.rename("/b", "/../c");
      await fs.copy("/c", "/d/up/../e");
      assert.deepEqual(await pathsOf(fs, "/.."), ["/c", "/d", "/d/k", "/d/top", "/d/up", "/e"]);
      assert.equal(await fs.readFile("/e", "utf8"), "xxxxx");
    },
  },
];

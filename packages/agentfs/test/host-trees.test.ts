import { linkSync, mkdirSync, readFileSync, realpathSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { backends } from "@agentfs/test-servers";
import { expect, it } from "vitest";
import { describeHost, hostFolder, openOn } from "./fixtures.js";

const STORE = realpathSync(fileURLToPath(new URL("../../../node_modules/.pnpm", import.meta.url)));
const PACKAGES = /^(kysely|zod|mysql2|pg|pg-[a-z-]+|diff|isomorphic-git|fast-check|vitest|lru-cache|@types\+node)@/;

it.each(backends)("imports and exports thousands of real files identically on $name", async (backend) => {
  const { afs } = await openOn(backend);
  const counts = await afs.importDirectory(STORE, "/modules", { filter: (path) => PACKAGES.test(path) });
  expect(counts.files).toBeGreaterThan(2000);
  expect(counts.symlinks).toBeGreaterThan(0);
  const target = hostFolder();
  expect({ ...(await afs.exportDirectory("/modules", target)), skipped: [] }).toEqual(counts);
  const exported = describeHost(target, crc32);
  const packages = exported.filter(({ path }) => !path.includes("/")).map(({ path }) => path);
  const originals = new Map(
    packages.flatMap((name) => describeHost(STORE, crc32, name)).map((each) => [each.path, each]),
  );
  expect(exported.length).toBe(originals.size + packages.length);
  const differs = ({ path, mode, body, mtimeMs }) => {
    const original = originals.get(path);
    // Node sets times to the microsecond.
    return mode !== original?.mode || body !== original.body || Math.abs(mtimeMs - original.mtimeMs) > 0.005;
  };
  expect(exported.filter(({ path }) => path.includes("/")).filter(differs)).toEqual([]);
  expect(await afs.check()).toEqual({ ok: true, problems: [] });
});

it("never writes outside the target, whatever links the tree or the target holds", async () => {
  const { afs } = await openOn();
  const [outside, target] = [hostFolder(), hostFolder()];
  const secret = join(outside, "secret");
  writeFileSync(secret, "untouched");
  const before = [describeHost(outside), statSync(outside).mtimeMs];
  symlinkSync(outside, join(target, "folder"));
  symlinkSync(outside, join(target, "link"));
  symlinkSync(secret, join(target, "file"));
  symlinkSync(join(outside, "new"), join(target, "dangling"));
  linkSync(secret, join(target, "hard"));
  mkdirSync(join(target, "deep"));
  symlinkSync(outside, join(target, "deep/er"));
  const files = ["folder/secret", "file", "dangling", "hard", "deep/er/secret", "..\\secret"];
  for (const path of files) await afs.fs.writeFile(path, "exported", { mode: 0o4777 });
  await afs.fs.symlink(secret, "/link");
  await afs.fs.symlink(outside, "/later");
  await afs.exportDirectory("/", target);
  // The link that the first export made now stands where the second has a folder.
  await afs.fs.remove("/later");
  await afs.fs.writeFile("/later/secret", "exported");
  await afs.exportDirectory("/", target);
  expect([describeHost(outside), statSync(outside).mtimeMs]).toEqual(before);
  for (const path of [...files, "later/secret"]) expect(readFileSync(join(target, path), "utf8")).toBe("exported");
  expect(statSync(join(target, "file")).mode).toBe(0o100777);
});

it("imports hard links as copies, follows no link, and leaves nothing when aborted", async () => {
  const { afs } = await openOn();
  const source = hostFolder();
  writeFileSync(join(source, "a"), "text");
  linkSync(join(source, "a"), join(source, "b"));
  symlinkSync("..", join(source, "up"));
  await expect(afs.importDirectory(source, "/in", { signal: AbortSignal.abort("enough") })).rejects.toBe("enough");
  await expect(afs.importDirectory(join(source, "none"))).rejects.toMatchObject({
    name: "AgentFSError",
    code: "ENOENT",
  });
  expect(await afs.history.head()).toBe(0);
  expect(await afs.importDirectory(source, "/in")).toMatchObject({ files: 2, symlinks: 1, directories: 0 });
  await afs.fs.appendFile("/in/a", "!");
  expect(await afs.fs.readFile("/in/b", "utf8")).toBe("text");
});

import { execFileSync } from "node:child_process";
import { existsSync, promises as real } from "node:fs";
import { join } from "node:path";
import { toNodeFs } from "agentfs";
import fc from "fast-check";
import git from "isomorphic-git";
import { expect, it, onTestFinished } from "vitest";
import { hostFolder, openOn } from "./fixtures.js";

const name = fc.constantFrom("a", "b", "c");
const path = fc
  .tuple(
    fc.array(name, { minLength: 1, maxLength: 2 }),
    fc.constantFrom("", "", "", "", "", "", "/", "/a", "//b", "/./c"),
  )
  .map(([names, end]) => names.join("/") + end);
const text = fc.constantFrom("", "x", "longer 雪");
const call = (method, ...args) => fc.tuple(fc.constant(method), ...args);
const options = (fields) => fc.record(fields);

/** Links only lead sideways or down, so that nothing on the host leaves its folder. */
const operation = fc.oneof(
  { weight: 3, arbitrary: call("writeFile", path, text, options({ flag: fc.constantFrom("w", "wx", "a", "ax") })) },
  { weight: 3, arbitrary: call("mkdir", path, options({ recursive: fc.boolean() })) },
  { weight: 2, arbitrary: call("symlink", path, path) },
  { weight: 2, arbitrary: call("rename", path, path) },
  call("appendFile", path, text),
  call("truncate", path, fc.nat(12)),
  call("copyFile", path, path, fc.nat(1)),
  call("chmod", path, fc.constantFrom(0o700, 0o755)),
  call("rm", path, options({ recursive: fc.boolean(), force: fc.boolean() })),
  ...["unlink", "rmdir", "readFile", "readdir", "readlink", "realpath", "stat", "lstat", "access"].map((method) =>
    call(method, path),
  ),
);

/** Takes out what differs on purpose, as docs/api.md lists it. */
function comparable(root, method, args) {
  if (method === "rm") return [args[0].replace(/\/$/, ""), args[1]];
  // Node deletes the destination when the source turns out to be a folder.
  if (method === "copyFile" && existsSync(`${root}/${args[0]}/`)) return [args[0], "missing/file"];
  return args;
}

async function outcome(fs, root, method, args) {
  const paths = method === "symlink" ? [1] : method === "rename" || method === "copyFile" ? [0, 1] : [0];
  try {
    const result = await fs[method](...args.map((arg, i) => (paths.includes(i) ? `${root}/${arg}` : arg)));
    if (method === "mkdir") return { created: result !== undefined };
    if (method === "readdir") return result.sort();
    if (method.endsWith("stat")) return { mode: result.mode, size: result.isDirectory() ? 0 : result.size };
    return result && String(result).replace(root, "");
  } catch ({ code }) {
    if (method === "mkdir" && args[1].recursive && code === "ENOTDIR") return { code: "ENOENT" };
    return { code: code === "ERR_FS_EISDIR" ? "EISDIR" : code };
  }
}

async function treeOf(fs, folder) {
  const tree = {};
  for (const entry of await fs.readdir(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    const read = entry.isDirectory() ? treeOf(fs, path) : entry.isFile() ? fs.readFile(path, "hex") : fs.readlink(path);
    tree[entry.name] = [await read, (await fs.lstat(path)).mode];
  }
  return tree;
}

it("gives the results and error codes of node:fs for random operations", async () => {
  const umask = process.umask(0o022);
  onTestFinished(() => void process.umask(umask));
  const { afs } = await openOn();
  const ours = toNodeFs(afs.fs).promises;
  const top = hostFolder();
  let runs = 0;
  const property = fc.asyncProperty(
    fc.array(operation, { minLength: 1, maxLength: 60, size: "max" }),
    async (operations) => {
      const root = join(top, String(runs++));
      for (const fs of [real, ours]) await fs.mkdir(root, { recursive: true });
      for (const [method, ...given] of operations) {
        const args = comparable(root, method, given);
        expect(await outcome(ours, root, method, args), method).toEqual(await outcome(real, root, method, args));
      }
      expect(await treeOf(ours, root)).toEqual(await treeOf(real, root));
    },
  );
  await fc.assert(property, { seed: 20, numRuns: 200 });
  await afs.fs.writeFile("/file", "");
  await expect(ours.mkdir("/file/a/b", { recursive: true })).rejects.toMatchObject({ code: "ENOTDIR", errno: -20 });
  expect(await afs.check()).toEqual({ ok: true, problems: [] });
});

it("lets isomorphic-git commit, and git accepts the export", async () => {
  const { afs } = await openOn();
  const repo = { fs: toNodeFs(afs.fs), dir: "/repo" };
  const commit = async (message) => {
    await git.add({ ...repo, filepath: "." });
    return git.commit({ ...repo, message, author: { name: "agent", email: "agent@example.com" } });
  };
  await git.init({ ...repo, defaultBranch: "main" });
  await afs.fs.writeFile("/repo/src/run.sh", "echo one\n", { mode: 0o755 });
  await afs.fs.symlink("src/run.sh", "/repo/link");
  const first = await commit("first");
  await git.branch({ ...repo, ref: "old" });
  await afs.fs.writeFile("/repo/src/run.sh", "echo one two\n");
  await afs.fs.writeFile("/repo/docs/雪.bin", Buffer.of(0, 255));
  const second = await commit("second");
  await git.checkout({ ...repo, ref: "old" });
  expect(await afs.fs.readFile("/repo/link", "utf8")).toBe("echo one\n");
  await git.checkout({ ...repo, ref: "main" });

  const cwd = hostFolder();
  await afs.exportDirectory("/repo", cwd);
  const run = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  expect(run("fsck", "--strict", "--full", "--no-dangling")).toBe("");
  expect(run("log", "--format=%H")).toBe(`${second}\n${first}\n`);
  expect(run("status", "--porcelain")).toBe("");
});

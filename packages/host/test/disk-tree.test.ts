import { execFile } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { DiskTree, scanFolder } from "@agentfs/host";
import { collect } from "@agentfs/tree";
import { expect, it, onTestFinished } from "vitest";

const run = promisify(execFile);

function folder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "agentfs-test-")));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

it("loses no write of processes that update, append to and swap one file", async () => {
  const root = folder();
  const script = `
    import { DiskTree } from "@agentfs/host";
    import { collect, entryOf } from "@agentfs/tree";
    const [tree, how] = [new DiskTree(process.argv[1]), process.argv[2]];
    const line = Buffer.from(how + "\\n");
    async function swap() {
      const view = await tree.view();
      const node = await view.open("/f");
      const content = [await collect(view.stream(node)), line];
      if (!(await tree.swap("/f", entryOf(node), { type: "file", mode: 0o644, content }))) await swap();
    }
    const update = () => tree.update("/f", async (old) => Buffer.concat([old, line]));
    const append = () => tree.write("/f", [line], { flag: "a" });
    for (let i = 0; i < 40; i++) await { swap, update, append }[how]();`;
  writeFileSync(join(root, "f"), "");
  const ways = ["append", "swap", "update"];
  const cwd = new URL("..", import.meta.url);
  await Promise.all(
    ways.map((how) => run(process.execPath, ["--input-type=module", "-e", script, root, how], { cwd })),
  );
  expect(readFileSync(join(root, "f"), "utf8").trim().split("\n").sort()).toEqual(
    ways.flatMap((how) => Array(40).fill(how)),
  );
  expect(readdirSync(root)).toEqual(["f"]);
});

it("reads nothing through a link that has taken a listed folder's place", async () => {
  const [root, outside] = [folder(), folder()];
  mkdirSync(join(root, "d"));
  for (const place of [join(root, "d"), outside]) writeFileSync(join(place, "f"), "text");
  const view = await new DiskTree(root).view();
  const [dir, file] = [await view.open("/d"), await view.open("/d/f")];
  rmSync(join(root, "d"), { recursive: true });
  symlinkSync(outside, join(root, "d"));
  expect(await view.list([{ folder: dir }])).toEqual([{ nodes: [] }]);
  expect(await view.read([file])).toEqual([undefined]);
  await expect(collect(view.stream(file))).rejects.toMatchObject({ code: "EBUSY" });
  expect(view.unreadable).toEqual(["/d", "/d/f"]);
});

it("scans what find lists, and says what can be no part of a tree", async () => {
  const root = folder();
  await run("sh", ["-c", "mkdir -p a/b skip/c; touch a/b/f $(printf 'odd\\377'); ln -s a l; mkfifo pipe"], {
    cwd: root,
  });
  const found = [...scanFolder(root, (path) => path !== "skip")];
  const { stdout } = await run("find", [".", "-mindepth", "1", "-name", "skip", "-prune", "-o", "-print"], {
    cwd: root,
  });
  expect(found.map(({ path }) => `.${path}`).sort()).toEqual(stdout.trim().split("\n").sort());
  expect(found.flatMap(({ reason }) => reason ?? []).sort()).toEqual([
    "it is a socket, a pipe or a device",
    "its name is not UTF-8",
  ]);
});

it("lets Node find linked modules after it has met a pipe", async () => {
  const script = `
    const { readEntry } = await import("@agentfs/host");
    readEntry(process.argv[1], "/pipe");
    console.log(import.meta.resolve("vitest"));`;
  const root = folder();
  await run("mkfifo", [join(root, "pipe")]);
  const { stdout } = await run(process.execPath, ["--input-type=module", "-e", script, root], {
    cwd: import.meta.dirname,
  });
  expect(stdout).toContain("/.pnpm/");
});

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { chmod, mkdir, readdir, readFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { disk, openKit, start, tempFolder, turnOf } from "./helpers.js";

const run = promisify(execFile);

it("keeps files in .agentfs/files, after the toolkit has closed", async () => {
  const directory = await tempFolder();
  const kit = await openKit({ filesystem: true, directory });
  const writing = turnOf(kit).ok("write_file", { path: "/a", content: "kept" });
  await kit.close();
  expect(await readFile(join(directory, ".agentfs/files/a"), "utf8")).toBe("kept");
  await writing;
  await expect(turnOf(kit).turn.call("ls")).rejects.toMatchObject({ code: "ECLOSED" });
});

it("follows no link out of the root", async () => {
  const outer = await disk.create();
  await outer.put({ "/canary": "secret", "/root2/canary": "secret", "/root/a": "A" });
  await outer.link("..", "/root/up");
  await outer.link("../root2", "/root/sibling");
  await outer.link(outer.location, "/root/absolute");
  await outer.link("../new", "/root/dangling");
  await outer.link(join(outer.location, "root/a"), "/root/inside");
  const { ok, fails } = turnOf(await openKit({ filesystem: { baseDirectory: join(outer.location, "root") } }));
  for (const path of ["/up/canary", "/sibling/canary", "/absolute/canary", "/dangling", "/../canary"]) {
    expect(await fails("read_file", { path })).toContain("outside");
    expect(await fails("write_file", { path, content: "", overwrite: true })).toContain("outside");
  }
  await fails("delete_file", { path: "/up/canary" });
  await fails("move_file", { source: "/a", destination: "/up/a" });
  await fails("ls", { path: "/up" });
  expect(await ok("grep", { pattern: "secret" })).toBe("No matches.");
  expect(await ok("read_file", { path: "/inside" })).toBe("A");
  await ok("delete_file", { path: "/up", recursive: true });
  expect([await outer.names("/"), await outer.text("/canary")]).toEqual([["canary", "root", "root2"], "secret"]);
});

it("neither lists a pipe nor waits on one", async () => {
  const { location, fails, json } = await start(disk);
  await run("mkfifo", [join(location, "pipe")]);
  expect(await json("ls", {})).toEqual([]);
  expect(await fails("read_file", { path: "/pipe" })).toContain("a pipe");
});

it("serves a page of a file that is too large to load", async () => {
  const { location, ok, fails } = await start(disk, { "/huge": "line\n".repeat(100_000) });
  await truncate(join(location, "huge"), 2 ** 33);
  expect(await ok("read_file", { path: "/huge", limit: 1 })).toContain("8,589,934,587 more bytes");
  expect(await fails("edit_file", { path: "/huge", old_string: "a", new_string: "b" })).toContain("too large to edit");
});

it("takes over the lock of a process that died", async () => {
  const { location, touch, ok, names } = await start(disk, { "/a": "old" });
  const lock = `/.agentfs-tmp-${createHash("sha256").update("a").digest("hex").slice(0, 16)}.lock`;
  await mkdir(join(location, lock));
  await touch(lock, Date.now() - 60_000);
  await ok("edit_file", { path: "/a", old_string: "old", new_string: "new" });
  expect(await names("/")).toEqual(["a"]);
});

it("notes what it may not read, and respects a write-protected file", async () => {
  const place = await disk.create();
  await place.put({ "/a": "hit", "/locked": "hit", "/shut/b": "hit" });
  await Promise.all([
    place.chmod("/", 0o777),
    place.chmod("/a", 0o444),
    place.chmod("/locked", 0),
    place.chmod("/shut", 0),
  ]);
  // Permissions do not bind root, so the calls are made by a process that has given that up.
  const script = `
    const { createToolkit } = await import("@agentfs/toolkit");
    const turn = (await createToolkit({ filesystem: { baseDirectory: process.argv[1] } })).turn({ trust: "agent" });
    if (process.getuid() === 0) process.setuid("nobody");
    const calls = [
      ["grep", { pattern: "hit" }],
      ["grep", { pattern: "hit", path: "/locked" }],
      ["ls", { path: "/shut" }],
      ["write_file", { path: "/a", content: "", overwrite: true }],
    ];
    console.log(JSON.stringify(await Promise.all(calls.map((call) => turn.call(...call)))));`;
  const { stdout } = await run(process.execPath, ["--input-type=module", "-e", script, place.location], {
    cwd: new URL("..", import.meta.url),
  }).finally(() => chmod(join(place.location, "shut"), 0o700));
  const [found, ...refused] = JSON.parse(stdout);
  expect(found.text).toBe('/a:1:hit\n\n[Left out, being unreadable: "/shut", "/locked".]');
  expect(refused).toMatchObject(Array(3).fill({ isError: true, text: expect.stringContaining("permissions") }));
  expect(stdout).not.toContain(place.location);
  expect(await readdir(place.location)).toHaveLength(3);
});

it.for([
  ["a read-only folder below it", "/top/m", 0o555],
  ["a read-only folder above it", "/", 0o555],
  ["another user's file in a sticky folder", "/top/m", 0o1777],
])("deletes nothing of a tree with %s", async ([, folder, mode], { skip }) => {
  skip(mode === 0o1777 && process.getuid() !== 0, "only root can act as a second user");
  const place = await disk.create();
  await place.put({ "/top/a": "", "/top/m/b": "", "/top/z": "", "/free/m/c": "" });
  for (const each of ["/", "/top", "/top/m", "/free", "/free/m"]) await place.chmod(each, 0o777);
  await place.chmod("/free/m/c", 0o444);
  await place.chmod(folder, mode);
  const script = `
    const { createToolkit } = await import("@agentfs/toolkit");
    const turn = (await createToolkit({ filesystem: { baseDirectory: process.argv[1] } })).turn({ trust: "creator" });
    if (process.getuid() === 0) process.setuid("nobody");
    const remove = (path) => turn.call("delete_file", { path, recursive: true });
    console.log(JSON.stringify([await remove("/top"), await remove("/free/m")]));`;
  const { stdout } = await run(process.execPath, ["--input-type=module", "-e", script, place.location], {
    cwd: new URL("..", import.meta.url),
  }).finally(() => place.chmod(folder, 0o777));
  expect(JSON.parse(stdout)).toMatchObject([
    { isError: true, text: expect.stringContaining("permissions") },
    { isError: false },
  ]);
  const left = await readdir(place.location, { recursive: true });
  expect(left.sort()).toEqual(["free", "top", "top/a", "top/m", "top/m/b", "top/z"]);
});

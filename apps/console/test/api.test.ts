import { join } from "node:path";
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { called, databaseOn, open, serve, temporaryFolder } from "./harness.js";

const linesOf = ({ hunks }) => hunks.flatMap(({ lines }) => lines);

describe.each(backends.filter(({ shared }) => shared))("on $name", (backend) => {
  it("filters and charts calls, and its pulse follows them", async () => {
    const afs = await open({ db: await databaseOn(backend) });
    const { ask } = await serve(afs);
    const start = Date.UTC(2020, 0, 1);
    for (let i = 0; i < 6; i++) {
      const startedAt = start + i * 600_000;
      await afs.tools.record({ name: i < 4 ? "read" : "write", startedAt, error: i % 3 === 0 ? "no" : undefined });
    }
    const count = async (filter) => (await ask("calls", filter)).rows.length;
    expect(await count({ name: "read", status: "error" })).toBe(2);
    expect(await count({ since: start + 1, until: start + 1_200_000 })).toBe(2);
    expect([await count({ agent: "writer" }), await count({ agent: "other" }), await count({ lastMs: 1e6 })]).toEqual([
      6, 0, 0,
    ]);
    const { bucketMs, bars } = await ask("chart");
    expect([bucketMs, bars.length, bars[0]]).toEqual([60_000, 51, { start, calls: 1, failed: 1, pending: 0 }]);
    expect(bars.filter(({ calls }) => calls > 0)).toHaveLength(6);

    const pulses = [await ask("pulse")];
    const slow = await afs.tools.start("slow");
    for (let i = 0; i < 8; i++) await called(afs, "quick", () => {});
    pulses.push(await ask("pulse"));
    await afs.tools.success(slow);
    pulses.push(await ask("pulse"));
    expect(new Set(pulses.map(({ calls }) => calls)).size).toBe(3);
  });

  it("finds agents, failed commands, a key's versions, earlier merges and who wrote an undo's conflict", async () => {
    const afs = await open({ db: await databaseOn(backend) });
    await using later = await afs.workspaces.open("main", { agent: "later" });
    await called(afs, "create", () => afs.fs.writeFile("/a", "first\n"));
    const run = await afs.runs.track("chat", {}, async ({ id }) => {
      await called(afs, "edit", () => afs.fs.writeFile("/a", "second\n"));
      await afs.track("execute", {}, ({ setExitCode }) => setExitCode(3));
      return id;
    });
    await called(later, "fix", () => later.fs.writeFile("/a", "third\n"));
    await using fork = await afs.fork("try");
    await fork.kv.set("k", 1);
    const { revision } = await afs.merge("try");
    await afs.kv.delete("k");
    const { ask } = await serve(afs);

    expect(await ask("agents")).toEqual(["later", "writer"]);
    expect((await ask("statistics")).filter(({ exited }) => exited)).toMatchObject([{ name: "execute", exited: 1 }]);
    expect(await ask("runWork", { id: run })).toMatchObject({ calls: { count: 2, failed: 1 }, changes: { total: 1 } });
    const versions = (await ask("keyHistory", { namespace: "writer", key: "k" })).rows;
    expect(versions.map(({ preview }) => preview)).toEqual([undefined, "1"]);
    expect(await ask("merges", { from: "try" })).toMatchObject([{ revision, undone: "no" }]);
    const { conflicts, proposal, changes } = await ask("preview", { action: { kind: "undo", run } });
    expect(await ask("collision", { span: proposal, stamp: changes.stamp, id: conflicts[0].id })).toMatchObject({
      lines: { hunks: [{ lines: ["-third", "+first"] }] },
      ours: { authors: [{ agent: "later", tool: "fix" }] },
      theirs: { authors: [{ agent: "writer", tool: "create" }] },
    });
  });

  it("merges by the choices given, as a call that can be undone", async () => {
    const afs = await open({ db: await databaseOn(backend) });
    await afs.fs.writeFile("/a", "base\n");
    await using fork = await afs.fork("try");
    for (const [side, text] of [
      [afs, "ours"],
      [fork, "theirs"],
    ]) {
      await side.fs.writeFile("/a", `${text}\n`);
      await side.kv.set("k", text);
    }
    const { ask } = await serve(afs);
    const action = { kind: "merge", from: "try" };
    const { conflicts, unsettled } = await ask("preview", { action });
    const [file, key] = conflicts;
    expect([unsettled, linesOf(file.theirs), linesOf(key.ours)]).toEqual([2, ["-base", "+theirs"], ['+"ours"']]);
    await expect(ask("apply", { action })).rejects.toMatchObject({ code: "ECONFLICT" });

    const { call } = await ask("apply", { action, choices: { [file.id]: "theirs", [key.id]: "ours" } });
    expect([await afs.fs.readFile("/a", "utf8"), await afs.kv.get("k")]).toEqual(["theirs\n", "ours"]);
    expect(await afs.tools.get(call)).toMatchObject({ name: "merge", agent: "console", status: "success" });
    await ask("apply", { action: { kind: "undo", call } });
    expect(await afs.fs.readFile("/a", "utf8")).toBe("ours\n");
  });
});

async function colliding(files) {
  const afs = await open();
  await using fork = await afs.fork("try");
  for (let i = 0; i < files; i++)
    await Promise.all([afs, fork].map((side) => side.fs.writeFile(`/${i}`, side.workspace)));
  const { ask } = await serve(afs);
  const action = { kind: "merge", from: "try" };
  const preview = await ask("preview", { action });
  const choices = Object.fromEntries(preview.conflicts.map(({ id }) => [id, "theirs"]));
  return { afs, ask, action, preview, choices };
}

it("does not apply a choice to a file that has changed since it was shown", async () => {
  const { afs, ask, action, choices } = await colliding(1);
  await afs.fs.writeFile("/0", "newer");
  await expect(ask("apply", { action, choices })).rejects.toMatchObject({ code: "ECONFLICT" });
  expect(await afs.fs.readFile("/0", "utf8")).toBe("newer");
});

it("settles the conflicts past those it lists with one choice", async () => {
  const { ask, action, preview, choices } = await colliding(25);
  expect([preview.conflicts.length, preview.unlisted, preview.unsettled]).toEqual([20, 5, 25]);
  expect(await ask("apply", { action, choices, unlisted: "ours" })).toMatchObject({ files: 20 });
});

it("does not let that choice settle a conflict that came after the preview", async () => {
  const { afs, ask, action, choices } = await colliding(21);
  const { proposal, plan, changes } = await ask("preview", { action, choices, unlisted: "ours" });
  await using fork = await afs.workspaces.open("try");
  for (const side of [afs, fork]) await side.fs.writeFile("/unseen", side.workspace);
  const applying = ask("apply", { ...proposal, ifPlan: plan, stamp: changes.stamp });
  await expect(applying).rejects.toMatchObject({ code: "ECONFLICT" });
  expect(await afs.fs.readFile("/0", "utf8")).toBe("main");
});

it("gives the lines of each kind of change", async () => {
  const afs = await open();
  await afs.fs.writeFile("/old", "one\ntwo\n");
  await afs.fs.writeFile("/gone", "-- a\n");
  await afs.kv.set("k", { n: 1 });
  const call = await called(afs, "mixed", async () => {
    await afs.fs.rename("/old", "/new");
    await afs.fs.appendFile("/new", "@@ -9,9 +9,9 @@\n");
    await afs.fs.remove("/gone");
    await afs.fs.writeFile("/bin", Buffer.from([0, 1]));
    await afs.fs.writeFile("/long", "x\n".repeat(2500));
    await afs.kv.set("k", { n: 2 });
  });
  await afs.kv.set("k", { n: 3 });
  const { ask } = await serve(afs);
  const span = { call };
  const { rows, total } = await ask("changes", { span });
  const diffOf = (path) => ask("fileDiff", { span, ...rows.find((row) => row.path === path) });
  expect(total).toBe(5);
  expect(linesOf(await diffOf("/new"))).toEqual([" one", " two", "+@@ -9,9 +9,9 @@"]);
  expect(linesOf(await diffOf("/gone"))).toEqual(["--- a"]);
  expect(await diffOf("/bin")).toEqual({ hunks: [], notes: ["The file is binary."] });
  expect((await diffOf("/long")).notes).toEqual(["500 more lines are not shown."]);
  const key = await ask("keyDiff", { span, namespace: "writer", key: "k" });
  expect(linesOf(key)).toEqual([" {", '-  "n": 1', '+  "n": 2', " }"]);
});

it("shows and undoes a call that came by a merge", async () => {
  const afs = await open();
  await using fork = await afs.fork("try");
  const call = await called(fork, "note", () => fork.kv.set("k", 1));
  await afs.merge("try");
  const { ask } = await serve(afs);
  expect(await ask("call", { id: call.slice(-8) })).toMatchObject({ id: call, workspace: "try" });
  expect(linesOf(await ask("keyDiff", { span: { call }, namespace: "writer", key: "k" }))).toEqual(["+1"]);
  await ask("apply", { action: { kind: "undo", call } });
  expect([await afs.kv.get("k"), await fork.kv.get("k")]).toEqual([undefined, 1]);
});

it("offers a merge only of relatives, and follows a name that is used again", async () => {
  const db = join(temporaryFolder(), "agent.db");
  const afs = await open({ db });
  await open({ db, workspace: "stranger" });
  const { ask } = await serve(afs);
  for (const name of ["first", "second"]) {
    const fork = await afs.fork("try");
    await fork.fs.writeFile(`/${name}`, "");
    await fork.close();
    expect((await ask("folder", { workspace: "try", path: "/" })).rows).toMatchObject([{ name }]);
    expect((await ask("workspaces")).rows.filter(({ mergeable }) => mergeable)).toMatchObject([{ name: "try" }]);
    await afs.workspaces.delete("try");
  }
});

it("pages long files and bounds large values", async () => {
  const afs = await open();
  await afs.fs.writeFile("/log", Array.from({ length: 2500 }, (_, i) => `line ${i + 1}\n`).join(""));
  await afs.fs.writeFile("/wide", "x".repeat(9 << 20));
  await afs.kv.set("bytes", Buffer.from([1, 171]));
  const id = await called(afs, "big", () => {}, { text: "y".repeat(500_000) });
  const { ask } = await serve(afs);
  const page = await ask("lines", { path: "/log", line: 2001 });
  expect([page.offset, page.total, page.rows.length, page.rows[0]]).toEqual([2000, 2500, 500, "line 2001"]);
  expect((await ask("blame", { path: "/log", line: 1000 })).rows.at(-1)).toMatchObject({ line: 1000, agent: "writer" });
  expect(await ask("lines", { path: "/wide" })).toMatchObject({ cut: true, rows: [`${"x".repeat(2000)}…`] });
  expect((await ask("key", { namespace: "writer", key: "bytes" })).value.text).toBe("2 bytes\n01 ab");
  expect((await ask("call", { id })).params[0].value.cutFrom).toBe(500_000);
  expect(JSON.stringify(await ask("calls")).length).toBeLessThan(1000);
});

it("opens each hit where it was found: deep in a large file, far along a line, or among lines that end in CR", async () => {
  const afs = await open();
  const rows = Array.from({ length: 2100 }, (_, i) => `${"pad ".repeat(1500)}${i === 1900 ? "néedle" : "hay"}\n`);
  await afs.fs.writeFile("/big.log", rows.join(""));
  await afs.fs.writeFile("/mac.csv", "a,b\rc,d\re,néedle\r");
  await afs.fs.writeFile("/wide.txt", Buffer.from(`\ufeffone\r\n${"pad ".repeat(1500)}néedle\r\n`, "utf16le"));
  const { ask } = await serve(afs);
  for (const [by, query, least] of [
    ["text", "NÉEDLE", 3],
    ["regex", "n.edle", 3],
    ["ranked", "néedle", 2],
  ]) {
    const hits = (await ask("search", { by, query })).rows;
    expect(hits.length, by).toBeGreaterThanOrEqual(least);
    for (const { path, line, mark } of hits) {
      const page = await ask("lines", { path, line, mark });
      expect(page.rows[line - 1 - page.offset], `${by} ${path}`).toMatch(/néedle$/);
    }
  }
  expect(await ask("lines", { path: "/big.log" })).toMatchObject({ hasMore: true, rows: { length: 1000 } });
  expect(await ask("lines", { path: "/big.log", line: 9999 })).toMatchObject({ offset: 2000, total: 2100 });
});

it("searches by text, regular expression, name and glob, also in the past", async () => {
  const afs = await open();
  await afs.fs.writeFile("/docs/Plan.md", "first\nThe Goal\n");
  await afs.fs.writeFile("/docs/Plan.md", "The aim\n");
  const { ask } = await serve(afs);
  const find = async (by, query, at) => (await ask("search", { by, query, at })).rows;
  expect(await find("text", "goal")).toEqual([]);
  expect(await find("text", "goal", "1")).toEqual([{ path: "/docs/Plan.md", line: 2, text: "The Goal" }]);
  expect(await find("regex", "a.m$")).toHaveLength(1);
  for (const query of ["plan", "*.md"]) expect(await find("name", query)).toEqual([{ path: "/docs/Plan.md" }]);
  await expect(find("regex", "(")).rejects.toMatchObject({ code: "EINVAL" });
});

it("counts a failure at the start of a long run", async () => {
  const afs = await open();
  const id = await afs.runs.track("chat", {}, async ({ id }) => {
    for (let i = 0; i < 110; i++) await afs.track("execute", {}, ({ setExitCode }) => setExitCode(i === 0 ? 1 : 0));
    return id;
  });
  expect((await (await serve(afs)).ask("runWork", { id })).calls).toEqual({ count: 100, failed: 1, more: true });
});

it("passes on what an undo cannot reach", async () => {
  const afs = await open();
  const skipped = [{ path: "/disk/a", reason: "it is on a disk mount" }];
  const call = await called(afs, "execute", () => afs.fs.writeFile("/a", "1"));
  await afs.tools.noteElsewhere(call, skipped);
  const { ask } = await serve(afs);
  for (const name of ["preview", "apply"])
    expect(await ask(name, { action: { kind: "undo", call } })).toMatchObject({ skipped });
});

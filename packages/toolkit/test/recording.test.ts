import { randomBytes } from "node:crypto";
import { sqlite } from "@agentfs/db-sqlite";
import { openRecorder } from "@agentfs/recorder";
import { engineOf, openTurn, ToolError } from "@agentfs/toolkit/internal";
import { describe, expect, it, onTestFinished } from "vitest";
import { databases, kinds, openKit, openStore, start, turnOf } from "./helpers.js";

describe.each(databases)("calls on $name", (kind) => {
  it("are recorded, attributed and undone", async () => {
    const { afs, turn, text } = await start(kind, { "/a": "one\ntwo\n" });
    const params = { path: "/a", old_string: "two", new_string: "2" };
    const { id, text: result } = await turn.call("edit_file", params, { externalId: "call_7" });
    expect(await afs.tools.get(id)).toMatchObject({
      name: "edit_file",
      status: "success",
      externalId: "call_7",
      params,
      result,
    });
    expect((await afs.history.blame("/a")).map(({ callId }) => callId)).toEqual([null, id]);
    await afs.history.undo(id);
    expect(await text("/a")).toBe("one\ntwo\n");
  });

  it("are recorded as errors when they fail, and leave no write", async () => {
    const { afs, turn } = await start(kind, { "/a": "x" });
    const head = await afs.history.head();
    const mistakes = [
      ["edit_file", { path: "/a", edits: ["x", "missing"].map((old_string) => ({ old_string, new_string: "y" })) }],
      ["move_file", { source: "/missing", destination: "/new/b" }],
      ["write_file", "not an object"],
      ["", {}],
      [`\ud83d\0${"雪".repeat(500)}`, undefined],
    ];
    for (const [name, input] of mistakes) {
      const { id, text, isError } = await turn.call(name, input);
      expect(isError).toBe(true);
      expect(await afs.tools.get(id)).toMatchObject({ status: "error", error: text });
    }
    const cancelled = await turn.call("delete_file", { path: "/a" }, { signal: AbortSignal.abort() });
    expect(cancelled).toMatchObject({ isError: true, text: expect.stringContaining("cancelled") });
    expect(await afs.history.head()).toBe(head);
  });
});

describe.each(kinds.slice(0, 2))("calls on $name", (kind) => {
  it("are recorded when a recorder is given", async () => {
    const db = sqlite(":memory:");
    onTestFinished(() => db.close());
    for (const recorder of [await openRecorder(db), await openStore()]) {
      const { ok, fails } = await start(kind, {}, { recorder });
      await ok("write_file", { path: "/a", content: "" });
      await fails("read_file", { path: "/b" });
      expect(await (recorder.tools ?? recorder).recent()).toMatchObject([
        { name: "read_file", status: "error" },
        { name: "write_file", status: "success" },
      ]);
    }
  });
});

it("records a call in the workspace that it changes", async () => {
  const [a, b] = [await openStore(), await openStore()];
  const mounts = Object.entries({ a, b }).map(([name, store]) => ({ name, store, writable: true }));
  const { id } = await turnOf(await openKit({ mounts })).turn.call("fs_write", { path: "b/f", content: "" });
  expect(await a.tools.recent()).toEqual([]);
  await b.history.undo(id);
  expect(await b.fs.exists("/f")).toBe(false);
});

it("tells the model of a full quota, and leaves no folder", async () => {
  const afs = await openStore({ quota: { maxBytes: 4 } });
  const { fails } = turnOf(await openKit({ filesystem: afs }));
  expect(await fails("write_file", { path: "/d/a", content: "too long" })).toContain("storage is full");
  expect(await afs.fs.readdir("/")).toEqual([]);
});

it("at the bound on all that is stored, refuses what it cannot record, and still reads and deletes", async () => {
  const afs = await openStore({ quota: { maxStoredBytes: 30_000 } });
  const content = randomBytes(18_000).toString("base64");
  await afs.fs.writeFile("/a", content);
  const { turn, ok } = turnOf(await openKit({ filesystem: afs }));
  const refused = await turn.call("write_file", { path: "/b", content });
  expect(refused).toEqual({ id: "", isError: true, text: expect.stringContaining("storage is full") });
  for (let i = 0; i < 15; i++) await ok("read_file", { path: "/a" });
  expect((await afs.usage()).ownBytes.total).toBeGreaterThan(30_000);
  await ok("delete_file", { path: "/a" });
  expect(await afs.fs.readdir("/")).toEqual([]);
});

it("stores a file that is written and then read ten times in less than two copies", async () => {
  const afs = await openStore();
  const content = randomBytes(37_000).toString("base64").replace(/.{79}/g, "$&\n");
  const { ok } = turnOf(await openKit({ filesystem: afs }));
  await ok("write_file", { path: "/a", content });
  for (let i = 0; i < 10; i++) expect(await ok("read_file", { path: "/a" })).toBe(content);
  expect((await afs.usage()).ownBytes.total).toBeLessThan(2 * content.length);
});

it("stays under a workspace's mount point", async () => {
  const { db, afs, put, link } = await databases[0].create();
  await put({ "/outside": "secret", "/agent/a": "A" });
  await link("../outside", "/agent/up");
  await link("/a", "/agent/absolute");
  const filesystem = await openStore({ db, workspace: afs.workspace, mountPoint: "/agent", readOnly: true });
  const { turn, ok, fails, json } = turnOf(await openKit({ filesystem }));
  expect(turn.tools.map(({ name }) => name)).toEqual(["read_file", "ls", "glob", "grep"]);
  expect(await ok("read_file", { path: "/absolute" })).toBe("A");
  await fails("read_file", { path: "/up" });
  await ok("read_file", { path: (await turn.evict("a", "x".repeat(90_000))).path });
  expect(await json("ls", {})).toEqual(["/a", "/absolute", "/tool_outputs/", "/up"]);
});

describe.each(kinds)("the structured API on $name", (kind) => {
  it("works on files as the tools do", async () => {
    const { kit, text, names } = await start(kind, { "/d/.env": "secret" }, { deny: [".env"] });
    const result = await openTurn(kit, { trust: "creator" }).run("custom", {}, async ({ files }) => {
      await files.append("/d/a", "one\n");
      await files.append("/d/a", Buffer.from("two\n"));
      await files.transform("/d/a", (before) => before.toUpperCase());
      await files.mkdir("/d/empty");
      await files.copy("/d", "/e");
      await files.copy("/d/a", "/b");
      return {
        size: (await files.stat("/e/a")).size,
        exists: [await files.exists("/e/empty"), await files.exists("/d/.env")],
        page: await files.readPage("/b", { lineOffset: 1 }),
        matches: (await files.grep("/e", "TWO")).results,
      };
    });
    expect(result).toMatchObject({
      size: 8,
      exists: [true, false],
      page: { text: "TWO\n", start: { line: 1, char: 4 } },
      matches: [{ path: "/e/a", line: 2, text: "TWO" }],
    });
    expect([await names("/e"), await text("/b")]).toEqual([["a", "empty"], "ONE\nTWO\n"]);
  });

  it("keeps to the turn's trust, and to its cap unless that is lifted", async () => {
    const { kit } = await start(kind, { "/a": "" }, { limits: { callsPerTurn: 1 } });
    const remove = ({ files }) => files.remove("/a");
    const free = openTurn(kit, { trust: "agent", capped: false });
    await expect(free.run("remove", {}, remove)).rejects.toBeInstanceOf(ToolError);
    expect((await free.attempt("remove", {}, remove)).error.code).toBe("EACCES");
    const capped = openTurn(kit, { trust: "creator" });
    await capped.run("remove", {}, remove);
    expect((await capped.attempt("remove", {}, remove)).error.code).toBe("EDQUOT");
  });

  it("lets no call come between the steps of an exclusive one", async () => {
    const { turn, text } = await start(kind, { "/n": "0" });
    const increment = ({ files }) =>
      files.exclusively("/n", async () =>
        files.write("/n", `${Number(await files.readText("/n")) + 1}`, { overwrite: true }),
      );
    await Promise.all(Array.from({ length: 10 }, () => engineOf(turn).run("increment", {}, increment)));
    expect(await text("/n")).toBe("10");
  });
});

it("records and evicts a user's own tool", async () => {
  const afs = await openStore();
  const turn = openTurn(await openKit({ filesystem: afs }), { trust: "agent" });
  const { path } = await turn.track("fetch", { url: "x" }, () => turn.evict(undefined, "x".repeat(90_000)));
  const [call] = await afs.tools.recent();
  expect(call).toMatchObject({ name: "fetch", status: "success" });
  expect(path).toBe(`/tool_outputs/${call.id}.txt`);
  await expect(turn.track("fetch", {}, () => Promise.reject(new RangeError("own")))).rejects.toBeInstanceOf(RangeError);
  expect(["grep", "write_file"].map((name) => turn.annotations(name))).toEqual([
    { readOnlyHint: true, destructiveHint: false },
    { readOnlyHint: false, destructiveHint: true },
  ]);
});

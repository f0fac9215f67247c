import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { verifyExport } from "@agentfs/core";
import { SCHEMAS } from "@agentfs/core/internal";
import { scanAll } from "@agentfs/db/internal";
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { call, freshDatabase, observed, seeded, tablesWith } from "./database.js";

const TABLES = Object.fromEntries(SCHEMAS.flatMap(({ tables }) => tables.map((table) => [table.name, table])));
const { tool_payload: pieces, tool_payload_use: uses, tool_calls: calls } = TABLES;
const CLEAN = { ok: true, problems: [] };
const LATER = { before: 2 ** 45, pending: true };

/** Text that does not compress to less than half. */
const noise = (seed, bytes) =>
  createHash("shake256", { outputLength: bytes / 2 })
    .update(`${seed}`)
    .digest("hex");
const pieceBytes = async (db) => (await scanAll(db, pieces, {})).reduce((sum, { size }) => sum + size, 0);
const record = (afs, params, result) => afs.tools.record({ name: "tool", startedAt: Date.now(), params, result });

describe.each(backends)("on $name", (backend) => {
  it("stores a text once for all the calls and runs that hold it, and frees it with the last", async () => {
    const { db, open } = await freshDatabase(backend);
    const [afs, other] = [await open(), await open({ workspace: "other" })];
    const text = noise(0, 100_000);
    const first = await call(afs, async () => {}, { path: "/a", content: text });
    const once = await pieceBytes(db);
    expect(once).toBeLessThan(0.6 * text.length);

    const edited = `${text.slice(0, 50_000)}new${text.slice(50_000)}`;
    await afs.runs.track("chat", { input: text }, () => afs.track("read", {}, () => ({ text })).then(() => edited));
    await afs.track("fail", {}, () => Promise.reject(new Error(text))).catch(() => {});
    expect(await pieceBytes(db)).toBeLessThan(1.3 * once);
    const [failed, read, wrote] = await afs.tools.recent();
    expect([failed.error, read.result, wrote.params]).toEqual([text, { text }, { path: "/a", content: text }]);
    const [run] = await afs.runs.list();
    expect(run).toMatchObject({ input: text, output: edited });

    await record(other, text);
    expect(await pieceBytes(db)).toBeGreaterThan(2 * once);
    await afs.workspaces.delete("other", { erase: true });
    for (const target of [{ call: first }, { run: run.id }]) await afs.history.purge(target);
    expect([await pieceBytes(db), (await afs.tools.get(failed.id)).error]).toEqual([once, text]);
    await afs.tools.prune(LATER);
    expect([await scanAll(db, pieces, {}), await scanAll(db, uses, {})]).toEqual([[], []]);
  });

  it("keeps a piece that a call takes up at any step of its removal, and frees one that two let go of at once", async () => {
    const { db, open, connect } = await freshDatabase(backend);
    let afterStep = async () => {};
    const afs = await open();
    const remover = await open({ db: observed(backend.name === "sqlite-memory" ? db : connect(), () => afterStep()) });
    const text = noise(1, 20_000);
    /** Starts `other` after each step of an erasure in turn, and lets it finish there unless it has to wait. */
    async function* beside(other) {
      for (let step = 0, started = true; started; step++) {
        const id = await record(afs, text);
        const start = await other();
        let left = step;
        started = undefined;
        afterStep = async () => {
          if (left-- !== 0) return;
          started = start();
          await Promise.race([started, sleep(60)]);
        };
        await remover.tools.erase([id]);
        yield await (started ?? start());
      }
    }
    for await (const id of beside(async () => () => record(afs, text))) {
      expect((await afs.tools.get(id)).params).toBe(text);
      await afs.tools.erase([id]);
    }
    for await (const _ of beside(() => record(afs, text).then((id) => () => afs.tools.erase([id])))) {
      expect(await scanAll(db, uses, {})).toEqual([]);
      expect((await scanAll(db, pieces, {})).length).toBe(0);
    }
  });
});

describe.each(backends.slice(0, 1))("on $name", (backend) => {
  it("gives back any value as it was, at any size round the limits", async () => {
    const afs = await (await freshDatabase(backend)).open({ durability: "relaxed" });
    const below = seeded(2);
    const parts = ['"', "\\", "\n", "😀", "é", "\0", "\ud800", "~", "a b", noise(2, 40)];
    const text = (length) => Array.from({ length }, () => parts[below(parts.length)]).join("");
    const values = [1022, 1023, 1024, 1025].map((length) => "~".repeat(length));
    for (const length of [100, 150, 300, 6000]) {
      values.push(text(length), { [text(40)]: text(length), z: text(40) }, [...text(length)], "😀".repeat(length * 4));
    }
    values.push([...Array(2000).keys()], "x".repeat((2 << 20) - 2));
    for (const value of values) {
      const { params, result } = await afs.tools.get(await record(afs, value, [value]));
      expect(JSON.stringify(params)).toBe(JSON.stringify(value));
      expect(result.truncated ?? result).toEqual(value.length > 2e6 || [value]);
    }
  });

  it("is sealed, exported and transferred whole, and a purge leaves no part of it", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    const text = `${noise(3, 9000)}hunter2${noise(4, 9000)}`;
    const run = await afs.runs.track("chat", { input: text }, ({ id }) =>
      afs.track("say", { text }, () => text).then(() => id),
    );
    const checkpoint = await afs.audit.seal();
    const exported = await afs.audit.export({ run, checkpoint });
    expect(exported).toContain(text);
    expect(verifyExport(exported, { checkpoint })).toMatchObject(CLEAN);

    await afs.transfer(db, { workspace: "copy" });
    const copy = await open({ workspace: "copy" });
    await afs.history.purge({ run }, { scope: "own" });
    expect(await afs.audit.verify({ checkpoint })).toMatchObject(CLEAN);
    expect(await copy.tools.recent()).toMatchObject([{ params: { text }, result: text }]);
    expect([await copy.runs.get(run), await tablesWith(db, "hunter2")]).toMatchObject([
      { input: text },
      ["tool_payload"],
    ]);
    await afs.history.purge({ run });
    expect([await tablesWith(db, "hunter2"), await scanAll(db, uses, {})]).toEqual([[], []]);
  });

  it("follows the calls of a deleted workspace, whose name is used again", async () => {
    const { db, open } = await freshDatabase(backend);
    const [afs, old] = [await open(), await open({ workspace: "alice" })];
    const text = noise(5, 9000);
    const former = await call(old, async () => {}, text);
    await afs.workspaces.delete("alice");
    await sleep(2);
    const again = await open({ workspace: "alice" });
    await again.history.purge({ call: await record(again, text) });
    expect([(await afs.tools.get(former)).params, (await again.tools.recent()).length]).toEqual([text, 1]);
    await afs.workspaces.delete("alice", { erase: true });
    expect([await scanAll(db, pieces, {}), await scanAll(db, uses, {})]).toEqual([[], []]);
  });

  it("reports a damaged piece, and can still purge its call", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    const id = await record(afs, noise(6, 30_000));
    const [one, two] = await scanAll(db, pieces, {});
    await db.put(pieces, [{ ...one, size: two.size, data: two.data }]);
    await expect(afs.tools.get(id)).rejects.toMatchObject({ code: "EIO", key: id });
    expect((await afs.check()).problems).toEqual([
      { kind: "content", message: `the record of the call ${id} is damaged` },
    ]);
    await afs.history.purge({ call: id });
    expect([await afs.check(), await scanAll(db, pieces, {})]).toEqual([CLEAN, []]);
  });

  it("reads a large payload as format 1 stored it, and frees what its prune leaves behind", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    const text = noise(7, 9000);
    const [plain, gone] = [await record(afs, "short"), await record(afs, text)];
    const [row] = await db.get(calls, [[plain, "main"]]);
    await db.put(calls, [{ ...row, params: JSON.stringify(text) }]);
    await db.delete(calls, [[gone, "main"]]);
    expect(await afs.tools.recent()).toMatchObject([{ params: text }]);
    await afs.tools.prune(LATER);
    expect(await scanAll(db, pieces, {})).toEqual([]);
  });

  it("undoes a nested call, and drops its exit code, after a process of format 1 has pruned it", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    const outer = await call(afs, async () => {
      await afs.fs.writeFile("/outer", "1");
      await afs.tools.success(await afs.tools.start("execute"), "", { exitCode: 1 });
      await call(afs, () => call(afs, () => afs.fs.writeFile("/inner", "2")));
    });
    await db.delete(
      calls,
      (await afs.tools.recent()).map(({ id }) => [id, "main"]),
    );
    await afs.history.undo(outer);
    await afs.tools.prune(LATER);
    expect([await afs.fs.readdir("/"), await scanAll(db, TABLES.tool_call_exit, {})]).toEqual([[], []]);
  });
});

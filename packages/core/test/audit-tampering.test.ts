import { createHmac, randomUUID } from "node:crypto";
import { SCHEMAS } from "@agentfs/core/internal";
import { keyOf } from "@agentfs/db";
import { scanAll } from "@agentfs/db/internal";
import { backends } from "@agentfs/test-servers";
import { workspaceSchema } from "@agentfs/workspace/internal";
import { describe, expect, it } from "vitest";
import { everyRow, freshDatabase } from "./database.js";

const CLEAN = { ok: true, problems: [] };
/** The comparison is the same code on every backend, and the conformance suite tries it on each. */
const IN_MEMORY = backends.filter(({ name }) => name === "sqlite-memory");
const ALL = [workspaceSchema, ...SCHEMAS].flatMap(({ tables }) => tables);
const TABLES = Object.fromEntries(ALL.map((table) => [table.name, table]));
const { tool_calls: calls, audit_entry: entries, audit_block: blocks, audit_chain: chains } = TABLES;

/** A new table fails the first test until it is sealed, or named here and in docs/audit.md. */
const NOT_SEALED = [
  ...["ws_counter", "ws_workspace", "ws_head", "ws_pin", "ws_lease"],
  ...["fs_upload", "fs_hold", "fs_hash", "fs_litter", "tool_call_trace", "tool_call_former", "tool_pulse"],
  ...["tool_payload_use", "search_owner", "search_segment", "search_block", "search_vector"],
];
/** Counters that only order transactions, and the place from which sealed bytes are fetched. */
const NOT_COVERED = ["audit_chain.locks", "tool_run.locks", "tool_payload.stamp", "fs_chunk.object"];

/** A sealed workspace with rows in every sealed table. */
async function sealed(backend) {
  const { db, open } = await freshDatabase(backend);
  const afs = await open();
  await afs.runs.track("chat", { input: "Deploy. ".repeat(200), thread: "t" }, async () => {
    await afs.track("write", { path: "/d/f" }, async ({ setExitCode }) => {
      await afs.fs.writeFile("/d/f", "first");
      await afs.fs.appendFile("/d/f", " and more");
      await afs.fs.writeFile("/long", Array.from({ length: 9000 }, (_, line) => `${line}\n`).join(""));
      await afs.kv.set("k", 1);
      await afs.kv.set("k", 2);
      setExitCode(1);
    });
    await afs.track("move", { why: "Tidier. ".repeat(200) }, () => afs.fs.rename("/d/f", "/d/g"));
    await afs.track("cut", {}, () => afs.fs.write("/d/g", "x", { offset: 7 }));
  });
  const undo = (id) => afs.track("undo", {}, (call) => afs.history.undo(id).then(() => call.id));
  await undo(await undo((await afs.tools.recent(1))[0].id));
  // So long a list of changes is stored apart from its revision.
  await afs.transaction(({ kv }) => Promise.all([..."abcdefghij"].map((key) => kv.set(key.repeat(250), 1))));
  const checkpoint = await afs.audit.seal();
  const problems = async () => (await afs.audit.verify({ checkpoint })).problems;
  return { db, open, afs, checkpoint, problems };
}

function otherThan(value, { type }) {
  if (type === "integer" || type === "real") return (value ?? 0) + 1000;
  if (type === "bytes") return Buffer.concat([value ?? Buffer.alloc(0), Buffer.from("x")]);
  return `${value?.slice(0, -1) ?? ""}${value?.endsWith("0") ? 1 : 0}`;
}

async function remove(db, table, ...rows) {
  await db.delete(
    table,
    rows.map((row) => keyOf(table.primaryKey, row)),
  );
}

async function replace(db, table, old, next) {
  await remove(db, table, old);
  await db.put(table, [next]);
}

it.each(IN_MEMORY)(
  "verify notices a change to each column of each sealed table, and the loss of a row",
  async (backend) => {
    const { db, problems } = await sealed(backend);
    const missed = new Set();
    const tryOut = async (what) => (await problems()).length === 0 && missed.add(what);
    for (const table of ALL.filter(({ name }) => !NOT_SEALED.includes(name))) {
      const rows = await scanAll(db, table, {});
      if (rows.length === 0) missed.add(`${table.name} is empty`);
      for (const row of rows.filter((_, i) => i < 8 || i % 4 === 0)) {
        for (const [name, column] of Object.entries(table.columns)) {
          if (NOT_COVERED.includes(`${table.name}.${name}`)) continue;
          const altered = { ...row, [name]: otherThan(row[name], column) };
          await replace(db, table, row, altered);
          await tryOut(`${table.name}.${name}`);
          await replace(db, table, altered, row);
        }
        await remove(db, table, row);
        await tryOut(`a row of ${table.name}`);
        await db.put(table, [row]);
      }
    }
    expect([[...missed], await problems()]).toEqual([[], []]);
  },
);

describe.each(IN_MEMORY)("someone who can write to the tables", (backend) => {
  const named = async (db, name) => (await scanAll(db, calls, {})).find((row) => row.name === name);

  it("cannot slip a call in among the sealed ones", async () => {
    const { db, afs, problems } = await sealed(backend);
    const row = await named(db, "move");
    const id = `${row.id.slice(0, -12)}000000000000`;
    await db.put(calls, [{ ...row, id, name: "approve" }]);
    expect(await problems()).toMatchObject([{ kind: "inserted", id }]);
    await afs.audit.seal();
    expect(await problems()).toMatchObject([{ kind: "inserted", id }]);
  });

  it("cannot copy a call or a run under a made-up id, though it wrote nothing and has only just ended", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    await afs.runs.track("chat", {}, () => afs.track("read", {}, () => "text"));
    await afs.tools.record({ name: "recorded", startedAt: Date.now() });
    await afs.tools.start("pending");
    const checkpoint = await afs.audit.seal();
    for (const table of [calls, TABLES.tool_run]) {
      for (const row of await scanAll(db, table, {})) {
        const random = randomUUID();
        const ids = [{ id: random, short_id: random.slice(-8) }, { id: `${row.id.slice(0, -8)}00000000` }, { id: "x" }];
        for (const id of ids) {
          await db.put(table, [{ ...row, ...id }]);
          expect((await afs.audit.verify({ checkpoint })).problems).toMatchObject([{ kind: "inserted", id: id.id }]);
          await remove(db, table, { ...row, ...id });
        }
      }
    }
  });

  it("cannot slip a key into a sealed revision", async () => {
    const { db, problems } = await sealed(backend);
    const [row] = await scanAll(db, TABLES.kv_store, {});
    await db.put(TABLES.kv_store, [{ ...row, key: "admin" }]);
    expect(await problems()).toMatchObject([{ kind: "inserted", revision: row.rev }]);
  });

  it("cannot swap the order of two calls, or of their entries", async () => {
    const { db, problems } = await sealed(backend);
    const [a, b] = (await scanAll(db, entries, {})).filter(({ kind }) => kind === "call");
    await db.put(entries, [
      { ...a, seq: b.seq },
      { ...b, seq: a.seq },
    ]);
    expect(await problems()).toMatchObject([{ kind: "chain", message: expect.stringContaining("reordered") }]);
    await db.put(entries, [a, b]);
    const first = await named(db, "write");
    await db.put(calls, [{ ...first, started_at: first.started_at + 60_000 }]);
    expect(await problems()).toMatchObject([{ kind: "altered", id: first.id }]);
  });

  it("cannot rebuild the chain over altered records", async () => {
    const { db, afs, problems } = await sealed(backend);
    const row = await named(db, "move");
    await db.put(calls, [{ ...row, agent: "someone else" }]);
    for (const table of [entries, blocks, chains]) await remove(db, table, ...(await scanAll(db, table, {})));
    expect(await problems()).toMatchObject([{ kind: "chain", message: expect.stringContaining("cut short") }]);
    await afs.audit.seal();
    expect(await afs.audit.verify()).toEqual(CLEAN);
    expect(await problems()).toMatchObject([{ kind: "chain", message: expect.stringContaining("rebuilt") }]);
  });

  it("cannot cut the chain short along with its last records", async () => {
    const { db, afs, checkpoint } = await sealed(backend);
    const [number, size] = (await scanAll(db, blocks, {})).map((block) => [block.number, block.size]).at(-1);
    await afs.tools.record({ name: "leak", startedAt: Date.now(), completedAt: Date.now() });
    const later = await afs.audit.seal();
    await remove(db, calls, await named(db, "leak"));
    await remove(db, blocks, ...(await scanAll(db, blocks, { where: [["number", ">", number]] })));
    await remove(db, entries, ...(await scanAll(db, entries, { where: [["seq", ">", size]] })));
    expect(await afs.audit.verify({ checkpoint })).toEqual(CLEAN);
    expect((await afs.audit.verify({ checkpoint: later })).problems).toMatchObject([
      { kind: "chain", message: expect.stringContaining("cut short") },
    ]);
  });

  it("cannot pass a removal off as a purge, or fill a purged call in", async () => {
    const { db, afs, problems } = await sealed(backend);
    const row = await named(db, "write");
    const entry = (await scanAll(db, entries, {})).find(({ subject }) => subject === `call ${row.id}`);
    await db.put(calls, [{ ...row, params: null, result: null }]);
    await db.put(entries, [{ ...entry, detail_salt: null }]);
    expect(await problems()).toMatchObject([{ id: row.id, message: expect.stringContaining("no prune or purge") }]);

    await db.put(calls, [row]);
    await db.put(entries, [entry]);
    await afs.history.purge({ call: row.id });
    expect(await problems()).toEqual([]);
    await db.put(calls, [row]);
    expect(await problems()).toMatchObject([{ kind: "altered", id: row.id }]);
  });

  it("cannot test a guess at an erased secret against anything that is left", async () => {
    const { db, open } = await freshDatabase(backend);
    const afs = await open();
    const run = await afs.runs.track("chat", { input: "PIN=4711" }, async ({ id }) => {
      await afs.track("write", { text: "PIN=4711" }, () => afs.fs.writeFile("/.env", "PIN=4711"));
      return id;
    });
    await afs.audit.seal();
    const before = await scanAll(db, entries, {});
    const call = before.find(({ kind }) => kind === "call");
    const { result, locks } = await named(db, "write");
    const guess = JSON.stringify({
      params: JSON.stringify({ text: "PIN=4711" }),
      result: result ?? undefined,
      locks,
    });
    const confirms = (salt) =>
      call.detail_digest.startsWith(createHmac("sha256", salt).update(guess).digest("base64url"));
    expect(confirms(call.detail_salt)).toBe(true);

    await afs.history.purge({ path: "/.env" });
    await afs.history.purge({ run });
    const left = [...(await everyRow(db)).map(({ text }) => text), await afs.audit.export({ run })].join("\n");
    const ofFile = before.filter(({ kind, detail_salt }) => kind === "row" && detail_salt);
    const salts = [call, before.find(({ kind }) => kind === "run"), ...ofFile].map((entry) => entry.detail_salt);
    expect(ofFile).toHaveLength(1);
    for (const gone of ["PIN=4711", ofFile[0].salt, ...salts]) expect(left).not.toContain(gone);
  });

  it("is told nothing of a deleted workspace by its chain", async () => {
    const { db, afs } = await sealed(backend);
    const own = await scanAll(db, entries, {});
    const fork = await afs.fork("tenant");
    await fork.fs.writeFile("/theirs", "text");
    await fork.audit.seal();
    await fork.close();
    await afs.workspaces.delete("tenant", { erase: true });
    expect([await scanAll(db, entries, {}), (await scanAll(db, chains, {})).length]).toEqual([own, 1]);
  });
});

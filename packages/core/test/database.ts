import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { AgentFS } from "@agentfs/core";
import { SCHEMAS } from "@agentfs/core/internal";
import { scanAll } from "@agentfs/db/internal";
import { mysql } from "@agentfs/db-mysql";
import { postgres } from "@agentfs/db-postgres";
import { sqlite } from "@agentfs/db-sqlite";
import { workspaceSchema } from "@agentfs/workspace/internal";
import { onTestFinished } from "vitest";

/** An empty database that lasts as long as the test, and a way to open workspaces in it. */
export async function freshDatabase(backend) {
  const { url, drop } = await backend.create();
  const opened = [];
  const connect = (options) => opened[opened.push({ sqlite, postgres, mysql }[backend.adapter](url, options)) - 1];
  const db = connect();
  onTestFinished(async () => {
    for (const each of opened.reverse()) await each.close();
    await drop();
  });
  const open = async (options = {}) => opened[opened.push(await AgentFS.open({ db, ...options })) - 1];
  return { url, db, connect, open };
}

/** Runs `work` as a tracked call, and gives the call's id. */
export const call = (afs, work, params = {}) => afs.track("tool", params, ({ id }) => work(id).then(() => id));

const readable = (table, row, bytes) =>
  table.name === "tool_payload" || row.encoding === "deflate" ? inflateRawSync(bytes) : Buffer.from(bytes);

/** Each row of each table, as text in which stored bytes can be searched too. */
export async function everyRow(db) {
  const rows = [];
  for (const table of [workspaceSchema, ...SCHEMAS].flatMap((schema) => schema.tables)) {
    for (const row of await scanAll(db, table, {})) {
      const cells = Object.values(row).map((cell) =>
        cell instanceof Uint8Array ? readable(table, row, cell).toString("latin1") : cell,
      );
      rows.push({ table: table.name, row, text: cells.join(" ") });
    }
  }
  return rows;
}

/** The names of the tables in which `text` is found. */
export async function tablesWith(db, text) {
  return [...new Set((await everyRow(db)).flatMap((each) => (each.text.includes(text) ? each.table : [])))];
}

/** All the bytes of a SQLite database, with its log. Another process reads them: closing a file drops its locks. */
export const bytesOnDisk = (path) =>
  execFileSync("cat", [path, `${path}-wal`].filter(existsSync), { maxBuffer: 2 ** 28 });

/** The text of each file, by path. */
export async function filesOf({ fs }) {
  const files = {};
  for await (const { path, type } of fs.walk("/")) if (type === "file") files[path] = await fs.readFile(path, "utf8");
  return files;
}

/** Gives integers below a bound, the same ones for the same seed. */
export function seeded(seed) {
  let count = 0;
  return (below) => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() % below;
}

/** Bytes that do not compress, the same ones for the same seed. */
export const noise = (seed, size) => createHash("shake128", { outputLength: size }).update(seed).digest();

/** Lines that compress poorly. */
export const noisyText = (seed, size) => noise(seed, size).toString("base64").replace(/.{63}/g, "$&\n").slice(0, size);

/** `db` with `observe` told of each read and write once it is done, those inside transactions too. */
export function observed(db, observe) {
  return new Proxy(db, {
    get(target, method) {
      const member = target[method];
      if (typeof member !== "function") return member;
      if (method === "transaction")
        return (work, options) => target.transaction((tx) => work(observed(tx, observe)), options);
      return async (...args) => {
        const result = await member.apply(target, args);
        await observe(method, args, result);
        return result;
      };
    },
  });
}

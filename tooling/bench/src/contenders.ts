import assert from "node:assert/strict";
import * as disk from "node:fs/promises";
import { dirname, join } from "node:path";
import { AgentFS as Turso } from "agentfs-sdk";
import Database from "better-sqlite3";
import { type BuildName, load } from "./builds.js";

type Sized = { size: number };

/** Every write is synced before it resolves. */
export interface Contender {
  write(path: string, data: Buffer): unknown;
  read(path: string): Buffer | Promise<Buffer>;
  stat(path: string): Sized | Promise<Sized>;
  list(path: string): readonly Sized[] | Promise<readonly Sized[]>;
  set(key: string, value: object): unknown;
  get(key: string): unknown;
  /** Without it, the files are read and written one by one. */
  importTree?(top: string, path: string): unknown;
  /** Runs `work` as a tool call, which is on record before it begins. `work` gives the call's result. */
  record?(name: string, params: object, work: () => Promise<object>): Promise<unknown>;
  close(): unknown;
}

async function agentfs(build: BuildName, top: string): Promise<Contender> {
  const { AgentFS } = await load(build);
  const afs = await AgentFS.open({ db: join(top, "agent.db") });
  const { fs, kv } = afs;
  return {
    write: (path, data) => fs.writeFile(path, data),
    read: (path) => fs.readFile(path),
    stat: (path) => fs.stat(path),
    list: (path) => fs.readdir(path),
    set: (key, value) => kv.set(key, value),
    get: (key) => kv.get(key),
    importTree: (tree, path) => afs.importDirectory(tree, path),
    record: (name, params, work) => afs.track(name, params, work),
    close: () => afs.close(),
  };
}

async function turso(top: string): Promise<Contender> {
  const peer = await Turso.open({ path: join(top, "agent.db") });
  const { fs, kv, tools } = peer;
  assert.deepEqual(Object.values(await peer.getDatabase().prepare("pragma synchronous").get()), [2]);
  return {
    write: (path, data) => fs.writeFile(path, data),
    read: (path) => fs.readFile(path),
    stat: (path) => fs.stat(path),
    list: async (path) => (await fs.readdirPlus(path)).map(({ stats }) => stats),
    set: (key, value) => kv.set(key, value),
    get: (key) => kv.get(key),
    record: async (name, params, work) => tools.success(await tools.start(name, params), await work()),
    close: () => peer.close(),
  };
}

/** The file's data is synced. It is not replaced atomically, and its folder is not synced. */
async function nodeFs(top: string): Promise<Contender> {
  const made = new Set<string>();
  const write = async (path: string, data: Buffer | string) => {
    if (!made.has(dirname(path))) await disk.mkdir(top + dirname(path), { recursive: true });
    made.add(dirname(path));
    await disk.writeFile(top + path, data, { flush: true });
  };
  return {
    write,
    read: (path) => disk.readFile(top + path),
    stat: (path) => disk.stat(top + path),
    list: async (path) =>
      Promise.all((await disk.readdir(top + path)).map((name) => disk.stat(`${top}${path}/${name}`))),
    set: (key, value) => write(`/keys/${key}`, JSON.stringify(value)),
    get: async (key) => JSON.parse(await disk.readFile(`${top}/keys/${key}`, "utf8")),
    close: () => {},
  };
}

/** One table of paths and blobs, with no folders, history or checksums. */
async function bareDriver(top: string): Promise<Contender> {
  const db = new Database(join(top, "bare.db"));
  db.exec("pragma journal_mode = wal; pragma synchronous = full");
  db.exec("create table if not exists files (path text primary key, size integer, data blob)");
  const put = db.prepare("insert or replace into files values (?, ?, ?)");
  const data = db.prepare<[string], Buffer>("select data from files where path = ?").pluck();
  const size = db.prepare<[string], Sized>("select size from files where path = ?");
  const range = db.prepare<[string, string], Sized>("select path, size from files where path > ? and path < ?");
  return {
    write: (path, bytes) => put.run(path, bytes.length, bytes),
    read: (path) => data.get(path) as Buffer,
    stat: (path) => size.get(path) as Sized,
    list: (path) => range.all(`${path}/`, `${path}0`),
    set: (key, value) => put.run(key, 0, JSON.stringify(value)),
    get: (key) => JSON.parse(String(data.get(key))),
    close: () => db.close(),
  };
}

/** Each keeps its data in the folder it is given, and finds it there when it is opened again. */
export const CONTENDERS = {
  agentfs: (top: string) => agentfs("agentfs", top),
  "agentfs-sdk": turso,
  "last release": (top: string) => agentfs("last release", top),
  "node:fs": nodeFs,
  "bare driver": bareDriver,
};

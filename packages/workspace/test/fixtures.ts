import { column } from "@agentfs/db";
import { mysql } from "@agentfs/db-mysql";
import { postgres } from "@agentfs/db-postgres";
import { sqlite } from "@agentfs/db-sqlite";
import { closeSession, defineVersioned, heads, openSession } from "@agentfs/workspace/internal";
import { onTestFinished } from "vitest";

/** The engine knows nothing of files or keys, so its tests use a table of their own. */
export const notes = defineVersioned({
  name: "test_note",
  columns: { name: column.name(), text: column.text },
  key: ["name"],
  tally: ({ text }) => ({ files: 1, bytes: text.length }),
});

const schema = { layer: "test", version: 1, tables: [notes.current, notes.history] };

/** A fresh database, which goes when the test ends. */
export async function site(backend?) {
  const { url, drop } = backend ? await backend.create() : { url: ":memory:", drop() {} };
  const db = { sqlite, postgres, mysql }[backend?.adapter ?? "sqlite"](url);
  const sessions = [];
  onTestFinished(async () => {
    await Promise.all(sessions.map((session) => closeSession(session)));
    await db.close();
    await drop();
  });
  const open = async (options = {}, on = db) => {
    sessions.push(await openSession(on, [schema], options));
    return sessions.at(-1);
  };
  /** A session with a cache and a queue of its own, as in another process. */
  const apart = (options = {}) => open(options, intercepted(db, {}));
  return { db, open, apart, session: await open() };
}

/** The same database, with some of its methods replaced. */
export function intercepted(db, methods) {
  return new Proxy(db, {
    get(target, name) {
      const value = methods[name] ?? target[name];
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
}

export const put = (session, name, text) =>
  session.write({ key: name }, async (draft) => ({ version: draft.put(notes, { name, text }).rev }));

export const append = (session, name, text) =>
  session.write({ key: name }, async (draft) => ({
    version: draft.put(notes, { name, text: ((await draft.get(notes, [name]))?.text ?? "") + text }).rev,
  }));

export const get = (session, name) =>
  session.read({ key: name }, async (view) => (await view.get(notes, [name]))?.text);

export const textsOf = async (view) =>
  Object.fromEntries((await view.scanAll(notes, { prefix: [] })).map(({ name, text }) => [name, text]));

export const all = (session) => session.read({}, textsOf);

export const takeLock = (db) => db.transaction((tx) => tx.lock(heads, [1], "locks"));

export const headOf = async (session) => (await session.engine.head()).revision;

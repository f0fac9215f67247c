import { AgentFS } from "@agentfs/core";
import type { AgentDB } from "@agentfs/db";
import type { Bucket } from "@agentfs/fs";
import { withBucket } from "@agentfs/fs/internal";
import type { HandleOptions, TestDatabase } from "./test-case.js";

/** A fresh, empty database that can be connected to many times. */
export interface DatabaseSource {
  connect(): AgentDB | Promise<AgentDB>;
  /** Called once every connection is closed. */
  drop?(): void | Promise<void>;
}

export type Open = () => AgentDB | DatabaseSource | Promise<AgentDB | DatabaseSource>;

/** A database and its first connection, which lasts as long as it does. */
export class Database {
  readonly #first: AgentDB;
  readonly #source: DatabaseSource | undefined;
  #cases = 0;

  static async create(open: Open, content?: Bucket): Promise<Database> {
    const opened = await open();
    if ("migrate" in opened) return new Database(withBucket(opened, content));
    const connect = async () => withBucket(await opened.connect(), content);
    return new Database(await connect(), { connect, drop: () => opened.drop?.() });
  }

  private constructor(first: AgentDB, source?: DatabaseSource) {
    this.#first = first;
    this.#source = source;
  }

  /** Runs one case. Only one that is `alone` gets the first connection from `connect`, since it may close it. */
  async use(run: (database: TestDatabase) => Promise<void>, alone: boolean): Promise<void> {
    const workspace = `case-${++this.#cases}`;
    const handles: AgentFS[] = [];
    const connections: AgentDB[] = [];
    const another = async () => {
      const db = this.#source ? await this.#source.connect() : standIn(this.#first);
      connections.push(db);
      return db;
    };
    const open = async ({ connection, ...options }: HandleOptions = {}) => {
      const handle = await AgentFS.open({ workspace, ...options, db: connection ? await another() : this.#first });
      handles.push(handle);
      return handle;
    };
    let asked = 0;
    try {
      await run({
        workspace,
        open,
        reconnects: this.#source !== undefined,
        connect: async () => (alone && asked++ === 0 ? this.#first : another()),
        unique: (label) => `${workspace}-${label}`,
      });
    } finally {
      // A case that failed may have left a callback waiting for good, and closing would hide its error.
      await within(CLOSE_MS, Promise.all(handles.map((handle) => handle.close())));
      await within(CLOSE_MS, Promise.all(connections.map((db) => db.close())));
    }
  }

  async drop(): Promise<void> {
    await within(CLOSE_MS, this.#first.close());
    await this.#source?.drop?.();
  }
}

const CLOSE_MS = 10_000;

async function within(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** The layers keep their caches and queues per `AgentDB` object, so to them this is another connection. */
function standIn(db: AgentDB): AgentDB {
  return new Proxy(db, {
    get(target, name) {
      const member = name === "close" ? async () => {} : Reflect.get(target, name);
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}

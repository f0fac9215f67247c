import { AgentFSError, type ErrorDetails } from "@agentfs/db";
import { checkInteger, checkName, checkOptions, checkString } from "@agentfs/db/internal";
import type { Paging, Written } from "@agentfs/workspace";
import {
  checkVersion,
  firstOf,
  type Keeping,
  pageOf,
  type Session,
  type Stamped,
  type View,
} from "@agentfs/workspace/internal";
import { listNamespaces, listRows, liveRow, withValues } from "./rows.js";
import { type KeyRow, MAX_KEY_BYTES, store } from "./tables.js";
import { decode, encode } from "./value.js";

export interface KeyEntry<T = unknown> {
  readonly key: string;
  readonly value: T;
  readonly version: number;
  /** Epoch milliseconds by the database's clock. Absent for a key that never expires. */
  readonly expiresAt?: number;
}

export interface SetOptions {
  /** Without it the key never expires, whatever it did before. */
  readonly ttlMs?: number;
  /** Writes only if this is the key's version; 0 stands for an absent key. */
  readonly ifVersion?: number;
}

const MAX_TTL_MS = 2 ** 50;

/** The clock decides about a key that expires, and a missing one may have expired. A large value gains too little. */
const KEPT_ROW: Keeping<Stamped<KeyRow> | undefined> = {
  sizeOf: (row) => (row?.expires_at === null && row.size <= 1024 ? row.size : Number.POSITIVE_INFINITY),
};

/** The keys of one namespace. A value is JSON or bytes, and comes back as it went in. */
export class KeyValue {
  readonly #session: Session;
  readonly #namespace: string;

  constructor(session: Session, namespace: string) {
    this.#session = session;
    this.#namespace = namespace;
  }

  /** Another namespace of the same workspace, such as one that several agents share. */
  namespace(name: string): KeyValue {
    return new KeyValue(this.#session, checkName(name, "a namespace"));
  }

  /** The namespaces of the workspace that hold a key, in byte order. */
  namespaces(): Promise<string[]> {
    return this.#session.lifetime.run({ operation: "kv.namespaces" }, () => this.#session.read({}, listNamespaces));
  }

  #subject(key: string) {
    return { namespace: this.#namespace, key: checkName(key, "a key", MAX_KEY_BYTES) };
  }

  #read<T>(operation: string, key: string, pick: (row: Stamped<KeyRow> | undefined) => T): Promise<T> {
    return this.#session.lifetime.run(context(operation, key), async () => {
      const subject = this.#subject(key);
      const read = (view: View) => liveRow(view, this.#namespace, key);
      return pick(await this.#session.readKept(`key ${this.#namespace}\0${key}`, subject, read, KEPT_ROW));
    });
  }

  get<T = unknown>(key: string): Promise<T | undefined> {
    return this.#read("kv.get", key, (row) => row && (decode(row) as T));
  }

  getEntry<T = unknown>(key: string): Promise<KeyEntry<T> | undefined> {
    return this.#read("kv.getEntry", key, (row) => row && entryOf<T>(row));
  }

  exists(key: string): Promise<boolean> {
    return this.#read("kv.exists", key, (row) => row !== undefined);
  }

  /** The keys that start with `prefix`, in byte order. */
  scan(prefix = "", paging: Paging = {}): Promise<string[]> {
    return this.#session.lifetime.run(context("kv.scan", prefix), () =>
      this.#session.read(this.#prefixSubject(prefix), async (view) => {
        const { range, wanted } = pageOf(paging, "the options of scan", MAX_KEY_BYTES);
        return (await firstOf(listRows(view, this.#namespace, prefix, range), wanted)).map((row) => row.key);
      }),
    );
  }

  /** The entries whose keys start with `prefix`, in byte order, all from one revision. */
  entries<T = unknown>(prefix = ""): AsyncIterableIterator<KeyEntry<T>> {
    return this.#session.lifetime.iterate(context("kv.entries", prefix), () => this.#entries<T>(prefix));
  }

  async *#entries<T>(prefix: string): AsyncGenerator<KeyEntry<T>> {
    const view = await this.#session.view(this.#prefixSubject(prefix));
    for await (const rows of listRows(view, this.#namespace, prefix)) {
      for await (const row of withValues(view, rows)) yield entryOf<T>(row);
    }
  }

  #prefixSubject(prefix: string) {
    return { namespace: this.#namespace, key: checkString(prefix, "a prefix", MAX_KEY_BYTES) };
  }

  set(key: string, value: unknown, options: SetOptions = {}): Promise<Written> {
    return this.#session.lifetime.run(context("kv.set", key), () => {
      checkOptions(options, "the options of set", ["ttlMs", "ifVersion"]);
      const { ttlMs, ifVersion } = options;
      if (ttlMs !== undefined) checkInteger(ttlMs, "ttlMs", 1, MAX_TTL_MS);
      const subject = this.#subject(key);
      const encoded = encode(value);
      return this.#session.write(
        subject,
        async (draft) => {
          if (ifVersion !== undefined) {
            checkVersion(subject, ifVersion, (await liveRow(draft, this.#namespace, key))?.rev ?? 0);
          }
          const expires_at = ttlMs === undefined ? null : (await draft.now()) + ttlMs;
          return { version: draft.put(store, Object.assign({ expires_at }, subject, encoded)).rev };
        },
        { weight: encoded.size, warm: (view) => view.get(store, [this.#namespace, key]) },
      );
    });
  }

  /** Deleting an absent key is no error. */
  delete(key: string, options: Pick<SetOptions, "ifVersion"> = {}): Promise<Written> {
    return this.#session.lifetime.run(context("kv.delete", key), () => {
      checkOptions(options, "the options of delete", ["ifVersion"]);
      const subject = this.#subject(key);
      return this.#session.write(subject, async (draft) => {
        const row = await liveRow(draft, this.#namespace, key);
        checkVersion(subject, options.ifVersion, row?.rev ?? 0);
        if (row) draft.delete(store, [this.#namespace, key]);
        return { version: 0 };
      });
    });
  }

  /** Atomic read, change and write. `change` may be run again. The key keeps its expiry. */
  update<T = unknown>(key: string, change: (value: T | undefined) => T | Promise<T>): Promise<Written & { value: T }> {
    return this.#session.lifetime.hold(context("kv.update", key), () => {
      const subject = this.#subject(key);
      if (typeof change !== "function") throw new AgentFSError("EINVAL", "update takes a function");
      this.#session.assertWritable();
      return this.#session.transact(async (session) => {
        const row = await session.read(subject, (view) => liveRow(view, this.#namespace, key));
        const value = await change(row && (decode(row) as T));
        const next = { ...subject, ...encode(value), expires_at: row?.expires_at ?? null };
        return session.write(subject, async (draft) => ({ version: draft.put(store, next).rev, value }), {
          weight: next.size,
        });
      });
    });
  }

  /** Adds to a number, counting an absent key as 0, and gives the sum. The key keeps its expiry. */
  increment(key: string, by = 1): Promise<number> {
    return this.#session.lifetime.run(context("kv.increment", key), () => {
      if (!Number.isFinite(by)) throw new AgentFSError("EINVAL", "the step must be a finite number");
      const subject = this.#subject(key);
      return this.#session.write(subject, async (draft) => {
        const row = await liveRow(draft, this.#namespace, key);
        const before = row ? decode(row) : 0;
        if (typeof before !== "number") throw new AgentFSError("EINVAL", "the value is not a number");
        const sum = before + by;
        if (Math.abs(sum) > Number.MAX_SAFE_INTEGER) {
          throw new AgentFSError("EINVAL", "the sum is past the largest integer that a number holds exactly");
        }
        draft.put(store, { ...subject, ...encode(sum), expires_at: row?.expires_at ?? null });
        return sum;
      });
    });
  }
}

function context(operation: string, key: unknown): ErrorDetails {
  return { operation, key: typeof key === "string" ? key : undefined };
}

function entryOf<T>(row: Stamped<KeyRow>): KeyEntry<T> {
  const entry = { key: row.key, value: decode(row) as T, version: row.rev };
  return row.expires_at === null ? entry : { ...entry, expiresAt: row.expires_at };
}

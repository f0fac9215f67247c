/*
 * Opens a file, plain or encrypted.
 *
 * An encrypted file needs another build of SQLite, so a process may hold two. Neither knows of the other's connections,
 * and POSIX drops all of a process's locks on a file when any descriptor of it is closed. Were one build merely to try
 * a file that the other has open, a second process could take the log for abandoned and remove it. So the open files
 * are noted here, and such a try is refused before it touches anything.
 */
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { AgentFSError } from "@agentfs/db";
import { checkName, peerLoader } from "@agentfs/db/internal";
import Database from "better-sqlite3";
import { busy } from "./errors.js";

export const MEMORY = ":memory:";

const loadPeer = peerLoader((specifier) => import(specifier));

type Native = Database.Database;
type Access = Pick<Database.Options, "readonly" | "fileMustExist">;
export type Kind = "plain" | "encrypted";

const openFiles = new Set<{ readonly id: string; readonly kind: Kind; readonly native: WeakRef<Native> }>();

/** The cipher would take a raw key with any flaw for a passphrase, and `raw:` from a script that failed for a good one. */
export function checkKey(given: string): string {
  const key = checkName(given, "the database's key", 4096);
  if (!/^\s*raw:/i.test(key)) return key;
  const raw = key.trim().toLowerCase();
  if (/^raw:[\da-f]{64}$/.test(raw)) return raw;
  throw new AgentFSError("EINVAL", 'the database\'s key begins with "raw:", so exactly 64 hex digits must follow');
}

export class Opener {
  readonly kind: Kind;
  readonly #path: string;
  readonly #key: string | undefined;
  #build: typeof Database | undefined;

  constructor(path: string, key: string | undefined) {
    this.kind = key === undefined ? "plain" : "encrypted";
    this.#path = path;
    this.#key = key;
    if (key === undefined) this.#build = Database;
  }

  get isLoaded(): boolean {
    return this.#build !== undefined;
  }

  /** Must have resolved before `open`, unless `isLoaded`. */
  async load(): Promise<void> {
    if (this.#build) return;
    const peer = await loadPeer<typeof Database & { default?: typeof Database }>(
      "better-sqlite3-multiple-ciphers",
      "12",
    );
    // A bundler may have turned the import into a `require`.
    this.#build = peer.default ?? peer;
  }

  open(access: Access): Native {
    const path = this.#path;
    if (path === MEMORY) return new Database(path);
    const before = statSync(path, { throwIfNoEntry: false, bigint: true });
    const known = before && kindInUse(idOf(before));
    if (known && known !== this.kind) throw this.#refusal(known);
    // SQLite's own busy timeout would sleep on the event loop, where the lock's holder may be waiting to run.
    const native = new (this.#build as typeof Database)(path, { ...access, timeout: 0 });
    try {
      if (this.#key !== undefined) unlock(native, this.#key);
      native.pragma("schema_version");
      openFiles.add({ id: idOf(statSync(path, { bigint: true })), kind: this.kind, native: new WeakRef(native) });
      return native;
    } catch (error) {
      native.close();
      if ((error as { code?: string }).code !== "SQLITE_NOTADB") throw error;
      // Whoever finds the file empty makes up a salt for the key, and another process has written its own first.
      if (this.kind === "encrypted" && !before?.size) throw busy("the database is being created");
      const found = known ?? kindByHeader(path);
      throw found === "encrypted" || (found && found !== this.kind) ? this.#refusal(found) : error;
    }
  }

  #refusal(found: Kind): AgentFSError {
    const path = this.#path;
    if (found === "plain") {
      const reason = "a key was given, but the database is not encrypted; transfer it to a new file to encrypt it";
      return new AgentFSError("EINVAL", reason, { path });
    }
    const reason = this.kind === "plain" ? "no key was given" : "the key is wrong";
    return new AgentFSError("EACCES", `the database is encrypted, and ${reason}`, { path });
  }
}

function unlock(native: Native, key: string): void {
  // Named, so that a later default of the library cannot lock anyone out.
  native.pragma("cipher = 'chacha20'");
  // As bytes, and never within SQL, which an error may quote.
  (native as Native & { key(bytes: Buffer): void }).key(Buffer.from(key));
  // SQLite's temporary files, for sorting and for VACUUM, would not be encrypted.
  native.pragma("temp_store = memory");
}

function idOf({ dev, ino }: { dev: bigint; ino: bigint }): string {
  return `${dev}:${ino}`;
}

function kindInUse(id: string): Kind | undefined {
  for (const file of openFiles) {
    if (!file.native.deref()?.open) openFiles.delete(file);
    else if (file.id === id) return file.kind;
  }
  return undefined;
}

/** The cipher puts its salt in place of SQLite's name, and leaves the next eight bytes, of which three never vary. */
function kindByHeader(path: string): Kind | undefined {
  const header = Buffer.alloc(24);
  const file = openSync(path, "r");
  try {
    readSync(file, header);
  } finally {
    closeSync(file);
  }
  if (header.toString("latin1", 0, 16) === "SQLite format 3\0") return "plain";
  return header.toString("hex", 21) === "402020" ? "encrypted" : undefined;
}

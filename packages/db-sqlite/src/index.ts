import { resolve } from "node:path";
import { type AgentDB, AgentFSError } from "@agentfs/db";
import { changeMarks, checkName, checkOptions } from "@agentfs/db/internal";
import { resolveSettings, SqlDatabase } from "@agentfs/db-kysely/internal";
import { SqliteDriver } from "./driver.js";
import { backup } from "./maintenance.js";
import { checkKey, MEMORY } from "./opener.js";
import { Scrubber } from "./scrubber.js";

export interface SqliteOptions {
  /** Goes before the name of every table, such as `agent_`. */
  readonly tablePrefix?: string;
  /** Never creates or changes the file: a missing one gives `ENOENT`, and a write `EROFS`. */
  readonly readOnly?: boolean;
  /** `busyMs` is how long to keep trying a locked database before `EBUSY`. Default 30,000. */
  readonly timeouts?: { readonly busyMs?: number };
  /** Encrypts the file, its log and its backups. It needs the package better-sqlite3-multiple-ciphers. */
  readonly key?: string;
}

/** An `AgentDB` in a SQLite file, or in `":memory:"`. The file and its folder are created by the first write. */
export function sqlite(path: string, options: SqliteOptions = {}): AgentDB {
  checkOptions(options, "the database options", ["tablePrefix", "readOnly", "timeouts", "key"]);
  const readOnly = Boolean(options.readOnly);
  if (path === MEMORY && readOnly) throw new AgentFSError("EINVAL", "a database in memory cannot be read-only");
  const key = options.key === undefined ? undefined : checkKey(options.key);
  if (path === MEMORY && key) throw new AgentFSError("EINVAL", "a database in memory cannot have a key");
  const file = path === MEMORY ? undefined : filePath(path, "the database's path");
  const driver = new SqliteDriver(file ?? path, readOnly, key);
  const db = new SqlDatabase(driver, resolveSettings(options));
  const maintain = (chore: () => Promise<void>) => db.maintain(() => driver.opener.load().then(chore));
  const scrubber = new Scrubber(() => driver.writer(), maintain);
  const close = db.close.bind(db);
  changeMarks.set(db, () => (db.isClosed ? undefined : driver.changeMark()));
  return Object.assign(db, {
    file,
    async backup(target: string, complete?: (copy: AgentDB) => Promise<void>) {
      const openCopy = async (partial: string) => {
        const copy = sqlite(partial, { ...options, readOnly: false });
        await complete?.(copy).finally(() => copy.close());
      };
      await maintain(() =>
        backup(driver.reader(), filePath(target, "the backup's path"), driver.opener.kind, openCopy),
      );
    },
    scrub: () => scrubber.scrub(),
    finishScrub: async () => scrubber.finish(),
    close: () => scrubber.finish()?.finally(close) ?? close(),
  });
}

/** Resolved now, since the file is opened later and the working directory may have changed by then. */
function filePath(path: string, what: string): string {
  // The driver would trim it, and open another file.
  if (/\s$/.test(checkName(path, what, 4096))) throw new AgentFSError("EINVAL", `${what} must not end in white space`);
  return resolve(path);
}

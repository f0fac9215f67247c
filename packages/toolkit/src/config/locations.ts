import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** No shell has been at a path in a settings file, so `~` is expanded here. */
export function hostPathAt(directory: string, path: string): string {
  return /^~(?:$|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : resolve(directory, path);
}

/** A URL and `:memory:` are left as they are. */
export function databaseAt(directory: string, db: string): string {
  return db === ":memory:" || /^[a-z][a-z\d+.-]+:/i.test(db) ? db : hostPathAt(directory, db);
}

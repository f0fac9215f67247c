import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { ToolkitOptions } from "../types.js";

/** No shell has been at a path in a settings file, so `~` is expanded here. */
export function hostPathAt(directory: string, path: string): string {
  return /^~(?:$|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : resolve(directory, path);
}

/** A URL and `:memory:` are left as they are. */
export function databaseAt(directory: string, db: string): string {
  return db === ":memory:" || /^[a-z][a-z\d+.-]+:/i.test(db) ? db : hostPathAt(directory, db);
}

/** A file's settings, with the agent's directory and the database made absolute. */
export function located(config: ToolkitOptions, file: string, given?: string): ToolkitOptions {
  const directory = resolve(given ?? hostPathAt(dirname(file), config.directory ?? "."));
  return { ...config, directory, ...(config.db && { db: databaseAt(directory, config.db) }) };
}

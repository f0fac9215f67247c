import type { Attributes, Entry, Files } from "../executor.js";

export type Content = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Where the files of one mount are kept. Paths start from the mount. */
export interface Source {
  pin(): Promise<Pinned>;
  /** Runs `work`, perhaps more than once, and keeps what the last run wrote. */
  write<T>(work: (target: Target) => Promise<T>): Promise<T>;
}

/** A source as it was when a command began. */
export interface Pinned extends Files {
  /** The bytes that a file had then, if they are still known. */
  original(file: string): Promise<Buffer | undefined>;
}

/** No call follows a link in the last name. The caller has made sure that the names before it are folders. */
export interface Target {
  entry(path: string): Promise<Entry | undefined>;
  stream(file: string): AsyncIterable<Buffer>;
  /** Creates an entry, or replaces a file by a file. */
  put(path: string, attributes: Attributes, content?: Content): Promise<void>;
  /** Of a file or a folder. */
  alter(path: string, fields: { mode?: number; mtimeMs?: number }): Promise<void>;
  /** Leaves a folder that is not empty, and then gives false. */
  remove(entry: Entry): Promise<boolean>;
}

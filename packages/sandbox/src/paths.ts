import { posix } from "node:path";

/** The folders above `path`, nearest first, ending in `/`. */
export function* ancestors(path: string): Generator<string> {
  for (let folder = path; folder !== "/"; ) {
    folder = posix.dirname(folder);
    yield folder;
  }
}

/** For paths that an executor reports: only a plain absolute path is sure to stay inside its mount. */
export function isPlain(path: string): boolean {
  return (
    path.startsWith("/") && !/\/\.{0,2}(\/|$)|\0/.test(path) && (process.platform !== "win32" || !/[\\:]/.test(path))
  );
}

import { posix } from "node:path";
import { ancestors, type Change, type Entry, SMALL_FILE_BYTES } from "@agentfs/tree";
import type { Files, Job } from "../executor.js";
import { SYSTEM_FOLDERS, WORKING_DIRECTORY } from "./layout.js";

/** What brings a copy up to date: first the removals, each with all it holds, then the entries in order. */
export interface Update {
  readonly remove: string[];
  readonly put: Entry[];
}

/** What a copy has to know to serve other files than those it was made of. */
export interface Handover {
  /** False for an entry that is now hidden, or whose stamp may now stand for other content. */
  keeps(entry: Entry): boolean;
  /** Whether anything else may differ below a folder. */
  changed(folder: string): boolean;
}

interface Held {
  readonly type: Entry["type"];
  /** What it is a copy of. Absent once a command has touched it. */
  readonly entry?: Entry;
  /** How it looked before the command. */
  found?: Entry;
}

const PLACEHOLDER = "placeholder";
const FOLDERS_PER_READ = 64;
const FILES_PER_READ = 256;
const BYTES_PER_READ = 4 << 20;

const isSystem = (path: string) => SYSTEM_FOLDERS.includes(path.slice(1));

/**
 * Knows what a copy of the files holds, so that only differences travel, in either direction. Whatever a command
 * touched is fetched again before the next one, so the copy never keeps what was refused or merged.
 */
export class Ledger {
  /** By folder, then by path. */
  readonly #folders = new Map<string, Map<string, Held>>();
  /** Folders with something touched below them. */
  readonly #touched = new Set<string>();
  #files: Files | undefined;
  #changedAtHandover: Handover["changed"] | undefined;

  get topLevel(): string[] {
    return [...this.#in("/").keys()];
  }

  /** False if a file or a link has the name of a system folder, so that nothing can be mounted there. */
  get canBeRoot(): boolean {
    return SYSTEM_FOLDERS.every((name) => this.#in("/").get(`/${name}`)?.type === "directory");
  }

  #in(folder: string): Map<string, Held> {
    const held = this.#folders.get(folder) ?? new Map<string, Held>();
    this.#folders.set(folder, held);
    return held;
  }

  #get(path: string): Held | undefined {
    return this.#folders.get(posix.dirname(path))?.get(path);
  }

  /** For an entry of an update that could not be copied. */
  forget(path: string): void {
    for (const child of this.#folders.get(path)?.keys() ?? []) this.forget(child);
    this.#folders.delete(path);
    this.#folders.get(posix.dirname(path))?.delete(path);
  }

  /** Makes the next update one for other files, or under another policy. It refuses unless most of the copy serves. */
  handOver({ keeps, changed }: Handover): boolean {
    const stale: Entry[] = [];
    let lead = 0;
    for (const folder of this.#folders.values()) {
      for (const { entry } of folder.values()) {
        if (!entry) continue;
        const serves = keeps(entry);
        if (!serves) stale.push(entry);
        if (entry.stamp !== PLACEHOLDER) lead += serves ? 1 : -1;
      }
    }
    if (lead <= 0) return false;
    this.#files = undefined;
    this.#changedAtHandover = changed;
    for (const { path, type } of stale) {
      this.#in(posix.dirname(path)).set(path, { type, found: this.#get(path)?.found });
      for (const above of ancestors(path)) this.#touched.add(above);
    }
    return true;
  }

  /** The caller carries the update out, and tells `note` how each entry came out. */
  async update(files: Files, signal: AbortSignal): Promise<Update> {
    const changed = this.#files ? await files.changedSince(this.#files) : (this.#changedAtHandover ?? (() => true));
    this.#changedAtHandover = undefined;
    const isDue = (folder: string) => this.#touched.has(folder) || changed(folder);
    const update: Update = { remove: [], put: [] };
    const due = isDue("/") ? ["/"] : [];
    while (due.length > 0) {
      signal.throwIfAborted();
      const folders = due.splice(-FOLDERS_PER_READ);
      const lists = await files.list(folders);
      for (const [i, folder] of folders.entries()) {
        const entries = folder === "/" ? withPlaceholders(lists[i] ?? []) : (lists[i] ?? []);
        const fresh = this.#updateFolder(folder, entries, update);
        for (const { path, type, stamp } of entries) {
          if (type !== "directory") continue;
          if (stamp === PLACEHOLDER) this.#updateFolder(path, [], update);
          else if (fresh.has(path) || isDue(path)) due.push(path);
        }
      }
    }
    this.#touched.clear();
    this.#files = files;
    return update;
  }

  #updateFolder(folder: string, entries: readonly Entry[], { remove, put }: Update): Set<string> {
    const held = this.#in(folder);
    const wanted = new Map(entries.map((entry) => [entry.path, entry]));
    for (const [path, { type, entry }] of held) {
      const next = wanted.get(path);
      if (next?.type === type && (type === "directory" || next.stamp === entry?.stamp)) continue;
      remove.push(path);
      this.forget(path);
    }
    const fresh = entries.filter(({ path, stamp }) => held.get(path)?.entry?.stamp !== stamp);
    for (const entry of fresh) {
      held.set(entry.path, { type: entry.type, entry });
      put.push(entry);
    }
    return new Set(fresh.map(({ path }) => path));
  }

  note(found: Entry): void {
    const held = this.#get(found.path);
    if (held) held.found = found;
  }

  /** Compares all that the copy holds after a command with what it held before. The changes have no content yet. */
  changes(now: ReadonlyMap<string, Entry>): Change[] {
    const changes: Change[] = [];
    const differing: [string, Held | undefined, Entry | undefined][] = [];
    let kept = 0;
    for (const folder of this.#folders.values()) {
      for (const [path, held] of folder) {
        const found = now.get(path);
        if (found) kept++;
        if (found && held.found && isSame(held.found, found)) continue;
        differing.push([path, held, found]);
      }
    }
    if (now.size > kept)
      for (const [path, found] of now) if (!this.#get(path)) differing.push([path, undefined, found]);

    const hadEntries = this.topLevel.filter((path) => isSystem(path) && this.#folders.get(path)?.size);
    const canBeRoot = this.canBeRoot;
    for (const [path, held, found] of differing) {
      const before = held?.entry?.stamp === PLACEHOLDER ? undefined : held?.entry;
      // The copy may have had another mode than its original, and only a command's change counts.
      const after = found && before && found.mode === held?.found?.mode ? { ...found, mode: before.mode } : found;
      if (before || after) changes.push({ path, before, after: after && portable(after) });
      if (found) this.#in(posix.dirname(path)).set(path, { type: found.type, found });
      else this.#folders.get(posix.dirname(path))?.delete(path);
      for (const folder of ancestors(path)) this.#touched.add(folder);
    }
    for (const [path, , found] of differing) if (found?.type !== "directory") this.#folders.delete(path);
    // A command cannot remove a mount point, so emptying one stands for that.
    for (const path of canBeRoot ? hadEntries : []) {
      const before = this.#get(path)?.entry;
      if (before && !this.#folders.get(path)?.size) changes.push({ path, before });
    }
    return changes;
  }
}

/** A link to `$PWD/a` becomes one to `/a`, which also holds outside the sandbox. */
function portable(entry: Entry): Entry {
  if (!entry.target?.startsWith(`${WORKING_DIRECTORY}/`)) return entry;
  const target = entry.target.slice(WORKING_DIRECTORY.length);
  return SYSTEM_FOLDERS.includes(target.split("/")[1] ?? "") ? entry : { ...entry, target };
}

function isSame(a: Entry, b: Entry): boolean {
  return a.type === b.type && (a.type === "directory" ? a.mode === b.mode : a.stamp === b.stamp);
}

function withPlaceholders(entries: readonly Entry[]): Entry[] {
  const blocked = entries.some(({ path, type }) => isSystem(path) && type !== "directory");
  const paths = [...(blocked ? [] : SYSTEM_FOLDERS), "tmp"].map((name) => `/${name}`);
  const missing = paths.filter((path) => !entries.some((entry) => entry.path === path));
  const folder = { type: "directory", mode: 0o755, size: 0, mtimeMs: 0, stamp: PLACEHOLDER } as const;
  return [...entries, ...missing.map((path) => ({ ...folder, path }))];
}

/** Gives each entry with its content, reading small files many at a time. One that is gone is forgotten. */
export async function* withContents({ files, signal }: Job, entries: readonly Entry[], ledger: Ledger) {
  const isSmall = ({ type, size }: Entry) => type === "file" && size <= SMALL_FILE_BYTES;
  for (let at = 0; at < entries.length; ) {
    signal.throwIfAborted();
    const batch: Entry[] = [];
    for (let bytes = 0; at < entries.length && batch.length < FILES_PER_READ && bytes < BYTES_PER_READ; at++) {
      const entry = entries[at] as Entry;
      batch.push(entry);
      if (isSmall(entry)) bytes += entry.size;
    }
    const contents = (await files.read(batch.filter(isSmall).map(({ path }) => path))).reverse();
    for (const entry of batch) {
      const bytes = isSmall(entry) ? contents.pop() : undefined;
      if (bytes) yield { entry, content: [bytes] };
      else if (isSmall(entry)) ledger.forget(entry.path);
      else yield { entry, content: entry.type === "file" ? files.stream(entry.path) : [] };
    }
  }
}

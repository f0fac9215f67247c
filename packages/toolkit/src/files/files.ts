import { changeText, collect, FileDecoder, type FileType, mountOf, nodesIn, type WalkEntry } from "@agentfs/tree";
import { noteChange } from "../call-changes.js";
import { formatOf } from "../documents/formats.js";
import { applyEdits, type Edit } from "../text/edit.js";
import { checkWellFormed, decoderFor, explainText } from "../text/file-text.js";
import { type Page, type PageRequest, readPage } from "../text/page.js";
import { checkSignal, explain, refusal, ToolError } from "../tool-error.js";
import { checkSize, exclusively, type Intent, permitted, REMOVAL, removableContents } from "./checks.js";
import type { Place } from "./locate.js";
import { type Ranked, type RankedRequest, rankedSearch } from "./ranked-search.js";
import { readableOf } from "./readable.js";
import type { Scope } from "./scope.js";
import * as search from "./search.js";
import { similarGlob } from "./similar-glob.js";
import { spellingOf } from "./spelling.js";
import { copy, move } from "./transfer.js";
import { orNothing, type VisibleNode, VisibleTree } from "./visible-tree.js";

export interface ListEntry extends WalkEntry {
  /** For a link that stays inside its mount: what it leads to. */
  readonly target?: FileType;
}

/**
 * The files as one call may see and change them. Paths go in as the toolkit's vocabulary spells them (an absolute one
 * suits both), and come out absolute. Each method is all or nothing, and fails only with a `ToolError`.
 */
export class Files {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** The plain spelling of a path as a model wrote it. Every other method begins with this. */
  spelling(path: string): Promise<string> {
    return spellingOf(this.#scope, path);
  }

  /** Follows links. */
  stat(path: string): Promise<WalkEntry> {
    return this.#read(path, async (_, { entry }) => entry);
  }

  /** Where a path leads, whether or not something is there. It does not say where a link to what is hidden does. */
  realPath(path: string): Promise<string> {
    return this.#on(path, async (at) => {
      const place = await new VisibleTree(this.#scope).locate(at).catch(orNothing);
      return place && !place.hidden ? place.real : at;
    });
  }

  exists(path: string): Promise<boolean> {
    return this.stat(path).then(
      () => true,
      (error: ToolError) => (["ENOENT", "ENOTDIR", "ELOOP"].includes(error.code) ? false : Promise.reject(error)),
    );
  }

  /** A directory's entries, in the byte order of their names. */
  list(path: string, options: { offset?: number; limit?: number } = {}): Promise<search.Found<ListEntry>> {
    const { offset, limit = Number.POSITIVE_INFINITY } = options;
    return this.#read(path, async (tree, top) => {
      const subject = this.#scope.paths.quote(top.entry.path);
      if (top.entry.type !== "directory") throw new ToolError("ENOTDIR", `${subject} is a file. Read it instead.`);
      const { results, truncated } = await search.take<VisibleNode>(nodesIn(tree, top), limit, offset);
      const unreadable = await tree.unreadable();
      if (unreadable.includes(top.entry.path)) throw refusal("EACCES", subject);
      return {
        results: results.map(({ entry, leadsTo }) => (leadsTo ? { ...entry, target: leadsTo } : entry)),
        truncated,
        unreadable,
      };
    });
  }

  readBytes(path: string, { maxBytes = this.#scope.limits.editBytes } = {}): Promise<Buffer> {
    return this.#readFile(path, (tree, file) => {
      checkSize(this.#scope, file.entry, maxBytes, "Use a smaller file, or read text a page at a time.");
      return collect(tree.stream(file));
    });
  }

  /** The whole text, from any encoding that pages can be read in. */
  readText(path: string): Promise<string> {
    return this.#on(path, async (at) => decoderFor(at).whole(await this.readBytes(path)));
  }

  /** Of a document, a page of its text. */
  readPage(path: string, request: Partial<PageRequest> = {}): Promise<Page> {
    const { pageChars, pageBytes } = this.#scope.limits;
    const { maxChars = pageChars, maxBytes = pageBytes ?? undefined } = request;
    const bounded = { ...request, maxChars, maxBytes };
    return this.#readFile(path, async (tree, file) => {
      const { parts, size } = await readableOf(tree, file);
      return readPage(parts, { ...file.entry, size }, bounded);
    });
  }

  /** Creates missing directories. Without `overwrite`, an existing file gives `EEXIST`. */
  write(path: string, content: string | Uint8Array, { overwrite = false } = {}): Promise<{ created: boolean }> {
    return this.#write(path, content, overwrite ? "w" : "wx");
  }

  /** Creates the file if need be. */
  async append(path: string, content: string | Uint8Array): Promise<void> {
    await this.#write(path, content, "a");
  }

  async #write(given: string, content: string | Uint8Array, flag: "w" | "wx" | "a"): Promise<{ created: boolean }> {
    const { paths } = this.#scope;
    const path = await this.spelling(given);
    const at = paths.parse(path);
    if (path.endsWith("/")) {
      throw new ToolError("EISDIR", 'A path that ends in "/" names a directory. Add the name of the file.');
    }
    const bytes = typeof content === "string" ? Buffer.from(checkWellFormed(content)) : content;
    return this.#change(given, { change: "write" }, async ({ mount, inner, type }) => {
      if (type === "directory") throw refusal("EISDIR", paths.quote(at));
      if (type && flag === "wx") throw refusal("EEXIST", paths.quote(at));
      await mount.storage.write(inner, [bytes], { flag });
      return { created: !type };
    });
  }

  /**
   * Changes an existing file's text atomically, in its own encoding. `change` may be run again. `assumed` names the
   * encoding, if that was a guess.
   */
  transform(
    path: string,
    change: (text: string) => string | Promise<string>,
    { encoding }: { encoding?: string } = {},
  ): Promise<{ assumed?: string }> {
    const { paths, limits } = this.#scope;
    return this.#change(path, { change: "write", mustExist: true }, async ({ mount, view, inner, type }, at) => {
      if (type === "directory") throw refusal("EISDIR", paths.quote(at));
      const { entry } = await view.open(inner);
      checkSize(this.#scope, { ...entry, path: at }, limits.editBytes, "It is too large to edit. Tell the user.");
      let assumed: string | undefined;
      await mount.storage.update(inner, async (before) => {
        // A PDF may hold no binary byte, yet what was read of it is not what an edit would change.
        const format = formatOf(before, at);
        if (format)
          throw new ToolError("ENOTSUP", `The file is ${format.name}, which cannot be edited. Write a new text file.`);
        const decoder = new FileDecoder({ encoding });
        const after = await changeText(before, async (text) => checkWellFormed(await change(text)), decoder);
        assumed = decoder.isGuess ? decoder.encoding.name : undefined;
        return after;
      });
      return { assumed };
    });
  }

  /** `line` is where the first replacement begins, from 1. */
  async edit(
    path: string,
    edits: readonly Edit[],
    options: { encoding?: string } = {},
  ): Promise<{ replacements: number; line: number; assumed?: string }> {
    let outcome = { replacements: 0, line: 0 };
    const change = (before: string) => {
      const { text, ...rest } = applyEdits(before, edits);
      outcome = rest;
      return text;
    };
    const { assumed } = await this.transform(path, change, options);
    return { ...outcome, assumed };
  }

  mkdir(path: string): Promise<{ created: boolean }> {
    return this.#change(path, { change: "write", type: "directory" }, async ({ mount, inner, type }, at) => {
      if (type === "file") throw refusal("EEXIST", this.#scope.paths.quote(at));
      if (!type) await mount.storage.mkdir(inner);
      return { created: !type };
    });
  }

  /** Removes a link itself, never what it points to. */
  remove(path: string, { recursive = false } = {}): Promise<void> {
    return this.#change(path, REMOVAL, async (place, at) => {
      if (recursive) await removableContents(this.#scope, at, place);
      await place.mount.storage.remove(place.inner, recursive);
    });
  }

  move(from: string, to: string, { overwrite = false } = {}): Promise<void> {
    return this.#on(from, async (at) => move(this.#scope, at, await this.#resolve(to), overwrite));
  }

  /** A file, or a directory to a path that is free. */
  async copy(from: string, to: string, { overwrite = false } = {}): Promise<void> {
    await this.#on(from, async (at) => copy(this.#scope, at, await this.#resolve(to), overwrite));
  }

  glob(path: string, pattern: string, options: search.GlobOptions = {}): Promise<search.Searched<WalkEntry>> {
    return this.#read(path, (tree, top) => search.glob(tree, top, pattern, options));
  }

  /** A glob that matches something under `path`, and that `pattern` may have been meant as. */
  similarGlob(path: string, pattern: string, { filesOnly = false } = {}): Promise<string | undefined> {
    return this.#read(path, (tree, top) => similarGlob(tree, top, pattern, filesOnly));
  }

  grep(path: string, pattern: string, request: search.GrepRequest = {}): Promise<search.GrepResult> {
    return this.#read(path, (tree, top) => search.grep(tree, top, pattern, request));
  }

  /** The files that fit a query best. Only workspaces are searched. */
  search(path: string, query: string, request: RankedRequest): Promise<Ranked> {
    return this.#on(path, (at) => rankedSearch(new VisibleTree(this.#scope), at, query, request));
  }

  /**
   * Keeps other tool calls from coming between the steps of `work`, all of which must stay in the mount of `path`.
   * On a database it is a transaction, and may be run again. On disk a failure does not take back earlier steps.
   */
  exclusively<T>(path: string, work: () => Promise<T>): Promise<T> {
    return this.#on(path, (at) => exclusively(this.#scope, at, work));
  }

  async #resolve(given: string): Promise<string> {
    return this.#scope.paths.parse(await this.spelling(given));
  }

  async #on<T>(given: string, work: (path: string) => Promise<T>): Promise<T> {
    const { paths, signal } = this.#scope;
    checkSignal(signal);
    const path = await this.#resolve(given);
    try {
      return await work(path);
    } catch (error) {
      throw explain(explainText(error), paths.quote(path));
    }
  }

  #read<T>(given: string, work: (tree: VisibleTree, top: VisibleNode) => Promise<T>): Promise<T> {
    return this.#on(given, (path) => {
      const mount = mountOf(this.#scope.mounts, path);
      const read = async (tree: VisibleTree) => work(tree, await tree.open(path));
      if (!mount) return read(new VisibleTree(this.#scope));
      return mount.storage.withView((view) => read(new VisibleTree(this.#scope, { mount, view })));
    });
  }

  #readFile<T>(given: string, work: (tree: VisibleTree, file: VisibleNode) => Promise<T>): Promise<T> {
    return this.#read(given, (tree, file) => {
      if (file.entry.type === "directory") throw refusal("EISDIR", this.#scope.paths.quote(file.entry.path));
      return work(tree, file);
    });
  }

  #change<T>(given: string, intent: Intent, work: (place: Place, path: string) => Promise<T>): Promise<T> {
    return this.#on(given, async (path) => {
      const { place, result } = await exclusively(this.#scope, path, async () => {
        const place = await permitted(this.#scope, path, intent);
        return { place, result: await work(place, path) };
      });
      noteChange(place.mount, place.real);
      return result;
    });
  }
}

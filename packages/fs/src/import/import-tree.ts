import { hasCode } from "@agentfs/db/internal";
import { fsError, type ImportEntry, type ImportSource, type ParsedPath, toOuter } from "@agentfs/tree";
import type { Draft, View } from "@agentfs/workspace/internal";
import { cutExtents, wholeBody } from "../content/edit.js";
import { readRange, readRanges, whole } from "../content/read.js";
import { type Published, Upload } from "../content/write/upload.js";
import { changeNode, createNode, touchFolder } from "../nodes.js";
import { makeWay } from "../ops/copy.js";
import { createAt } from "../ops/entries.js";
import { lookup, realPath, resolve } from "../resolve.js";
import type { Inode } from "../tables.js";
import type { Volume } from "../volume.js";
import { Folders, findStored, split } from "./folders.js";
import { ImportPlan, type Planned } from "./plan.js";

/** Adds a tree to a folder, as one revision. What is already the same is left alone, and nothing is removed. */
export function importTree(volume: Volume, path: ParsedPath, source: ImportSource): Promise<void> {
  return new Import(volume, path, source).run();
}

class Import {
  readonly #volume: Volume;
  readonly #path: ParsedPath;
  readonly #source: ImportSource;
  /** The folder that takes the tree. Each run of the write finds it afresh, in its first part. */
  #top!: { ino: number; path: string; isNew: boolean };

  constructor(volume: Volume, path: ParsedPath, source: ImportSource) {
    this.#volume = volume;
    this.#path = path;
    this.#source = source;
  }

  async run(): Promise<void> {
    const { session } = this.#volume;
    await Upload.run(session, async (upload) => {
      const plan = new ImportPlan();
      for await (const entries of this.#source.batches) {
        await this.#prepare(upload, entries, plan);
      }
      const write = async (draft: Draft) => {
        await this.#makeTop(draft);
        const published = await upload.publish(draft);
        for (const part of plan.parts()) {
          await draft.spill();
          await this.#apply(draft, part(), published);
        }
      };
      await session.write({ path: this.#path.text }, write, { weight: 1 << 23 });
    });
  }

  async #prepare(upload: Upload, entries: readonly ImportEntry[], plan: ImportPlan): Promise<void> {
    const editions = await this.#volume.session.read({ path: this.#path.text }, (view) =>
      this.#unchanged(view, entries),
    );
    for (const entry of entries) {
      const { bytes, stamp, ...rest } = entry;
      const store = () => upload.add(bytes ?? this.#source.stream(entry.path), true);
      plan.add(entry.type === "file" ? { ...rest, content: editions.get(entry) ?? (await store()) } : rest);
      this.#source.onStored(entry);
    }
  }

  /** The editions of stored files that have the same bytes as the source's. */
  async #unchanged(view: View, entries: readonly ImportEntry[]): Promise<Map<ImportEntry, number>> {
    const top = await lookup(view, this.#volume.mount, this.#path).catch((error) => {
      if (!hasCode(error, "ENOENT")) throw error;
    });
    if (top && top.type !== "directory") throw fsError("ENOTDIR");
    const stored = top ? await findStored(view, new Folders(view, top.ino), entries) : [];
    const pairs = entries.flatMap((entry, i) => {
      const node = stored[i];
      return entry.type === "file" && node?.type === "file" && node.size === entry.size ? { entry, node } : [];
    });
    const small = pairs.filter(({ entry }) => entry.bytes);
    const contents = await readRanges(
      view,
      small.map(({ node }) => whole(node)),
    );
    const same = small.filter(({ entry }, i) => entry.bytes?.equals(contents[i] as Buffer));
    for (const pair of pairs) {
      if (!pair.entry.bytes && (await hasBytes(view, pair.node, this.#source.stream(pair.entry.path)))) same.push(pair);
    }
    return new Map(same.map(({ entry, node }) => [entry, node.edition]));
  }

  async #makeTop(draft: Draft): Promise<void> {
    const folder = { type: "directory", mode: this.#source.top.mode, mtime: this.#source.top.mtimeMs } as const;
    const place = await resolve(draft, this.#volume.mount, this.#path, { follow: "always", parents: draft });
    const { type, ino } = place.entry ?? (await createAt(draft, place, folder));
    if (type !== "directory") throw fsError("ENOTDIR");
    this.#top = { ino, path: realPath(place), isNew: !place.entry };
  }

  async #apply(draft: Draft, plan: readonly Planned[], published: Published): Promise<void> {
    const top = this.#top;
    const folders = new Folders(draft, top.ino);
    // One read for all the places, where each would take its own.
    await findStored(draft, new Folders(draft, top.ino), plan);
    for (const entry of plan) {
      const { type, mode, mtimeMs: mtime, content, target = null } = entry;
      const [folder, name] = split(entry.path);
      const path = toOuter({ at: top.path }, entry.path);
      // A folder comes before what it holds.
      const parent = (await folders.find(folder)) as number;
      const old = await makeWay(draft, parent, name, type, toOuter({ at: this.#path.text }, entry.path));
      // A file that was the same, and has been written since, keeps that later write.
      if (typeof content === "number" && old?.edition !== content) continue;
      const isNew = typeof content === "object";
      if (old && !isNew && old.mode === mode && old.mtime === mtime && old.target === target) continue;
      if (old && isNew) await cutExtents(draft, old);
      const fields = {
        type,
        mode,
        mtime,
        target,
        ...(isNew ? wholeBody(published(content)) : { size: entry.size }),
      };
      if (old) changeNode(draft, old, fields);
      else createNode(draft, parent, name, fields);
      if (!old && !top.isNew && parent === top.ino) await touchFolder(draft, parent);
      draft.paths.add(path);
    }
  }
}

async function hasBytes(view: View, node: Inode, parts: AsyncIterable<Buffer>): Promise<boolean> {
  let from = 0;
  for await (const part of parts) {
    const to = from + part.length;
    if (to > node.size || !part.equals(await readRange(view, { node, from, to }))) return false;
    from = to;
  }
  return from === node.size;
}

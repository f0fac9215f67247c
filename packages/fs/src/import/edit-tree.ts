import { AgentFSError } from "@agentfs/db";
import { parsePath, pathOf, type TreeEdit, type TreeEditor, toOuter } from "@agentfs/tree";
import type { Draft } from "@agentfs/workspace/internal";
import { cutExtents, wholeBody } from "../content/edit.js";
import { type Published, Upload } from "../content/write/upload.js";
import { changeNode, createNode, getInode, hasEntries, placeNode, touchFolder } from "../nodes.js";
import { dropNode, mkdir } from "../ops/entries.js";
import { lookup } from "../resolve.js";
import { stampOf } from "../stored-tree-view.js";
import { dentries, type Inode, type InodeRow } from "../tables.js";
import type { Volume } from "../volume.js";
import { Folders, findStored, split } from "./folders.js";

const EDITS_PER_PART = 2000;

/** Lets `work` change the folder that `names` lead to, which is made if need be. What it stages and does not commit is dropped. */
export function editTree<T>(
  { session, mount }: Volume,
  names: readonly string[],
  work: (editor: TreeEditor) => Promise<T>,
): Promise<T> {
  const top = parsePath(pathOf(names));
  const at = pathOf([...mount, ...names]);
  return Upload.run(session, (upload) => {
    const write = async (draft: Draft, edits: readonly TreeEdit[]) => {
      await mkdir(draft, mount, top, { recursive: true });
      const { ino } = await lookup(draft, mount, top);
      const editing = new Editing(draft, ino, at, await upload.publish(draft));
      const stamps: string[] = [];
      for (let from = 0; from < edits.length; from += EDITS_PER_PART) {
        const part = edits.slice(from, from + EDITS_PER_PART);
        await draft.spill();
        // One read for all the places, where each would take its own.
        await findStored(draft, new Folders(draft, ino), part);
        for (const edit of part) stamps.push(await editing.make(edit));
      }
      return { revision: draft.revision, stamps };
    };
    return work({
      stage: (content) => upload.add(content, true),
      commit: (edits) => session.write({ path: top.text }, (draft) => write(draft, edits), { weight: 1 << 23 }),
    });
  });
}

class Editing {
  readonly #draft: Draft;
  readonly #folders: Folders;
  readonly #at: string;
  readonly #published: Published;
  /** Folders whose times are those of this revision already. */
  readonly #touched = new Set<number>();

  constructor(draft: Draft, top: number, at: string, published: Published) {
    this.#draft = draft;
    this.#folders = new Folders(draft, top);
    this.#at = at;
    this.#published = published;
  }

  async make({ path, from, seen, next }: TreeEdit): Promise<string> {
    const draft = this.#draft;
    const { parent, name, node: there } = await this.#find(path, from === undefined ? seen : undefined);
    let node = there;
    if (from !== undefined) {
      const source = (await this.#find(from, seen)).node as Inode;
      draft.delete(dentries, [source.parent, source.name]);
      await this.#touch(source.parent);
      this.#folders.set(from, undefined);
      node = placeNode(draft, { ...source, parent, name, ctime: draft.time });
    }
    if (!there || !next) await this.#touch(parent);
    if (next) {
      const { type, mode, mtimeMs = draft.time, target, content } = next;
      const fields: Partial<InodeRow> = content ? { mode, ...wholeBody(this.#published(content)) } : { mode };
      if (target !== undefined) Object.assign(fields, { target, size: Buffer.byteLength(target) });
      if (!node || content) fields.mtime = mtimeMs;
      if (node && content) await cutExtents(draft, node);
      node = node ? changeNode(draft, node, fields) : createNode(draft, parent, name, { ...fields, type });
      if (type === "directory") this.#folders.set(path, node.ino);
      if (type === "directory" && !there) this.#touched.add(node.ino);
    } else if (there) {
      if (there.type === "directory" && (await hasEntries(draft, there.ino))) throw changed(path);
      await dropNode(draft, there);
      this.#folders.set(path, undefined);
      return "";
    }
    return stampOf(node as Inode);
  }

  async #find(path: string, seen: TreeEdit["seen"]) {
    const [folder, name] = split(path);
    const parent = await this.#folders.find(folder);
    if (parent === undefined) throw changed(path);
    const entry = await this.#draft.get(dentries, [parent, name]);
    const node = entry && (await getInode(this.#draft, entry.ino));
    if (node?.type !== seen?.type) throw changed(path);
    // What an earlier edit has written was checked by that edit.
    const isChecked = !node || node.type === "directory" || node.rev === this.#draft.revision;
    if (!isChecked && stampOf(node) !== seen?.stamp) throw changed(path);
    this.#draft.paths.add(toOuter({ at: this.#at }, path));
    return { parent, name, node };
  }

  async #touch(folder: number): Promise<void> {
    if (!this.#touched.has(folder)) await touchFolder(this.#draft, folder);
    this.#touched.add(folder);
  }
}

function changed(path: string): AgentFSError {
  return new AgentFSError("ECONFLICT", "it was changed meanwhile", { path });
}

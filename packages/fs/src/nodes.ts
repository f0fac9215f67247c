import { AgentFSError } from "@agentfs/db";
import type { FileType } from "@agentfs/tree";
import type { Draft, View } from "@agentfs/workspace/internal";
import { type Body, type Dentry, dentries, type Inode, type InodeRow, inodes, ROOT } from "./tables.js";

export const EMPTY: Body = { size: 0, content: null, content_size: 0, patched: 0, edition: 0, appended_to: null };

const DEFAULT_MODES = { file: 0o644, directory: 0o755, symlink: 0o777 };

export const UNWRITTEN_ROOT: Inode = {
  ...EMPTY,
  ino: ROOT,
  parent: 0,
  name: "",
  type: "directory",
  mode: DEFAULT_MODES.directory,
  mtime: 0,
  ctime: 0,
  birthtime: 0,
  target: null,
  rev: 0,
};

export async function findInodes(view: View, inos: readonly number[]): Promise<(Inode | undefined)[]> {
  const rows = await view.getMany(
    inodes,
    inos.map((ino) => [ino]),
  );
  return rows.map((row, i) => row ?? (inos[i] === ROOT ? UNWRITTEN_ROOT : undefined));
}

/** For inodes that an entry points to. */
export async function getInodes(view: View, inos: readonly number[]): Promise<Inode[]> {
  return (await findInodes(view, inos)).map((row, i) => row ?? missing(inos[i] as number));
}

export async function getInode(view: View, ino: number): Promise<Inode> {
  return (await view.get(inodes, [ino])) ?? (ino === ROOT ? UNWRITTEN_ROOT : missing(ino));
}

function missing(ino: number): never {
  throw new AgentFSError("EIO", `inode ${ino} is missing; run check()`);
}

export type NewNode = Partial<InodeRow> & { type: FileType };

/** Leaves the parent's times alone. */
export function createNode(draft: Draft, parent: number, name: string, fields: NewNode): Inode {
  const { time } = draft;
  const { type, mode = DEFAULT_MODES[type], ino = draft.newId() } = fields;
  const node = Object.assign({ ...UNWRITTEN_ROOT, mtime: time, ctime: time, birthtime: time }, fields);
  return placeNode(draft, Object.assign(node, { ino, parent, name, mode }));
}

/** Writes an inode and the entry that leads to it. */
export function placeNode(draft: Draft, node: InodeRow): Inode {
  const { parent, name, ino, type } = node;
  if (ino !== ROOT) draft.put(dentries, { parent, name, ino, type });
  return draft.put(inodes, node);
}

export function changeNode(draft: Draft, node: InodeRow, fields: Partial<InodeRow>): Inode {
  return draft.put(
    inodes,
    Object.assign({ ...node, birthtime: node.birthtime || draft.time, ctime: draft.time }, fields),
  );
}

/** Notes that a folder's entries changed. */
export async function touchFolder(draft: Draft, ino: number): Promise<void> {
  changeNode(draft, await getInode(draft, ino), { mtime: draft.time });
}

export async function hasEntries(view: View, ino: number): Promise<boolean> {
  for await (const _ of view.scanPages(dentries, { prefix: [ino], limit: 16 })) return true;
  return false;
}

const FOLDERS_PER_READ = 64;
const INODES_PER_READ = 2000;

/** Everything under a folder, in batches, each folder before what it holds. `enters` is asked after that. */
export async function* descendants(
  view: View,
  ino: number,
  enters = (_folder: number) => true,
): AsyncGenerator<Inode[]> {
  const open: { prefix: number[]; gt?: readonly (number | string)[]; limit: number }[] = [
    { prefix: [ino], limit: 256 },
  ];
  while (open.length > 0) {
    const ranges = open.splice(-FOLDERS_PER_READ).filter(({ prefix }) => enters(prefix[0] as number));
    const found: Dentry[] = [];
    for (const [i, { rows, next }] of (await view.scan(dentries, ranges)).entries()) {
      if (next) open.push({ ...(ranges[i] as (typeof open)[number]), gt: next });
      found.push(...rows);
    }
    for (const entry of found) if (entry.type === "directory") open.push({ prefix: [entry.ino], limit: 256 });
    const inos = found.map((entry) => entry.ino);
    while (inos.length > 0) yield await getInodes(view, inos.splice(0, INODES_PER_READ));
  }
}

import { AgentFSError } from "@agentfs/db";
import type { ParsedPath } from "@agentfs/tree";
import { fsError } from "@agentfs/tree";
import type { Written } from "@agentfs/workspace";
import { checkVersion, type Draft } from "@agentfs/workspace/internal";
import { type Content, type DataSource, withContent } from "../content/content.js";
import { cutExtents, newBody, truncatedTo, writtenAt } from "../content/edit.js";
import { changeNode, createNode, getInode, touchFolder } from "../nodes.js";
import { existing, realPath, resolve } from "../resolve.js";
import type { Inode, InodeRow } from "../tables.js";
import type { Volume } from "../volume.js";

export interface FileWrite {
  /** Where the data goes. Without it, the data replaces the file's. */
  readonly at?: number | "end";
  readonly exclusive?: boolean;
  readonly parents: boolean;
  /** For a new file. */
  readonly mode?: number;
  readonly ifVersion?: number;
}

const FLAGS: Record<string, Pick<FileWrite, "at" | "exclusive">> = {
  w: {},
  wx: { exclusive: true },
  a: { at: "end" },
  ax: { at: "end", exclusive: true },
};

export function parseFlag(flag: unknown): Pick<FileWrite, "at" | "exclusive"> {
  const plain = typeof flag === "string" ? flag.replace(/\+$/, "") : "";
  if (!Object.hasOwn(FLAGS, plain)) throw new AgentFSError("EINVAL", 'flag must be "w", "wx", "a" or "ax"');
  return FLAGS[plain] as FileWrite;
}

export function writeData({ session, mount }: Volume, path: ParsedPath, data: DataSource, how: FileWrite) {
  return withContent(session, data, (content) =>
    session.write({ path: path.text }, (draft) => writeContent(draft, mount, path, content, how), {
      weight: content.weight,
      warm: (view) =>
        Promise.allSettled([
          resolve(view, mount, path, { follow: "always" }).then(({ entry }) => entry && getInode(view, entry.ino)),
          content.warm?.(view),
        ]),
    }),
  );
}

/** Finds the file that a write is for, or creates it empty. */
export async function openForWrite(
  draft: Draft,
  mount: readonly string[],
  path: ParsedPath,
  how: FileWrite,
): Promise<Inode> {
  const follow = how.exclusive ? "never" : "create";
  const place = await resolve(draft, mount, path, { follow, parents: how.parents ? draft : undefined });
  if (place.wantsFolder && !place.endsIn) throw fsError("EISDIR", path.text);
  if (place.entry && how.exclusive) throw fsError("EEXIST", path.text);
  if (place.entry?.type === "directory") throw fsError("EISDIR", path.text);
  const node = place.entry && (await getInode(draft, place.entry.ino));
  checkVersion({ path: path.text }, how.ifVersion, node?.rev ?? 0);
  draft.paths.add(realPath(place));
  if (node) return node;
  await touchFolder(draft, place.parent);
  return createNode(draft, place.parent, place.name, { type: "file", mode: how.mode });
}

async function writeContent(
  draft: Draft,
  mount: readonly string[],
  path: ParsedPath,
  content: Content,
  how: FileWrite,
): Promise<Written> {
  const node = await openForWrite(draft, mount, path, how);
  const { at } = how;
  if (at !== undefined && content.size === 0) return { version: node.rev };
  if (at === undefined) await cutExtents(draft, node);
  const body = await (at === undefined
    ? newBody(draft, content)
    : writtenAt(draft, node, at === "end" ? node.size : at, content));
  return { version: changeNode(draft, node, Object.assign({ mtime: draft.time }, body)).rev };
}

export async function alter(
  draft: Draft,
  mount: readonly string[],
  path: ParsedPath,
  fields: (node: Inode) => Partial<InodeRow> | Promise<Partial<InodeRow>>,
  follow: "always" | "lookup" = "always",
): Promise<Written> {
  const place = await resolve(draft, mount, path, { follow });
  const node = await getInode(draft, existing(place, path).ino);
  draft.paths.add(realPath(place));
  return { version: changeNode(draft, node, await fields(node)).rev };
}

export function truncate(draft: Draft, mount: readonly string[], path: ParsedPath, size: number): Promise<Written> {
  return alter(draft, mount, path, async (node) => {
    if (node.type !== "file") throw fsError("EISDIR");
    return { ...(await truncatedTo(draft, node, size)), mtime: draft.time };
  });
}

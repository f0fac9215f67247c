import { type DirEntry, fsError, type ParsedPath } from "@agentfs/tree";
import type { Paging } from "@agentfs/workspace";
import { pageOf, type View } from "@agentfs/workspace/internal";
import { getInodes } from "../nodes.js";
import { existing, resolve } from "../resolve.js";
import { dirEntryOf } from "../stats.js";
import { dentries } from "../tables.js";

/** Reads a page of rows at a time and keeps only the entries, which are far smaller. */
export async function listFolder(view: View, mount: readonly string[], path: ParsedPath, paging: Paging = {}) {
  const { ino, type } = existing(await resolve(view, mount, path, { follow: "always" }), path);
  if (type !== "directory") throw fsError("ENOTDIR");
  const { range, wanted } = pageOf(paging, "the options of readdir", 255);
  const entries: DirEntry[] = [];
  for await (const rows of view.scanPages(dentries, { prefix: [ino], ...range })) {
    const inos = rows.slice(0, wanted - entries.length).map((row) => row.ino);
    for (const node of await getInodes(view, inos)) entries.push(dirEntryOf(node));
    if (entries.length === wanted) break;
  }
  return entries;
}

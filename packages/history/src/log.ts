import { AgentFSError } from "@agentfs/db";
import { checkInteger, checkName, checkOptions } from "@agentfs/db/internal";
import { dentries, type Inode, inodes, ROOT } from "@agentfs/fs/internal";
import { store } from "@agentfs/kv/internal";
import { isWithin, pathOf } from "@agentfs/tree";
import {
  type Lineage,
  lastChange,
  type RevisionId,
  type RevisionRow,
  revisionRow,
  revisionsBefore,
  rewind,
} from "@agentfs/workspace/internal";
import { type Writes, writesOfCall } from "./calls.js";
import type { Handle } from "./handle.js";
import { InodeIndex, mounted, namesOf } from "./inode-index.js";
import { locate } from "./locate.js";
import { treeAt, treeBefore, writerOf } from "./past.js";
import { describe, type Revision, touches } from "./revision.js";
import { writesOfRun } from "./runs.js";

export interface LogOptions {
  /** A file or a folder, which need not exist any more. Renames are followed. */
  readonly path?: string;
  /** A call's id. Calls nested in it count too. */
  readonly call?: string;
  /** A run's id. */
  readonly run?: string;
  readonly agent?: string;
  /** Only revisions below this one: the last of a page gives the next page. */
  readonly before?: number;
  readonly limit?: number;
}

export async function log(handle: Handle, options: LogOptions): Promise<Revision[]> {
  checkOptions(options, "the options of log", ["path", "call", "run", "agent", "before", "limit"]);
  const { path, call, run, agent } = options;
  if (call !== undefined && run !== undefined) throw new AgentFSError("EINVAL", "log takes a call or a run, not both");
  const limit = checkInteger(options.limit ?? Number.MAX_SAFE_INTEGER, "limit");
  const before = checkInteger(options.before ?? Number.MAX_SAFE_INTEGER, "before");
  if (agent !== undefined) checkName(agent, "an agent name");
  const view = await handle.session.engine.latest();
  const { db, lineage } = view;
  let writes: Writes | undefined;
  if (call !== undefined) writes = await writesOfCall(handle, lineage, call, false);
  if (run !== undefined) ({ writes } = await writesOfRun(handle, lineage, run, false));
  const ofCall = writes?.made.map(({ row }) => row);
  const wanted = ofCall && new Set(ofCall.map((row) => row.revision));

  let rows: AsyncIterable<RevisionRow> | RevisionRow[];
  if (path !== undefined)
    rows = rowsOf(pathRevisions(new InodeIndex(view), await locate(view, handle.mount, path), handle.mount, before));
  else if (ofCall) rows = ofCall.reverse();
  else {
    const start = rewind(lineage, Math.max(Math.min(lineage[0].revision, before - 1), 0));
    rows = revisionsBefore(db, start, agent === undefined ? undefined : [["agent", "=", agent]]);
  }
  const found: Revision[] = [];
  for await (const row of limit === 0 ? [] : rows) {
    if (row.revision >= before || (agent ?? row.agent) !== row.agent || wanted?.has(row.revision) === false) continue;
    const revision = await describe(db, lineage, row, handle.mount);
    if (revision && found.push(revision) === limit) break;
  }
  return found;
}

export interface LogPage {
  readonly before?: number;
  readonly limit: number;
}

/** Where a revision left a file or folder. If it removed that, where it last was. */
export interface Place {
  readonly path: string;
  readonly isGone: boolean;
}

/** The place can take more reads, which a plain log is spared. */
interface PathRevision {
  readonly row: RevisionRow;
  place(): Promise<Place>;
}

async function* rowsOf(revisions: AsyncIterable<PathRevision>): AsyncGenerator<RevisionRow> {
  for await (const { row } of revisions) yield row;
}

/** The log of a path, with the name that it had at each revision. */
export async function placedLog({ session, mount }: Handle, path: string, page: LogPage) {
  const { before = Number.MAX_SAFE_INTEGER, limit } = page;
  const view = await session.engine.latest();
  const found: (Revision & Place)[] = [];
  const revisions = pathRevisions(new InodeIndex(view), await locate(view, mount, path), mount, before);
  for await (const { row, place } of revisions) {
    const revision = row.revision < before && (await describe(view.db, view.lineage, row, mount));
    if (!revision) continue;
    const then = await place();
    if (found.push({ ...revision, ...then, path: mounted(then.path, mount) ?? path }) === limit) break;
  }
  return found;
}

/** The revisions that set or deleted a key, newest first, as far back as they are kept. */
export async function keyLog({ session, mount }: Handle, namespace: string, key: string, page: LogPage) {
  const { db, lineage } = await session.engine.latest();
  const found: Revision[] = [];
  let upTo = Math.min((page.before ?? Number.POSITIVE_INFINITY) - 1, lineage[0].revision);
  while (upTo > 0 && found.length < page.limit) {
    const state = await treeAt(db, rewind(lineage, upTo));
    const change = state && (await lastChange(state.view, store, [namespace, key]));
    const row = change && (await revisionRow(db, change));
    if (!row) break;
    found.push((await describe(db, lineage, row, mount)) as Revision);
    upTo = row.revision - 1;
  }
  return found;
}

/** Follows one inode back to its creation, and then whatever had its path before. */
async function* pathRevisions(
  start: InodeIndex,
  first: string,
  mount: readonly string[],
  before: number,
): AsyncGenerator<PathRevision> {
  const { db } = start.view;
  let tree: InodeIndex | undefined = start;
  let path = first;
  let node = await start.at(path);
  while (tree && isWithin(path, pathOf(mount))) {
    const earliest: InodeIndex | undefined = node && (await skipAhead(tree, node, before));
    if (node && earliest) {
      node = (await earliest.find(node.ino)) as Inode;
      [tree, path] = [earliest, earliest.path(node)];
    }
    if (node?.type === "directory") return yield* folderRevisions(tree, node, before);
    const change: RevisionId | undefined = node ? writerOf(tree.view, node) : await lastRemoval(tree, path);
    const row = change && (await revisionRow(db, change));
    if (!row) return;
    const earlier: InodeIndex | undefined = await treeBefore(tree, row.revision);
    const same: Inode | undefined = node && (await earlier?.find(node.ino));
    if (same && earlier) path = earlier.path(same);
    else if (node) path = await pathAtBirth(tree, node, path);
    const previous: Inode | undefined = same ?? (await earlier?.at(path));
    const [then, written, last] = [tree, node, path];
    const place = async () => ({ path: written ? await pathAtBirth(then, written, last) : last, isGone: !written });
    if (node || previous) yield { row, place };
    [tree, node] = [earlier, previous];
  }
}

/** The state to go on from, past a node's versions that are too new for the page: that before them, or its first. */
async function skipAhead({ view }: InodeIndex, node: Inode, before: number): Promise<InodeIndex | undefined> {
  const { db, lineage } = view;
  if (before > lineage[0].revision || before === 0) return undefined;
  const then = await treeAt(db, rewind(lineage, before - 1));
  if (await then?.find(node.ino)) return then;
  const ranges = lineage.map(({ workspace, revision }) => ({
    prefix: [workspace, node.ino],
    gte: [before],
    where: [["rev", "<=", revision]] as const,
    limit: 2,
  }));
  const versions = (await db.scan(inodes.history, ranges, ["rev", "deleted"])).flat();
  const first = Math.min(node.rev, ...versions.flatMap(({ rev, deleted }) => (deleted ? [] : rev)));
  const born = await treeAt(db, rewind(lineage, first));
  return (await born?.find(node.ino)) && born;
}

/** A folder above it may have been renamed since. */
async function pathAtBirth({ view }: InodeIndex, node: Inode, otherwise: string): Promise<string> {
  const then = await treeAt(view.db, rewind(view.lineage, node.rev));
  return then ? (await then.load([node.ino])).path(node) : otherwise;
}

/** The last revision in which any step of a path that leads nowhere changed. */
async function lastRemoval({ view }: InodeIndex, path: string): Promise<RevisionId | undefined> {
  let latest: RevisionId | undefined;
  let parent = ROOT;
  for (const name of namesOf(path)) {
    const change = await lastChange(view, dentries, [parent, name]);
    if (change && change.revision > (latest?.revision ?? 0)) latest = change;
    const entry = await view.get(dentries, [parent, name]);
    if (!entry) break;
    parent = entry.ino;
  }
  return latest;
}

/** What lies in a folder has no index of its own, so this reads the revisions until it has enough. */
async function* folderRevisions(tree: InodeIndex, folder: Inode, before: number): AsyncGenerator<PathRevision> {
  const { db } = tree.view;
  const line: Lineage = tree.view.lineage;
  let path = (await tree.load([folder.ino])).path(folder);
  for await (const row of revisionsBefore(db, rewind(line, Math.max(Math.min(line[0].revision, before - 1), 0)))) {
    if (!(await touches(db, line, row, path))) continue;
    const place = { path, isGone: false };
    yield { row, place: async () => place };
    if (!(JSON.parse(row.paths) as string[]).some((each) => isWithin(path, each))) continue;
    const earlier = await treeBefore(tree, row.revision);
    const then = await earlier?.find(folder.ino);
    if (earlier && then) path = earlier.path(then);
  }
}

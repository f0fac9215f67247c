import { AgentFSError, type Reader } from "@agentfs/db";
import { checkFlags, checkName, checkOptions } from "@agentfs/db/internal";
import {
  assertObjectsInReach,
  collectLitter,
  descendants,
  dropNode,
  ErasedContent,
  remove,
  touchFolder,
} from "@agentfs/fs/internal";
import { asWritten, InodeIndex, locate, mounted, TABLES } from "@agentfs/history/internal";
import { MAX_KEY_BYTES, store } from "@agentfs/kv/internal";
import { parsePath, pathOf } from "@agentfs/tree";
import {
  type Draft,
  type Eraser,
  eraseFromFamily,
  FamilyRows,
  liveHead,
  revisions,
  scratchDraft,
  Upkeep,
  type Version,
} from "@agentfs/workspace/internal";
import { witnessPurge } from "../../audit/witnesses.js";
import type { HandleState } from "../../handle.js";
import { sweepSearch } from "../../search.js";
import { countAgain } from "../own-bytes.js";
import { planFiles } from "./files.js";
import { planKey } from "./keys.js";
import { type PurgeScope, Reach } from "./reach.js";
import { purgeRecords } from "./records.js";

export type PurgeTarget =
  /** Every file and link that is or was at this path, or under it. */
  | { readonly path: string }
  /** In the handle's own namespace by default. */
  | { readonly key: string; readonly namespace?: string }
  /** The recorded params, result and error of a call. */
  | { readonly call: string }
  /** The recorded input, output and error of a run, and the params, result and error of each of its calls. */
  | { readonly run: string };

export interface PurgeOptions {
  /** Gives the result, and changes nothing. */
  readonly dryRun?: boolean;
  /**
   * `"own"` erases only what this workspace wrote. `"related"`, the default, also erases what it inherited, what its
   * forks wrote, and the copies of those that relatives hold.
   */
  readonly scope?: "related" | "own";
}

export interface PurgeResult {
  /** How many versions of files, links or keys were erased. */
  readonly versions: number;
  /**
   * Paths, or the key, that may still hold what was to be erased, and were left alone: files that have moved away, and
   * versions beyond the purge's reach. Those outside the mount point are listed as the purged path itself.
   */
  readonly kept: string[];
  /** The calls that wrote what was erased. Their own records may still hold it. */
  readonly calls: string[];
  /** The workspaces whose present or past was changed. */
  readonly workspaces: string[];
}

interface Plan {
  readonly eraser: Pick<Eraser, "affected" | "erase"> & { readonly versions: ReadonlySet<Version> };
  readonly kept: string[];
}

/** Removes the target from the present, and gives the way to plan its erasure from the past. */
type Removal = (draft: Draft) => Promise<(reach: Reach) => Promise<Plan>>;

export async function purge(handle: HandleState, target: PurgeTarget, options: PurgeOptions): Promise<PurgeResult> {
  checkOptions(target, "the target of purge", ["path", "key", "namespace", "call", "run"]);
  if (["path", "key", "call", "run"].filter((name) => name in target).length !== 1) {
    throw new AgentFSError("EINVAL", "purge takes one of { path }, { key }, { call } and { run }");
  }
  checkOptions(options, "the options of purge", ["dryRun", "scope"]);
  const { dryRun = false, scope = "related" } = options;
  checkFlags({ dryRun });
  if (scope !== "related" && scope !== "own") throw new AgentFSError("EINVAL", 'scope must be "related" or "own"');
  if (!dryRun) handle.session.assertOutsideTransaction();
  const result = await ("call" in target || "run" in target
    ? purgeRecords(handle.recorder, target, scope, dryRun)
    : purgeRows(handle, target, scope, dryRun));
  if (dryRun) return result;
  await handle.shared.db.scrub?.();
  for (const name of result.workspaces) await countAgain(handle.shared.db, name);
  return result;
}

async function purgeRows(
  handle: HandleState,
  target: Exclude<PurgeTarget, { call: string } | { run: string }>,
  scope: PurgeScope,
  dryRun: boolean,
): Promise<PurgeResult> {
  const { session } = handle;
  const { db, family, id } = session.engine;
  const removal = "path" in target ? pathRemoval(handle, target.path, scope) : keyRemoval(handle, target, scope);
  if ("path" in target && !dryRun) await assertObjectsInReach(db, family);
  const attempt = async (draft: Draft) => ({ planWithin: await removal(draft), removes: !draft.isEmpty });
  // An ordinary removal comes first, so that watchers hear of it.
  const { planWithin, removes } = await (dryRun
    ? attempt(scratchDraft(await session.engine.latest()))
    : session.write("path" in target ? { path: target.path } : {}, attempt));
  const plan = (rows: FamilyRows) => {
    liveHead(rows.members.get(id)?.head);
    return planWithin(new Reach(rows, id, scope));
  };
  const erase = async (upkeep: Upkeep) => {
    const content = new ErasedContent(upkeep);
    const done = await eraseFromFamily(upkeep, plan, async (tx, erased, affected) => {
      await witnessPurge(tx, erased, affected, session.settings.agent);
      await content.add(
        tx,
        erased.removed.flatMap(([, rows]) => rows),
      );
    });
    await content.free();
    if ("path" in target) await collectLitter(upkeep);
    // A prune that was cut short may have left the words of versions that this purge can no longer find.
    const line = [id, ...session.engine.base.map(({ workspace }) => workspace)];
    if ("path" in target) await sweepSearch(upkeep, (workspace) => line.includes(workspace));
    return done;
  };
  const { eraser, kept } = await (dryRun
    ? plan(await FamilyRows.read(db, family))
    : Upkeep.run(db, family, TABLES, erase));
  const changed = new Set([
    ...(removes ? [handle.workspace] : []),
    ...eraser.affected.flatMap(({ row }) => row.name ?? []),
  ]);
  return {
    versions: eraser.versions.size,
    kept,
    calls: await writersOf(db, eraser.versions),
    workspaces: [...changed].sort(),
  };
}

async function writersOf(db: Reader, versions: Iterable<Version>): Promise<string[]> {
  const keys = new Map([...versions].map(({ workspace, rev }) => [`${workspace} ${rev}`, [workspace, rev]]));
  return [...new Set((await db.get(revisions, [...keys.values()])).flatMap((row) => row?.call_id ?? []))];
}

/** A fork continues its parent's numbers, so a row's revision tells which of them wrote it. */
function isOwn(draft: Draft, { rev }: { rev: number }): boolean {
  return rev > (draft.lineage[1]?.revision ?? 0);
}

function keyRemoval({ session }: HandleState, target: { key: string; namespace?: string }, scope: PurgeScope): Removal {
  const namespace = checkName(target.namespace ?? session.settings.agent, "a namespace");
  const key = checkName(target.key, "a key", MAX_KEY_BYTES);
  return async (draft) => {
    const row = await draft.get(store, [namespace, key]);
    if (row && (scope !== "own" || isOwn(draft, row))) draft.delete(store, [namespace, key]);
    return (reach) => planKey(reach, namespace, key);
  };
}

function pathRemoval({ mount }: HandleState, given: string, scope: PurgeScope): Removal {
  const parsed = parsePath(given);
  return async (draft) => {
    const real = await locate(draft.base, mount, given);
    if (scope === "own") await removeOwnFiles(draft, real);
    else await remove(draft, mount, parsed, { recursive: true, force: true });
    // What is a link on the way now may have been a folder.
    const paths = parsed.names.includes("..") ? [real] : [...new Set([real, asWritten(mount, parsed.names)])];
    return async (reach) => {
      const { eraser, kept } = await planFiles(reach, paths, pathOf(mount));
      return { eraser, kept: [...new Set([...kept].map((path) => mounted(path, mount) ?? given))].sort() };
    };
  };
}

async function removeOwnFiles(draft: Draft, path: string): Promise<void> {
  const top = await new InodeIndex(draft.base).at(path);
  if (!top) return;
  for await (const nodes of top.type === "directory" ? descendants(draft.base, top.ino) : [[top]]) {
    for (const node of nodes.filter((each) => each.type !== "directory" && isOwn(draft, each))) {
      await dropNode(draft, node);
      await touchFolder(draft, node.parent);
      draft.paths.add(path);
    }
    await draft.spill();
  }
}

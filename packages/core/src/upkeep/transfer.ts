import { type AgentDB, AgentFSError } from "@agentfs/db";
import {
  checkFlags,
  checkName,
  checkOptions,
  commitIdempotent,
  getOne,
  hasCode,
  scanAll,
  scanPages,
} from "@agentfs/db/internal";
import type { Bucket } from "@agentfs/fs";
import { withBucket } from "@agentfs/fs/internal";
import { TABLES } from "@agentfs/history/internal";
import { copyCalls } from "@agentfs/recorder/internal";
import {
  changedKeys,
  changeParts,
  counters,
  findWorkspace,
  type HeadRow,
  heads,
  idCounter,
  lockCatalog,
  nameTaken,
  newHead,
  pins,
  type RevisionRow,
  revisions,
  revisionsBefore,
  rewind,
  rootRow,
  StoredView,
  spansOf,
  Upkeep,
  workspaceSchema,
  workspaces,
} from "@agentfs/workspace/internal";
import type { HandleState } from "../handle.js";
import { SCHEMAS } from "../schemas.js";
import { clearName } from "./calls.js";
import { reclaim } from "./delete-workspace.js";
import { RowCopier } from "./row-copier.js";

export interface TransferOptions {
  /** The name of the copy, which must be free. Default: this workspace's. */
  readonly workspace?: string;
  /** Whether to copy revisions and snapshots. Default true. */
  readonly history?: boolean;
  /** Whether to copy tool calls. Default true. */
  readonly calls?: boolean;
  /** A bucket for the copy's large content. Without it, all content goes into the target database. */
  readonly content?: Bucket;
}

export interface TransferResult {
  readonly workspace: string;
  /** The revision that was copied, and that the copy goes on from. */
  readonly revision: number;
  readonly files: number;
  readonly bytes: number;
}

/** The copy is a root of its own, with a fork's inherited past laid flat. It gets its name only when it is whole. */
export async function transfer(
  handle: HandleState,
  database: AgentDB,
  options: TransferOptions,
): Promise<TransferResult> {
  checkOptions(options, "the options of transfer", ["workspace", "history", "calls", "content"]);
  const { workspace: name = handle.workspace, history = true, calls = true } = options;
  checkName(name, "a workspace name");
  checkFlags({ history, calls });
  const target = withBucket(database, options.content);
  if (typeof target?.migrate !== "function") throw new AgentFSError("EINVAL", "the target must be an AgentDB");
  if (handle.mount.length > 0) throw new AgentFSError("EACCES", "a transfer reaches outside the mount point");
  await target.migrate([workspaceSchema, ...SCHEMAS]);
  if (await findWorkspace(target, name)) throw nameTaken(name);
  await clearUnfinished(target);
  await clearName(target, name);

  const { value: id, now } = await commitIdempotent(target, lockCatalog);
  return Upkeep.run(target, id, TABLES, async (upkeep) => {
    const unfinished = { ...newHead(id, 0, now, { files: 0, bytes: 0 }), deleted: 1 };
    await commitIdempotent(target, (tx) =>
      tx.batch([
        { table: workspaces, put: [rootRow(id, null, now)] },
        { table: heads, put: [unfinished] },
      ]),
    );
    try {
      const copier = new RowCopier(handle.session.engine, target, id);
      const writers = new Set<string>();
      const head = await copyWorkspace(handle, copier, history, writers);
      if (calls) await copyCalls(handle.shared.db, handle.workspace, target, name, writers);
      await commitIdempotent(target, async (tx) => {
        await lockCatalog(tx);
        if (((await findWorkspace(tx, name))?.id ?? id) !== id) throw nameTaken(name);
        await tx.put(workspaces, [rootRow(id, name, handle.session.engine.createdAt)]);
        if ((await getOne(tx, heads, [id]))?.deleted) await tx.put(heads, [head]);
      });
      return { workspace: name, revision: head.revision, files: head.files, bytes: head.bytes };
    } catch (error) {
      // What cannot be cleared now, the next transfer clears.
      await discard(upkeep).catch(() => {});
      throw error;
    }
  });
}

async function discard(upkeep: Upkeep): Promise<void> {
  const head = await getOne(upkeep.db, heads, [upkeep.family]);
  // Its snapshots would keep an unfinished copy alive.
  if (head?.deleted) await upkeep.sweep(pins, { prefix: [upkeep.family, "snapshot"] });
  await reclaim(upkeep);
}

/** A transfer that is still running holds its lease. One to another bucket is left for the next that has that bucket. */
async function clearUnfinished(db: AgentDB): Promise<void> {
  const where = [
    ["deleted", "=", 1],
    ["revision", "=", 0],
  ] as const;
  for (const { workspace } of await scanAll(db, heads, { where })) {
    if ((await getOne(db, workspaces, [workspace]))?.family !== workspace) continue;
    await Upkeep.run(db, workspace, TABLES, discard, { timeoutMs: 0 }).catch((error) => {
      if (!hasCode(error, "ETIMEDOUT", "ENOTSUP")) throw error;
    });
  }
}

/** Adds to `writers` the calls that the copied revisions name. */
async function copyWorkspace(
  { session: { engine } }: HandleState,
  copier: RowCopier,
  history: boolean,
  writers: Set<string>,
): Promise<HeadRow> {
  const { db } = engine;
  const snapshots = history ? await scanAll(db, pins, { prefix: [engine.id, "snapshot"] }) : [];
  const head = await engine.head();
  const lineage = engine.lineageAt(head.revision);
  const view = new StoredView(db, lineage);
  for (const table of TABLES) {
    for await (const rows of view.scanPages(table, { prefix: [], limit: table.current.bulky ? 32 : 500 })) {
      await copier.add(table.current, rows);
    }
  }

  const ancestors = (await db.get(
    heads,
    lineage.map(({ workspace }) => [workspace]),
  )) as HeadRow[];
  const cut = spansOf(lineage).findIndex(({ after }, depth) => (ancestors[depth]?.floor ?? 0) > after);
  const oldest = Math.min(ancestors[cut]?.floor ?? 0, lineage[cut]?.revision ?? 0);
  const floor = history ? oldest : head.revision;
  let newer = lineage;
  const stepBack = async (revision: number) => {
    const older = rewind(lineage, revision);
    await copyReplaced(copier, new StoredView(db, older), new StoredView(db, newer));
    newer = older;
  };
  for await (const row of revisionsBefore(db, lineage)) {
    if (row.revision < floor) break;
    await copyRevision(db, copier, row);
    if (history && row.call_id !== null) writers.add(row.call_id);
    if (row.revision > floor) await stepBack(row.revision - 1);
  }
  if (newer[0].revision > floor) throw new AgentFSError("EPRUNED", "history was pruned during the transfer");
  for (const pin of snapshots.toSorted((a, b) => b.revision - a.revision)) {
    if (pin.revision < newer[0].revision) await stepBack(pin.revision);
    await copier.add(pins, [{ ...pin, holder: copier.workspace }]);
  }

  const counter = await getOne(db, counters, [idCounter(engine.family)]);
  if (counter) await copier.put(counters, [{ ...counter, name: idCounter(copier.workspace) }]);
  await copier.flush();
  if ((await engine.head()).epoch !== head.epoch) throw new AgentFSError("EPRUNED", "a purge ran during the transfer");
  const purged_below = Math.min(Math.max(...ancestors.map((row) => row.purged_below)), head.revision + 1);
  return { ...newHead(copier.workspace, head.revision, head.at, head), floor, purged_below };
}

async function copyRevision(db: AgentDB, copier: RowCopier, row: RevisionRow): Promise<void> {
  const cause = JSON.parse(row.cause ?? "null");
  // The workspace that was merged in stays behind.
  await copier.add(revisions, [cause?.merge ? { ...row, cause: JSON.stringify({ ...cause, workspace: 0 }) } : row]);
  if (row.changes !== null) return;
  const range = { prefix: [row.workspace, row.revision], limit: 32 };
  for await (const rows of scanPages(db, changeParts, range)) await copier.add(changeParts, rows);
}

/** Copies, as history, the rows of one state that the next no longer has. */
async function copyReplaced(copier: RowCopier, older: StoredView, newer: StoredView): Promise<void> {
  const changed = await changedKeys(older, newer, TABLES);
  for (const table of TABLES) {
    for (const keys = changed(table); keys.length > 0; ) {
      const some = keys.splice(table.current.bulky ? -32 : -500);
      const [then, next] = [await older.getMany(table, some), await newer.getMany(table, some)];
      const replaced = then.flatMap((row, i) =>
        row && row.rev !== next[i]?.rev ? { ...row, until: next[i]?.rev ?? newer.lineage[0].revision } : [],
      );
      await copier.add(table.history, replaced);
    }
  }
}

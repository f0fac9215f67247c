// What `quota.maxStoredBytes` bounds, and keeping the count of it.
import { chainBytes } from "@agentfs/audit/internal";
import type { AgentDB, Reader } from "@agentfs/db";
import { hasCode } from "@agentfs/db/internal";
import { assertObjectsInReach, collectLitter, hasLitter, ownContentBytes } from "@agentfs/fs/internal";
import { TABLES } from "@agentfs/history/internal";
import { store } from "@agentfs/kv/internal";
import { type Meter, recordBytes } from "@agentfs/recorder/internal";
import {
  charge,
  chargeIf,
  findWorkspace,
  keepsCount,
  lockNameBytes,
  recount,
  revisionBytes,
  type Session,
  Upkeep,
  versionBytes,
  type WorkspaceRow,
} from "@agentfs/workspace/internal";
import { searchBytes } from "../search.js";

/** The room that a workspace takes by itself, without what it has from the workspaces that it was forked from. */
export interface OwnBytes {
  /** The present files and folders. */
  readonly files: number;
  /** The present keys, and expired ones until a prune. */
  readonly keys: number;
  /** The revisions and snapshots, what only the past uses, uploads under way, and the names of locks. */
  readonly history: number;
  readonly calls: number;
  /** The search index of the files that it wrote, with their vectors. */
  readonly search: number;
  /** The audit chain. */
  readonly audit: number;
  /** As `quota.maxStoredBytes` counts it. */
  readonly total: number;
}

const MIN_RESERVE_BYTES = 64 << 10;
const RESERVE_SHARE = 1 / 32;

export async function ownBytes(db: Reader, workspace: WorkspaceRow): Promise<OwnBytes> {
  let { present: files, past: history } = await ownContentBytes(db, workspace);
  let keys = 0;
  for (const table of TABLES) {
    const { present, past } = await versionBytes(db, workspace.id, table);
    if (table === store) keys += present;
    else files += present;
    history += past;
  }
  history += (await revisionBytes(db, workspace.id)) + (await lockNameBytes(db, workspace.id));
  const calls = await recordBytes(db, workspace.name as string);
  const search = await searchBytes(db, workspace);
  const audit = await chainBytes(db, workspace.id);
  return { files, keys, history, calls, search, audit, total: files + keys + history + calls + search + audit };
}

function countAll(db: AgentDB, workspace: WorkspaceRow): Promise<void> {
  return recount(db, workspace.id, async () => (await ownBytes(db, workspace)).total);
}

/** The first handle that has a bound counts what is there. */
export async function startCounting({ engine, settings }: Session): Promise<void> {
  engine.recount = () => countAgain(engine.db, engine.row.name as string);
  if (settings.readOnly || settings.quota?.maxStoredBytes === undefined) return;
  if ((await engine.head()).freed === null) await countAll(engine.db, engine.row);
}

async function findCounted(db: Reader, name: string): Promise<WorkspaceRow | undefined> {
  const workspace = await findWorkspace(db, name);
  return workspace && (await keepsCount(db, workspace.id)) ? workspace : undefined;
}

/** Call after a change that freed room. It passes over a workspace that keeps no count. */
export async function countAgain(db: AgentDB, name: string, { isCollected = false } = {}): Promise<void> {
  const workspace = await findCounted(db, name);
  if (!workspace) return;
  const { family, id } = workspace;
  // No count can find content that no row points to, so it has to go first. Without its bucket, it stays charged.
  if (!isCollected && (await hasLitter(db, family, id))) {
    try {
      await assertObjectsInReach(db, family);
    } catch (error) {
      if (hasCode(error, "ENOTSUP")) return;
      throw error;
    }
    await Upkeep.run(db, family, TABLES, collectLitter);
  }
  await countAll(db, workspace);
}

export function meterOf(session: Session): Meter {
  const { engine } = session;
  const { quota } = session.settings;
  const reserve = Math.max(MIN_RESERVE_BYTES, (quota?.maxStoredBytes ?? 0) * RESERVE_SHARE);
  const beyond = { bound: 0, reserve, any: Number.POSITIVE_INFINITY };
  return {
    isOn: (name) => name !== engine.row.name || session.isCounted,
    async charge(tx, name, bytes, room) {
      if (name !== engine.row.name) {
        const other = await findCounted(tx, name);
        if (other) await charge(tx, other.id, bytes, quota, beyond[room]);
        return undefined;
      }
      const head = await charge(tx, engine.id, bytes, quota, beyond[room]);
      return { committed: () => head && engine.note(head) };
    },
    assume(bytes, room) {
      const planned = chargeIf(engine.knownHead, bytes, quota, beyond[room]);
      return planned && { guard: planned.guard, committed: () => engine.note(planned.head) };
    },
    recount: (name) => countAgain(engine.db, name),
  };
}

import { AgentFSError, type Reader } from "@agentfs/db";
import { checkName, commitIdempotent, getOne, rowBytes, scanAll } from "@agentfs/db/internal";
import type { Quota } from "../commit/quota.js";
import type { Engine } from "../handle/engine.js";
import type { PastState } from "../read/past-state.js";
import { liveHead } from "../read/readable.js";
import { heads, type PinRow, pins } from "../rows/tables.js";
import { adjustCount } from "../upkeep/stored-count.js";
import { lockState } from "./lock-state.js";

export interface Snapshot {
  readonly name: string;
  readonly revision: number;
  /** When it was taken, in epoch milliseconds. */
  readonly at: number;
}

function keyFor(engine: Engine, name: string) {
  return [engine.id, "snapshot", checkName(name, "a snapshot name")];
}

function describe({ name, revision, created_at }: PinRow): Snapshot {
  return { name, revision, at: created_at };
}

/** Pins the state `at`, or else the present. `mount` is the mount point of the handle that takes it. */
export async function createSnapshot(
  engine: Engine,
  name: string,
  at: PastState | undefined,
  mount: string,
  quota?: Quota,
): Promise<Snapshot> {
  const key = keyFor(engine, name);
  if (/^\d+$/.test(name)) throw new AgentFSError("EINVAL", "a snapshot name must not be all digits, as a revision is");
  let mine: PinRow | undefined;
  return commitIdempotent(engine.db, async (tx) => {
    const [top] = (await lockState(tx, engine, at?.lineage)).lineage;
    const { row, now } = await tx.lock(heads, [engine.id], "locks");
    const head = liveHead(row);
    const taken = await getOne(tx, pins, key);
    if (taken && taken.created_at === mine?.created_at && taken.revision === mine.revision) return describe(taken);
    if (taken) throw new AgentFSError("EEXIST", `a snapshot named ${JSON.stringify(name)} already exists`);
    const rest = { at: at?.time ?? now, created_at: now, inodes: null, mount };
    mine = { holder: engine.id, kind: "snapshot", name, ...top, holder_revision: head.revision, ...rest };
    await adjustCount(tx, head, rowBytes(pins, mine), quota);
    await tx.put(pins, [mine]);
    return describe(mine);
  });
}

export async function findSnapshot(db: Reader, engine: Engine, name: string): Promise<PinRow> {
  const pin = await getOne(db, pins, keyFor(engine, name));
  if (!pin) throw new AgentFSError("ENOENT", `there is no snapshot named ${JSON.stringify(name)}`);
  return pin;
}

/** Oldest first. */
export async function listSnapshots(engine: Engine): Promise<Snapshot[]> {
  const rows = await scanAll(engine.db, pins, { prefix: [engine.id, "snapshot"] });
  return rows.map(describe).sort((a, b) => a.revision - b.revision || a.at - b.at);
}

/** A snapshot keeps the whole workspace, so a handle under a mount point may drop only those taken from within it. */
export async function dropSnapshot(engine: Engine, name: string, mount: string): Promise<void> {
  const { created_at, mount: takenUnder } = await findSnapshot(engine.db, engine, name);
  if (mount !== "/" && !`${takenUnder}/`.startsWith(`${mount}/`)) {
    throw new AgentFSError(
      "EACCES",
      "the snapshot was not taken under this mount point; drop it from a handle without one",
    );
  }
  const key = keyFor(engine, name);
  await commitIdempotent(engine.db, async (tx) => {
    const { row: head } = await tx.lock(heads, [engine.id], "locks");
    const pin = await getOne(tx, pins, key);
    // The name may have passed to another snapshot meanwhile.
    if (pin?.created_at !== created_at) return;
    await tx.delete(pins, [key]);
    if (head) await adjustCount(tx, head, -rowBytes(pins, pin));
  });
}

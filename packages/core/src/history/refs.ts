import { AgentFSError } from "@agentfs/db";
import { checkInteger } from "@agentfs/db/internal";
import {
  assertReadable,
  findSnapshot,
  type Moment,
  type Point,
  revisionAtTime,
  revisionRow,
  rewind,
} from "@agentfs/workspace/internal";
import type { Parts } from "../parts.js";
import { allWritesOfCall } from "./calls.js";

/** A state of the workspace: a revision, a snapshot's name, a time, or the state just before or after a call. */
export type Ref = number | string | Date | { readonly before: string } | { readonly after: string };

export async function headPoint({ session: { engine } }: Pick<Parts, "session">): Promise<Point> {
  return engine.pointAt((await engine.head()).revision);
}

/** Without a ref, the present. */
export async function resolveRef(parts: Parts, ref: Ref | undefined): Promise<Moment> {
  const { engine } = parts.session;
  const { db } = engine;
  // The snapshot is read first, so that it cannot be ahead of the head.
  const pin = typeof ref === "string" && !/^\d+$/.test(ref) ? await findSnapshot(db, engine, ref) : undefined;
  const head = await headPoint(parts);
  const latest = head[0].revision;
  if (pin) return { point: rewind(head, pin.revision), time: pin.at };
  if (ref === undefined) return { point: rewind(head, latest), time: await db.now() };
  if (ref instanceof Date) {
    const time = ref.getTime();
    if (Number.isNaN(time)) throw new AgentFSError("EINVAL", "the ref is an invalid Date");
    return { point: rewind(head, await revisionAtTime(db, head, time)), time };
  }
  const revision =
    typeof ref === "object"
      ? await aroundCall(parts, head, ref)
      : checkInteger(typeof ref === "string" ? Number(ref) : ref, "a revision");
  if (revision > latest) throw new AgentFSError("ENOENT", `there is no revision ${revision}; the latest is ${latest}`);
  const point = rewind(head, revision);
  await assertReadable(db, point[0]);
  return { point, time: (await revisionRow(db, point[0]))?.at ?? engine.createdAt };
}

async function aroundCall(parts: Parts, head: Point, ref: { before?: string; after?: string } | null): Promise<number> {
  const id = ref?.before ?? ref?.after;
  if (id === undefined || Object.keys(ref ?? {}).length !== 1) {
    throw new AgentFSError("EINVAL", "a ref is a revision, a snapshot name, a Date, { before: id } or { after: id }");
  }
  const { made, call, start } = await allWritesOfCall(parts, head, id, false);
  const [first, last] = [made[0], made.at(-1)];
  if (first && last) return ref?.before === undefined ? last.row.revision : first.row.revision - 1;
  return start ?? revisionAtTime(parts.shared.db, head, call?.startedAt ?? 0);
}

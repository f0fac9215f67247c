import { AgentFSError, type Reader, type Transaction } from "@agentfs/db";
import { getOne, rowBytes } from "@agentfs/db/internal";
import { getRow } from "./lookup.js";
import type { Meter } from "./meter.js";
import { callTraces, traceOf } from "./table.js";

/** Something that a call changed outside the store that recorded it, and that an undo therefore cannot reach. */
export interface Elsewhere {
  readonly path: string;
  readonly reason: string;
}

const MAX_NOTES = 100;
const MAX_TEXT_LENGTH = 1000;
const CALLS_PER_READ = 100;

const MORE: Elsewhere = { path: "/", reason: `the call changed more than ${MAX_NOTES} paths outside this store` };

export function checkNotes(notes: readonly Elsewhere[]): void {
  if (Array.isArray(notes) && notes.every((note) => typeof note?.path === "string" && typeof note.reason === "string"))
    return;
  throw new AgentFSError("EINVAL", "notes must be a list of { path, reason }");
}

/** One note for each path. Those past the limit become one that says so. */
function bounded(notes: readonly Elsewhere[]): Elsewhere[] {
  const cut = (text: string) => text.slice(0, MAX_TEXT_LENGTH);
  const byPath = new Map<string, Elsewhere>();
  for (const { path, reason } of notes) {
    if (byPath.has(cut(path))) continue;
    if (byPath.size === MAX_NOTES) return [...byPath.values(), MORE];
    byPath.set(cut(path), { path: cut(path), reason: cut(reason) });
  }
  return [...byPath.values()];
}

/** Safe to repeat. */
export async function addNotes(
  tx: Transaction,
  id: string,
  workspace: string,
  notes: readonly Elsewhere[],
  meter?: Meter,
) {
  const call = await getRow(tx, id, workspace);
  if (!call) throw new AgentFSError("ENOENT", "no such call", { key: id });
  const before = meter?.isOn(call.workspace) ? await getOne(tx, callTraces, [id, call.workspace]) : undefined;
  await tx.batch([{ table: callTraces, add: [traceOf(call)] }]);
  const { row = traceOf(call) } = await tx.lock(callTraces, [id, call.workspace], "locks");
  const elsewhere = JSON.stringify(bounded([...JSON.parse(row.elsewhere ?? "[]"), ...notes]));
  const noted = { ...row, elsewhere };
  await tx.put(callTraces, [noted]);
  if (!meter?.isOn(call.workspace)) return;
  // The changes have been made, and an undo must be able to name them.
  await meter.charge(
    tx,
    call.workspace,
    rowBytes(callTraces, noted) - (before ? rowBytes(callTraces, before) : 0),
    "any",
  );
}

export async function readNotes(db: Reader, ids: readonly string[]): Promise<Elsewhere[]> {
  const byText = new Map<string, Elsewhere>();
  for (let at = 0; at < ids.length; at += CALLS_PER_READ) {
    const ranges = ids.slice(at, at + CALLS_PER_READ).map((id) => ({ prefix: [id], limit: 1 }));
    for (const { elsewhere } of (await db.scan(callTraces, ranges, ["elsewhere"])).flat()) {
      for (const note of JSON.parse(elsewhere ?? "[]")) byText.set(JSON.stringify(note), note);
    }
  }
  return [...byText.values()];
}

// How records keep to a bound on all that their workspace stores. One that would begin past it is refused, so nothing
// runs unrecorded. But a small one may use a reserve, so that a call can still look around and delete. One that ends
// past the bound has done its work by then, so it is kept with its result cut.
import type { Guard, Reader, Row, Table, Transaction, Write } from "@agentfs/db";
import { hasCode, rangeBytes, rowBytes } from "@agentfs/db/internal";
import { type Packed, pack, payloadsOf } from "./payloads/cell.js";
import { pieces, uses } from "./payloads/tables.js";
import { rangesUnder } from "./ranges.js";
import { pulses } from "./run-tables.js";
import { cutShort } from "./serialize.js";

/** A call with short params, and the rows of its run. */
const SMALL_RECORD_BYTES = 4096;

/** How far a charge may take the count. */
export type Room = "bound" | "reserve" | "any";

/** `committed` may be called once the charge is, and spares the next commit a look at the count. */
export interface Charge {
  committed(): void;
}

/** The count of what the recorder's workspace stores. */
export interface Meter {
  /** Whether it keeps one, or another `workspace` may. Each record is then charged in the commit that writes it. */
  isOn(workspace: string): boolean;
  /** Gives `EDQUOT`, and charges nothing, if the bytes do not fit. A record may be finished from another workspace. */
  charge(tx: Transaction, workspace: string, bytes: number, room: Room): Promise<Charge | undefined>;
  /** A guard that makes the charge if the count is as it was last seen. There is none if the bytes would not fit. */
  assume(bytes: number, room: Room): (Charge & { readonly guard: Guard }) | undefined;
  /** Is told that records of the workspace of that name were removed. */
  recount(workspace: string): Promise<void>;
}

/** What the calls and runs under a name take, with all that lies beside them. */
export async function recordBytes(db: Reader, workspace: string): Promise<number> {
  const own = { prefix: [workspace] };
  let bytes = (await rangeBytes(db, pieces, own, ["data"])) + (await rangeBytes(db, uses, own));
  for (const [table, range] of rangesUnder(workspace)) bytes += await rangeBytes(db, table, range);
  return bytes;
}

/** A piece that is there costs nothing, and neither does a pulse, which goes with its call's end. */
async function bytesOf(db: Reader, writes: readonly Write[]): Promise<number> {
  let bytes = 0;
  for (const write of writes) {
    const { table } = write;
    if ("delete" in write || table === pulses) continue;
    const rows = "put" in write ? write.put : write.add;
    const ranges = rows.map(({ workspace, hash }) => ({ prefix: [workspace, hash] as string[], limit: 1 }));
    const present = table === pieces ? await db.scan(pieces, ranges, ["size"]) : [];
    for (const [i, row] of rows.entries()) if (!present[i]?.length) bytes += rowBytes(table, row);
  }
  return bytes;
}

const roomForStart = (bytes: number): Room => (bytes > SMALL_RECORD_BYTES ? "bound" : "reserve");

export async function assumeStart(db: Reader, meter: Meter, writes: readonly Write[]) {
  const bytes = await bytesOf(db, writes);
  return meter.assume(bytes, roomForStart(bytes));
}

export async function writeStart(
  tx: Transaction,
  meter: Meter | undefined,
  workspace: string,
  writes: readonly Write[],
) {
  const bytes = meter?.isOn(workspace) ? await bytesOf(tx, writes) : 0;
  const charge = bytes > 0 ? await meter?.charge(tx, workspace, bytes, roomForStart(bytes)) : undefined;
  await tx.batch(writes);
  return charge;
}

/** How a record ends: the row that is replaced, and the writes that do it for a form of the outcome. */
export interface Ending<O> {
  readonly table: Table;
  readonly row: Row & { readonly workspace: string };
  readonly outcome: O;
  writesOf(end: Packed<O>): Write[];
}

/** Gives the outcome as it was stored. */
export async function writeEnd<O extends object>(tx: Transaction, meter: Meter | undefined, ending: Ending<O>) {
  const { table, row, outcome, writesOf } = ending;
  let end = pack(outcome);
  let charge: Charge | undefined;
  if (meter?.isOn(row.workspace)) {
    const growth = async () => (await bytesOf(tx, writesOf(end))) - rowBytes(table, row);
    try {
      charge = await meter.charge(tx, row.workspace, await growth(), "bound");
    } catch (error) {
      if (!hasCode(error, "EDQUOT")) throw error;
      end = pack(cutPayloads(outcome));
      charge = await meter.charge(tx, row.workspace, await growth(), "any");
    }
  }
  await tx.batch(writesOf(end));
  return { stored: end.cells, charge };
}

function cutPayloads<O extends object>(outcome: O): O {
  const cut = payloadsOf(outcome).map(([column, json]) => [column, cutShort(json, column === "error")]);
  return { ...outcome, ...Object.fromEntries(cut) };
}

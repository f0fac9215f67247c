// How records keep to a bound on all that their workspace stores. One that would begin past it is refused. One that
// ends past it has done its work by then, so it is kept with its result cut.
import type { Reader, Row, Table, Transaction, Write } from "@agentfs/db";
import { hasCode, rangeBytes, rowBytes } from "@agentfs/db/internal";
import { type Packed, pack, payloadsOf } from "./payloads/cell.js";
import { pieces, uses } from "./payloads/tables.js";
import { rangesUnder } from "./ranges.js";
import { pulses } from "./run-tables.js";
import { cutShort } from "./serialize.js";

/** The count of what the recorder's workspace stores. */
export interface Meter {
  /** Whether the workspace keeps one. Records then go by a transaction, in which they are charged. */
  isOn(): boolean;
  /** Gives `EDQUOT`, and charges nothing, if the bytes do not fit and may be refused. */
  charge(tx: Transaction, bytes: number, mayRefuse: boolean): Promise<void>;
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

export async function writeStart(tx: Transaction, meter: Meter | undefined, writes: readonly Write[]): Promise<void> {
  if (meter?.isOn()) await meter.charge(tx, await bytesOf(tx, writes), true);
  await tx.batch(writes);
}

/** How a record ends: the row that is replaced, and the writes that do it for a form of the outcome. */
export interface Ending<O> {
  readonly table: Table;
  readonly row: Row;
  readonly outcome: O;
  writesOf(end: Packed<O>): Write[];
}

/** Gives the outcome as it was stored. */
export async function writeEnd<O extends object>(tx: Transaction, meter: Meter | undefined, ending: Ending<O>) {
  const { table, row, outcome, writesOf } = ending;
  let end = pack(outcome);
  if (meter?.isOn()) {
    const growth = async () => (await bytesOf(tx, writesOf(end))) - rowBytes(table, row);
    try {
      await meter.charge(tx, await growth(), true);
    } catch (error) {
      if (!hasCode(error, "EDQUOT")) throw error;
      end = pack(cutPayloads(outcome));
      await meter.charge(tx, await growth(), false);
    }
  }
  await tx.batch(writesOf(end));
  return end.cells;
}

function cutPayloads<O extends object>(outcome: O): O {
  const cut = payloadsOf(outcome).map(([column, json]) => [column, cutShort(json, column === "error")]);
  return { ...outcome, ...Object.fromEntries(cut) };
}

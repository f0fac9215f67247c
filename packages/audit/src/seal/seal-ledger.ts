/*
 * Finds the calls or runs that are not sealed, though nothing marks them, since writing one does no work for sealing.
 *
 * Most started after the latest that is sealed. But a slow call finishes after quicker ones, and `record` takes any
 * time. So the older ones are counted, stored and sealed, and searched backwards until the two counts agree.
 */
import type { Filter, Range, Table } from "@agentfs/db";
import { scanOne, scanPages } from "@agentfs/db/internal";
import { batchesOf } from "@agentfs/history/internal";
import { withPayloads } from "@agentfs/recorder/internal";
import { BLOCK_ENTRIES } from "../chain/chain.js";
import { entries } from "../chain/tables.js";
import { dueFilters, isDue, type Ledger, RECORDS_PER_READ, type TimedRow, timedSubject } from "../facts/ledgers.js";
import type { Scope } from "../scope.js";
import type { Sealer } from "./sealer.js";

export async function sealLedger(scope: Scope, sealer: Sealer, ledger: Ledger): Promise<void> {
  const { db, id } = scope.engine;
  const latest = { index: "by_time", reverse: true, limit: 1 };
  const [newest] = await scanOne(db, ledger.table, { ...latest, prefix: [scope.name] }, ["started_at"]);
  if (!newest) return;
  const [sealed] = await scanOne(db, entries, { ...latest, prefix: [id, ledger.kind] }, ["claimed_at"]);
  const pages = (range: Partial<Range>) =>
    scanPages(db, ledger.table, { ...range, index: "by_time", prefix: [scope.name], limit: BLOCK_ENTRIES }, ["status"]);
  const seal = (rows: readonly TimedRow[]) => sealRows(scope, sealer, ledger, rows);

  let before = sealed?.claimed_at ?? undefined;
  for await (const rows of pages({ gte: before === undefined ? undefined : [before], lte: [newest.started_at] })) {
    await seal(rows);
  }
  if (before === undefined) return;
  let missing = await countUnsealed(scope, ledger, before);
  if (missing === 0) return;
  for await (const rows of pages({ lt: [before], reverse: true })) {
    const found = await seal(rows);
    before = (rows.at(-1) as TimedRow).started_at + 1;
    missing -= found;
    // What was found may have finished after the count, and so be others than those that were counted.
    if (found > 0 && missing <= 0) missing = await countUnsealed(scope, ledger, before);
    if (missing === 0) return;
  }
}

function sealRows({ engine: { db }, name }: Scope, sealer: Sealer, ledger: Ledger, rows: readonly TimedRow[]) {
  const due = rows.filter((row) => isDue(ledger, row)).map(({ id }) => ({ ...timedSubject(ledger.kind, id), id }));
  return sealer.add(due, async function* read(unsealed) {
    for (const some of batchesOf(unsealed, RECORDS_PER_READ)) {
      const stored = await db.get(
        ledger.table,
        some.map(({ id }) => [id, name]),
      );
      const rows = stored.filter((row) => row !== undefined);
      yield await ledger.factsOf(db, await withPayloads(db, ledger.table, rows));
    }
  });
}

/** Never too few, while others seal or prune. It is negative if records have been deleted behind our back. */
async function countUnsealed({ engine: { db, id }, name }: Scope, ledger: Ledger, before: number): Promise<number> {
  const count = async (table: Table, ...where: Filter[]) => (await db.query(table, { where }))[0]?.count ?? 0;
  const countSealed = () =>
    count(entries, ["workspace", "=", id], ["kept", "=", ledger.kind], ["claimed_at", "<", before]);
  const sealed = await countSealed();
  let stored = 0;
  for (const due of dueFilters(ledger)) {
    stored += await count(ledger.table, ["workspace", "=", name], ...due, ["started_at", "<", before]);
  }
  return stored - Math.min(sealed, await countSealed());
}

/*
 * What becomes of a workspace's calls once the workspace is gone.
 *
 * They stay under its name, where they can still be listed, and the deletion marks them as former. Whoever next opens a
 * workspace of that name files the marked calls elsewhere. So it does not matter what created that workspace, and the
 * calls of a recorder that was opened by itself, which have no mark, stay where they are.
 */
import { type AgentDB, type Key, keyOf, type Range, type Reader, type Table, type Transaction } from "@agentfs/db";
import { commitIdempotent, getOne, scanOne, scanPages } from "@agentfs/db/internal";
import { CallWriter } from "./call-writer.js";
import { formerKey } from "./former-key.js";
import { movePieces, releasePieces, releaseStrayPieces } from "./payloads/store.js";
import { rangesUnder, type TableRange, TIMED } from "./ranges.js";
import { pulses, toolRuns } from "./run-tables.js";
import { RunWriter } from "./run-writer.js";
import { callTraces, formerMarks, toolCalls } from "./table.js";
import { dropSpentTraces, type Writers } from "./traces.js";

/** Few, since a row can hold several megabytes. */
const ROWS_PER_COMMIT = 50;

async function* keysIn(db: Reader, ranges: readonly TableRange[]) {
  for (const [table, range] of ranges) {
    for await (const rows of scanPages(db, table, { ...range, limit: ROWS_PER_COMMIT }, [])) {
      yield { table, keys: rows.map((row) => keyOf(table.primaryKey, row)) };
    }
  }
}

/** The ids in these keys, if they are those of calls or of runs. */
function recordsAmong(table: Table, keys: readonly Key[]): string[] {
  return table === toolCalls || table === toolRuns ? keys.map(([id]) => id as string) : [];
}

async function hasRows(db: Reader, ranges: readonly TableRange[], where: Range["where"] = []): Promise<boolean> {
  for (const [table, range] of ranges) {
    if ((await scanOne(db, table, { ...range, where, limit: 1 }, [])).length > 0) return true;
  }
  return false;
}

/** Only a workspace tracks calls. A recorder that was opened by itself never does. */
export function hasTrackedCalls(db: Reader, name: string): Promise<boolean> {
  const ofCalls = rangesUnder(name).filter(([table]) => table === toolCalls || table === callTraces);
  return hasRows(db, ofCalls, [["base_revision", ">=", 0]]);
}

/** Marks all the calls and runs that are under `name` now as those of a deleted workspace. */
export async function markCallsFormer(tx: Transaction, name: string): Promise<void> {
  if (!(await hasRows(tx, rangesUnder(name)))) return;
  let latest = 0;
  for (const table of TIMED) {
    const [last] = await scanOne(tx, table, { index: "by_time", prefix: [name], reverse: true, limit: 1 }, [
      "started_at",
    ]);
    latest = Math.max(latest, Number(last?.started_at ?? 0));
  }
  await tx.put(formerMarks, [{ workspace: name, last_started_at: latest }]);
}

/** Files the marked calls under `name` elsewhere, so that a new workspace of that name starts with none. */
export async function setCallsAside(db: AgentDB, name: string): Promise<void> {
  const mark = await getOne(db, formerMarks, [name]);
  if (!mark) return;
  for await (const { table, keys } of keysIn(db, rangesUnder(name, mark.last_started_at))) {
    // Another process may have finished this, and the page may then hold calls of the new workspace.
    if (!(await getOne(db, formerMarks, [name]))) return;
    await commitIdempotent(db, async (tx) => {
      const rows = (await tx.get(table, keys)).flatMap((row) => (row ? { ...row, workspace: formerKey(name) } : []));
      await tx.batch([
        { table, put: rows },
        { table, delete: keys },
      ]);
      await movePieces(tx, name, formerKey(name), recordsAmong(table, keys));
    });
  }
  await dropMark(db, name);
}

function dropMark(db: AgentDB, name: string): Promise<void> {
  return commitIdempotent(db, (tx) => tx.delete(formerMarks, [[name]]));
}

/** Call after a prune, which may have left a mark with nothing to mark. */
export async function dropSpentMark(db: AgentDB, name: string): Promise<void> {
  if ((await getOne(db, formerMarks, [name])) && !(await hasRows(db, rangesUnder(name)))) await dropMark(db, name);
}

/** Removes every call and run of a workspace. Those of former ones of its name are pruned, so what others merged can be undone. */
export async function eraseCallsOf(db: AgentDB, name: string, writers: Writers): Promise<void> {
  await new CallWriter(db, undefined).prune(formerKey(name), Number.MAX_SAFE_INTEGER, true, writers);
  await new RunWriter(db, undefined).prune(formerKey(name), Number.MAX_SAFE_INTEGER, true);
  await dropSpentTraces(db, formerKey(name), writers);
  for await (const { table, keys } of keysIn(db, rangesUnder(name))) {
    const ids = recordsAmong(table, keys);
    await commitIdempotent(db, async (tx) => {
      await tx.batch([
        { table, delete: keys },
        { table: pulses, delete: ids.map((id) => [id]) },
      ]);
      await releasePieces(tx, name, ids);
    });
  }
  for (const key of [name, formerKey(name)]) await releaseStrayPieces(db, key, Number.MAX_SAFE_INTEGER);
  await dropSpentMark(db, name);
}

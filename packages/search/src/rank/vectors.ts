import { scanAll } from "@agentfs/db/internal";
import { pins } from "@agentfs/workspace/internal";
import type { Job } from "../job.js";
import { standingsOf } from "../stored/standing.js";
import { vectors } from "../tables.js";
import { hashAt, type Place } from "./best.js";

/** By the hash of a passage's text. */
export type Vectors = Map<number, Int8Array>;

/** Each of them costs a statement for each batch of new passages. */
const MAX_MERGED = 16;

/** Those that any of `owners` has stored. */
export async function readVectors(job: Job, owners: readonly number[], model: string, places: readonly Place[]) {
  const found: Vectors = new Map();
  for (const owner of owners) {
    const keys = places.flatMap((place) => (found.has(hashAt(place)) ? [] : [[owner, model, hashAt(place)]]));
    if (keys.length === 0) break;
    for (const row of await job.engine.db.get(vectors, keys)) if (row) found.set(row.hash, new Int8Array(row.data));
  }
  return found;
}

/** The workspaces that were merged in last. They may have embedded the passages that came from them. */
export async function lastMerged({ engine }: Job): Promise<number[]> {
  const held = await scanAll(engine.db, pins, { prefix: [engine.id] }, ["workspace", "holder_revision"]);
  const merges = held.filter(({ kind }) => kind === "merge" || kind === "partial");
  merges.sort((a, b) => b.holder_revision - a.holder_revision);
  return [...new Set(merges.map(({ workspace }) => workspace))].slice(0, MAX_MERGED);
}

/** Gives false if a purge or a prune kept any from being stored. */
export async function storeVectors(job: Job, model: string, places: readonly Place[], made: readonly Int8Array[]) {
  const rows = places.map((place, i) => {
    const { owner: workspace, ino, edition } = place.file;
    return { workspace, model, hash: hashAt(place), ino, edition, data: new Uint8Array(made[i] as Int8Array) };
  });
  let isWhole = true;
  for (const owner of new Set(rows.map(({ workspace }) => workspace))) {
    const own = rows.filter(({ workspace }) => workspace === owner);
    const decide = async () => {
      const standings = await standingsOf(job.engine.db, owner, own);
      return [{ table: vectors, add: own.filter((_, i) => standings[i] !== "gone") }];
    };
    if (!(await job.shelf(owner).store(decide))) isWhole = false;
  }
  return isWhole;
}

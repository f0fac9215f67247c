import type { Reader } from "@agentfs/db";
import { scanAll } from "@agentfs/db/internal";
import { inodes } from "@agentfs/fs/internal";
import { pins } from "@agentfs/workspace/internal";
import type { DocumentId } from "../segment/documents.js";

/**
 * - `present`: the workspace holds this version now, or a fork started from it.
 * - `past`: only history holds it.
 * - `gone`: it has been pruned or erased, and nothing of it may stay in the index.
 */
export type Standing = "present" | "past" | "gone";

const IDS_PER_READ = 1000;

/** Asks the workspace's own rows, since it is the one that wrote these versions. */
export async function standingsOf(db: Reader, workspace: number, ids: readonly DocumentId[]): Promise<Standing[]> {
  const standings: Standing[] = [];
  let forkedAt: number[] | undefined;
  for (let at = 0; at < ids.length; at += IDS_PER_READ) {
    const some = ids.slice(at, at + IDS_PER_READ);
    // Rows only move from the current table to history, so reading in that order misses none.
    const current = await db.get(
      inodes.current,
      some.map(({ ino }) => [workspace, ino]),
    );
    const replaced = some.filter(({ edition }, i) => current[i]?.edition !== edition);
    const ranges = replaced.map(({ ino, edition }) => ({
      prefix: [workspace, ino],
      where: [["edition", "=", edition] as const],
      reverse: true,
      limit: 16,
    }));
    const earlier = ranges.length > 0 ? await db.scan(inodes.history, ranges, ["rev", "until"]) : [];
    if (ranges.length > 0) forkedAt ??= await forkRevisions(db, workspace);
    let next = 0;
    for (const id of some) {
      const rows = id === replaced[next] ? earlier[next++] : undefined;
      const isForked = rows?.some(({ rev, until }) => forkedAt?.some((at) => rev <= at && at < until));
      if (!rows || isForked) standings.push("present");
      else standings.push(rows.length > 0 ? "past" : "gone");
    }
  }
  return standings;
}

async function forkRevisions(db: Reader, workspace: number): Promise<number[]> {
  const held = await scanAll(db, pins, { index: "target", prefix: [workspace], where: [["kind", "=", "fork"]] }, []);
  return [...new Set(held.map(({ revision }) => revision))];
}

// A merge leaves a pin on the state that it took. The pin keeps that state readable, as the base of the next merge,
// and says that the revisions which led to it have come here.
import type { Reader } from "@agentfs/db";
import { type Draft, type Lineage, type PinRow, pins, type RevisionId } from "@agentfs/workspace/internal";
import { scanEach } from "./scan-each.js";

/** Sorts by workspace, and then by revision. */
function pinName({ workspace, revision }: RevisionId): string {
  return `${workspace}:${String(revision).padStart(16, "0")}`;
}

/** What a pin says besides, by inode. */
export interface Taken {
  /** Of a partial merge: the files and folders that it took, and `KEYS` if it took those. */
  readonly roots?: readonly number[];
  /** The folders of repositories that it left behind. The pinned state is no common ground for those. */
  readonly repositories?: readonly number[];
}

/** An earlier merge of the same transaction counts too. */
export async function isPinned(draft: Draft, merged: RevisionId): Promise<boolean> {
  const [pin] = await draft.attached(pins, [[draft.lineage[0].workspace, "merge", pinName(merged)]]);
  return pin !== undefined;
}

function partName(draft: Draft, merged: RevisionId, count: number): string {
  return `${pinName(merged)}:${draft.revision}:${count}`;
}

/** The pins of the partial merges of this state that the same transaction has made. */
export async function pendingParts(draft: Draft, merged: RevisionId): Promise<PinRow[]> {
  const found: PinRow[] = [];
  for (;;) {
    const key = [draft.lineage[0].workspace, "partial", partName(draft, merged, found.length)];
    const [pin] = await draft.attached(pins, [key]);
    if (!pin) return found;
    found.push(pin);
  }
}

/** The merged workspace must be locked against a prune. */
export async function pinMerged(draft: Draft, merged: RevisionId, taken: Taken): Promise<void> {
  const now = await draft.now();
  draft.attach(pins, {
    holder: draft.lineage[0].workspace,
    kind: taken.roots ? "partial" : "merge",
    name: taken.roots ? partName(draft, merged, (await pendingParts(draft, merged)).length) : pinName(merged),
    ...merged,
    holder_revision: draft.revision,
    at: now,
    created_at: now,
    mount: null,
    inodes: taken.roots || taken.repositories?.length ? JSON.stringify(taken) : null,
  });
}

export function takenBy({ inodes }: PinRow): Required<Taken> {
  return { roots: [], repositories: [], ...JSON.parse(inodes ?? "{}") };
}

export function cameInPart(merges: readonly PinRow[]): boolean {
  return merges.at(-1)?.kind === "partial";
}

/** The revision that made a merge. */
export function mergeOf({ holder, holder_revision }: PinRow): RevisionId {
  return { workspace: holder, revision: holder_revision };
}

/**
 * The merges that brought a revision into `lineage`: any partial ones, and then the first whole one. One look is
 * enough, since a merge also pins what came by way of its source.
 */
export async function mergesBringing(db: Reader, lineage: Lineage, brought: RevisionId): Promise<PinRow[]> {
  const ranges = (kind: PinRow["kind"]) =>
    lineage.map(({ workspace, revision }) => ({
      prefix: [workspace, kind],
      gte: [pinName(brought)],
      // The character after ":".
      lt: [`${brought.workspace};`],
      where: [["holder_revision", "<=", revision]] as const,
    }));
  const whole = await db.scan(
    pins,
    ranges("merge").map((range) => ({ ...range, limit: 1 })),
  );
  const first = whole.flat().at(-1);
  const parts = await scanEach(db, pins, ranges("partial"));
  return first ? [...parts.filter((pin) => pin.holder_revision <= first.holder_revision), first] : parts;
}

/** The revisions, oldest first, of the latest merges into `holder` of one workspace, whole or in part. */
export async function latestMerges(db: Reader, holder: number, source: number, limit: number): Promise<number[]> {
  const range = { gte: [`${source}:`], lt: [`${source};`], reverse: true, limit };
  const found = await db.scan(
    pins,
    ["merge", "partial"].map((kind) => ({ prefix: [holder, kind], ...range })),
  );
  return [...new Set(found.flat().map((pin) => pin.holder_revision))].sort((a, b) => a - b).slice(-limit);
}

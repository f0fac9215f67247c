import { AgentFSError, checkOptions, getOne, type Reader, scanOne } from "@agentfs/db";
import {
  commonPoint,
  heads,
  type Layer,
  liveHead,
  type PinRow,
  type Point,
  pins,
  pointOf,
  requireWorkspace,
  rewind,
} from "@agentfs/workspace/internal";
import type { Parts } from "../parts.js";
import { pastView } from "./past.js";
import { type Outcome, reconcile, type SettleOptions, settle } from "./reconcile/reconcile.js";

export async function merge(parts: Parts, name: string, options: SettleOptions): Promise<Outcome> {
  checkOptions(options, "the options of merge", ["resolve", "dryRun"]);
  const { engine } = parts.session;
  const source = await requireWorkspace(engine.db, name);
  if (source.id === engine.id) throw new AgentFSError("EINVAL", "a workspace cannot be merged into itself");
  if (source.family !== engine.family) {
    throw new AgentFSError(
      "EINVAL",
      `${JSON.stringify(name)} is not a fork, parent or other relative of this workspace`,
    );
  }
  return settle(parts, options, async (draft, conflicts) => {
    await draft.lockWorkspace(source.id);
    const { revision } = liveHead(await getOne(draft.db, heads, [source.id]));
    const theirs = pointOf(source, revision);
    const base = await mergeBase(draft.db, draft.point, theirs);
    const [from, to] = [rewind(base, base[0].revision)[0], rewind(theirs, revision)[0]];
    if (from.workspace === to.workspace && from.revision === to.revision) return;
    await reconcile(draft, await pastView(draft, base), await pastView(draft, theirs), parts.mount, conflicts);
    const merged = { workspace: source.id, revision };
    const now = await draft.now();
    draft.cause = { merge: name, ...merged };
    const pin = { holder: engine.id, kind: "merge", name: pinName(merged), ...merged } as const;
    draft.attach(pins, { ...pin, holder_revision: draft.revision, at: now, created_at: now });
  });
}

/** Sorts by workspace, and then by revision. */
function pinName({ workspace, revision }: Layer): string {
  return `${workspace}:${String(revision).padStart(16, "0")}`;
}

/** The last state of `line`, or of an ancestor of it, that `holder` has merged. */
async function lastMerged(
  db: Reader,
  holder: Layer,
  line: Point,
): Promise<{ point: Point; order: number } | undefined> {
  for (const [depth, { workspace, revision }] of line.entries()) {
    if (workspace === holder.workspace) break;
    const range = { prefix: [holder.workspace, "merge"], gt: [`${workspace}:`], lt: [`${workspace};`] };
    const where = [["holder_revision", "<=", holder.revision]] as const;
    const [pin]: PinRow[] = await scanOne(db, pins, { ...range, where, reverse: true, limit: 1 });
    if (!pin) continue;
    const top = { workspace, revision: Math.min(pin.revision, revision) };
    return { point: [top, ...line.slice(depth + 1)], order: top.revision + pin.holder_revision };
  }
  return undefined;
}

/** The latest state that both sides hold: that of their last merge in either direction, or else of their fork. */
async function mergeBase(db: Reader, ours: Point, theirs: Point): Promise<Point> {
  const common = commonPoint(ours, theirs) as Point;
  const own = (point: Point) => point.slice(0, point.length - common.length + 1);
  let best = { point: common, order: 0 };
  for (const [holders, line] of [
    [own(ours), theirs],
    [own(theirs), ours],
  ] as const) {
    for (const holder of holders) {
      const found = await lastMerged(db, holder, line);
      const isNewer = found && found.point.length >= common.length && found.point[0].revision > common[0].revision;
      if (isNewer && found.order > best.order) best = found;
    }
  }
  return best.point;
}

import type { Reader } from "@agentfs/db";
import { commonPoint, type Layer, type Point, pins, pointOf, rewind, workspaces } from "@agentfs/workspace/internal";
import { scanEach } from "./scan-each.js";

/** By workspace, the latest of its states that a state has come from, by forks and merges. */
type Ancestry = Map<number, Point>;

/** What lies behind `shared` is taken as known and not followed, so the cost follows the merges since then. */
async function ancestryOf(db: Reader, point: Point, shared: Point): Promise<Ancestry> {
  const found: Ancestry = new Map();
  const add = (line: Point): Layer[] =>
    line.filter((layer, depth) => {
      if (holds(found, layer)) return false;
      found.set(layer.workspace, [layer, ...line.slice(depth + 1)]);
      return true;
    });
  add(shared);
  const floors = new Map(shared.map(({ workspace, revision }) => [workspace, revision]));
  for (let level = add(point); level.length > 0; ) {
    const ranges = level.map(({ workspace, revision }) => ({
      prefix: [workspace, "merge"],
      where: [
        ["holder_revision", ">", floors.get(workspace) ?? 0],
        ["holder_revision", "<=", revision],
      ] as const,
    }));
    const merges = (await scanEach(db, pins, ranges)).sort((a, b) => b.revision - a.revision);
    const sources = await db.get(
      workspaces,
      merges.map((pin) => [pin.workspace]),
    );
    level = merges.flatMap((pin, i) => (sources[i] ? add(pointOf(sources[i], pin.revision)) : []));
  }
  return found;
}

function holds(ancestry: Ancestry, { workspace, revision }: Layer): boolean {
  return (ancestry.get(workspace)?.[0].revision ?? -1) >= revision;
}

export interface Kinship {
  /** The states that both come from, without those that another of them comes from. */
  readonly shared: [Point, ...Point[]];
  /** The latest state of each workspace that only the second comes from. */
  readonly gained: Layer[];
}

export async function kinship(db: Reader, a: Point, b: Point): Promise<Kinship> {
  const common = commonPoint(a, b) as Point;
  const [ours, theirs] = [await ancestryOf(db, a, common), await ancestryOf(db, b, common)];
  const shared = [...ours].flatMap(([workspace, point]) => {
    const other = theirs.get(workspace);
    return other ? [rewind(point, Math.min(point[0].revision, other[0].revision))] : [];
  });
  let latest: { point: Point; ancestry: Ancestry }[] = [];
  for (const point of shared.sort((x, y) => y[0].revision - x[0].revision)) {
    if (latest.some(({ ancestry }) => holds(ancestry, point[0]))) continue;
    const ancestry = await ancestryOf(db, point, commonPoint(point, common) as Point);
    latest = [...latest.filter((each) => !holds(ancestry, each.point[0])), { point, ancestry }];
  }
  const gained = [...theirs.values()].flatMap(([layer]) => (holds(ours, layer) ? [] : layer));
  return { shared: latest.map(({ point }) => point) as Kinship["shared"], gained };
}

import { posix } from "node:path";
import type { SearchHit } from "@agentfs/core";
import type { ScreenedOptions } from "@agentfs/core/internal";
import { compileFilter, mountOf, toInner, toOuter, type WalkEntry } from "@agentfs/tree";
import type { Mount } from "../mounts.js";
import { OUTPUTS } from "../policy.js";
import { checkSignal, ToolError } from "../tool-error.js";
import type { VisibleTree } from "./visible-tree.js";

export interface RankedRequest {
  readonly glob: readonly string[];
  readonly limit: number;
}

export interface Ranked {
  readonly results: SearchHit[];
  /** The mounts that were left out, being on disk. */
  readonly unindexed: readonly string[];
  /** A search had to do without its embedder, or could not store its index. */
  readonly hadWarnings: boolean;
}

/** A folder or file in one mount: where it really is, and how the caller spelt it. */
interface Start {
  readonly mount: Mount;
  readonly real: string;
  readonly shown: string;
}

interface Globs {
  readonly key: readonly string[];
  leaveOut(entry: WalkEntry): boolean;
}

/** Scores of different workspaces cannot be compared, so their hits take turns, best first. */
export async function rankedSearch(tree: VisibleTree, path: string, query: string, request: RankedRequest) {
  const { paths, signal } = tree.scope;
  const starts = await startsOf(tree, path);
  const unindexed = starts.flatMap(({ mount }) => (mount.store || mount.name === OUTPUTS ? [] : mount.at));
  if (path !== "/" && !starts.some(({ mount }) => mount.store)) {
    throw new ToolError("ENOTSUP", `${paths.quote(path)} is on a disk, which has no index. Search it another way.`);
  }
  const filter = await compileFilter(request.glob, path);
  const globs: Globs = {
    key: request.glob.length > 0 ? [path, ...request.glob] : [],
    leaveOut: (entry) =>
      filter.excludes(entry) || !(entry.type === "file" ? filter.includes(entry) : filter.mayHold(entry)),
  };
  const ranked: { hit: SearchHit; rank: number }[] = [];
  let hadWarnings = false;
  for (const start of starts) {
    const options = optionsFor(tree, start, globs, request.limit);
    const hits = await start.mount.store?.search(query, options).finally(() => checkSignal(signal));
    hadWarnings ||= Boolean(hits?.warnings.length);
    for (const [rank, hit] of hits?.entries() ?? [])
      ranked.push({ rank, hit: { ...hit, path: spelt(start, hit.path) } });
  }
  ranked.sort((a, b) => a.rank - b.rank || b.hit.score - a.hit.score);
  return { results: ranked.slice(0, request.limit).map(({ hit }) => hit), unindexed, hadWarnings } satisfies Ranked;
}

async function startsOf(tree: VisibleTree, path: string): Promise<Start[]> {
  const { mounts, policy } = tree.scope;
  if (path !== "/") {
    const { mount, real } = await tree.existing(path);
    return [{ mount, real, shown: path }];
  }
  const visible = mounts.filter(({ at }) => !policy.hides(at, { type: "directory" }));
  return visible.map((mount) => ({ mount, real: mount.at, shown: mount.at }));
}

function spelt({ mount, real, shown }: Start, inner: string): string {
  const outer = toOuter(mount, inner);
  return real === shown ? outer : posix.join(shown, posix.relative(real, outer));
}

/** Hidden files are kept from the search itself, since hits that were filtered afterwards would still show their weight. */
function optionsFor(tree: VisibleTree, start: Start, globs: Globs, limit: number) {
  const { mounts, policy, signal } = tree.scope;
  const { mount, real, shown } = start;
  const hides = (entry: WalkEntry) => {
    const [outer, path] = [toOuter(mount, entry.path), spelt(start, entry.path)];
    if (mountOf(mounts, outer) !== mount || policy.hides(outer, entry)) return true;
    return (path !== outer && policy.hides(path, entry)) || globs.leaveOut({ ...entry, path });
  };
  const key = JSON.stringify([policy.key, mount.at, shown, globs.key]);
  return { path: toInner(mount, real), limit, signal, screen: { key, hides } } satisfies ScreenedOptions;
}

export interface Layer {
  readonly workspace: number;
  readonly revision: number;
}

/**
 * One state of a workspace: its own rows at a revision, over those of each ancestor at the revision it was forked at.
 * Revisions fall from each layer to the next, since a fork continues its parent's numbers.
 */
export type Point = readonly [Layer, ...Layer[]];

/** The revisions above `after` and up to `revision` that one workspace made. */
export interface Span extends Layer {
  readonly after: number;
}

/** The same line of history at an earlier revision, without the layers that had written nothing by then. */
export function rewind(point: Point, revision: number): Point {
  const owner = point.findLastIndex((layer, depth) => depth === 0 || layer.revision >= revision);
  return [{ workspace: (point[owner] as Layer).workspace, revision }, ...point.slice(owner + 1)];
}

/** Newest first. */
export function spansOf(point: Point): Span[] {
  return point.map((layer, i) => ({ ...layer, after: point[i + 1]?.revision ?? 0 }));
}

/** The revisions that lead to only one of two points. */
export function spansBetween(a: Point, b: Point): Span[] {
  const only = (point: Point, other: Point) =>
    spansOf(point).map((span) => ({
      ...span,
      after: other.find((layer) => layer.workspace === span.workspace)?.revision ?? span.after,
    }));
  return [...only(a, b), ...only(b, a)].filter((span) => span.after < span.revision);
}

/** The last state that both came from, if they are related. */
export function commonPoint(a: Point, b: Point): Point | undefined {
  for (const [i, { workspace, revision }] of a.entries()) {
    const shared = b.find((layer) => layer.workspace === workspace);
    if (shared) return [{ workspace, revision: Math.min(revision, shared.revision) }, ...a.slice(i + 1)];
  }
  return undefined;
}

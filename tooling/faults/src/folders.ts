import assert from "node:assert/strict";
import type { Layers } from "agentfs";

/** How the folders `/p/q` and `/r/s` can lie. From either nesting, the only way on is back to `apart`. */
type Layout = "apart" | "p in r" | "r in p";

export interface Move {
  readonly from: string;
  readonly to: string;
  readonly before: Layout;
  readonly after: Layout;
}

/** Each of the first two is fine alone. Together they would cut both folders off from the root. */
const MOVES: readonly Move[] = [
  { from: "/p", to: "/r/s/p", before: "apart", after: "p in r" },
  { from: "/r", to: "/p/q/r", before: "apart", after: "r in p" },
  { from: "/r/s/p", to: "/p", before: "p in r", after: "apart" },
  { from: "/p/q/r", to: "/r", before: "r in p", after: "apart" },
];

const LAYOUTS: Record<string, Layout> = {
  "/p/q /r/s": "apart",
  "/r/s /r/s/p/q": "p in r",
  "/p/q /p/q/r/s": "r in p",
};

export function moveOf(draw: number): Move {
  return MOVES[draw % MOVES.length] as Move;
}

export async function layoutOf({ fs }: Layers): Promise<Layout> {
  const paths: string[] = [];
  for await (const path of fs.glob("{p,r}/**")) if (/(p\/q|r\/s)$/.test(path)) paths.push(path);
  return LAYOUTS[paths.sort().join(" ")] ?? assert.fail(`a folder is cut off or doubled: ${paths}`);
}

/**
 * The acknowledged moves, in the order of their revisions, must lead from the first layout to `final`. Where one does
 * not start from where the last ended, only moves of unknown outcome can fill the gap, and each of them only once.
 */
export function verifyMoves(acknowledged: readonly Move[], unknown: readonly Move[], final: Layout): void {
  const spare = [...unknown];
  let layout: Layout = "apart";
  for (const { before, after } of [...acknowledged, { before: final, after: final }]) {
    while (layout !== before) {
      const step: Layout = layout === "apart" ? before : "apart";
      const at = spare.findIndex((move) => move.before === layout && move.after === step);
      assert.ok(at >= 0, `a rename was lost or made up: nothing led from "${layout}" to "${step}"`);
      spare.splice(at, 1);
      layout = step;
    }
    layout = after;
  }
}

// Reads a file of any state: a revision, or one side of a change.
import { posix } from "node:path";
import { collect, parsePath, type TreeNode } from "@agentfs/tree";
import { AgentFSError } from "agentfs";
import { Inspector, type State } from "agentfs/internal";
import { z } from "zod";
import type { Context } from "./define.js";
import { unless } from "./endpoint.js";
import { pinned } from "./spans.js";

const IMAGE_TYPES = new Map([
  ...["png", "jpeg", "gif", "webp", "avif", "bmp"].map((type) => [`.${type}`, `image/${type}`] as const),
  [".jpg", "image/jpeg"],
  [".svg", "image/svg+xml"],
]);

export function imageType(path: string): string | undefined {
  return IMAGE_TYPES.get(posix.extname(path).toLowerCase());
}

/** One side of a change. */
export const changeSide = pinned.extend({ side: z.enum(["before", "after"]) });
export type ChangeSide = z.infer<typeof changeSide>;

export async function stateOf(
  { afs, comparisons }: Pick<Context, "afs" | "comparisons">,
  { at, of }: { at?: string; of?: ChangeSide },
): Promise<State> {
  return of ? (await comparisons.pinned(afs, of))[of.side] : new Inspector(afs).stateAt(at);
}

export function nodeAt({ tree }: State, path: string): Promise<TreeNode<unknown> | undefined> {
  return tree.open(path).catch(unless("ENOENT", "ENOTDIR"));
}

export async function fileAt({ tree }: State, path: string): Promise<TreeNode<unknown>> {
  const node = await tree.follow(parsePath(path));
  if (node.entry.type !== "file") throw new AgentFSError("EISDIR", "this is a folder, not a file");
  return node;
}

export async function readStart({ tree }: State, file: TreeNode<unknown>, length: number): Promise<Buffer> {
  return (await collect(tree.stream(file), length)).subarray(0, length);
}

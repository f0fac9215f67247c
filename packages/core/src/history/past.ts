import { type Inode, inodes } from "@agentfs/fs/internal";
import {
  assertReadable,
  isReadable,
  type Layer,
  type Point,
  rewind,
  StoredView,
  type View,
} from "@agentfs/workspace/internal";
import { Tree } from "./tree.js";

export async function pastView({ db }: Pick<View, "db">, point: Point): Promise<View> {
  await assertReadable(db, point[0]);
  return new StoredView(db, point);
}

/** Undefined if that state has been pruned. */
export async function treeAt(db: View["db"], point: Point): Promise<Tree | undefined> {
  return (await isReadable(db, point[0])) ? new Tree(new StoredView(db, point)) : undefined;
}

export function treeBefore({ view }: Tree, revision: number): Promise<Tree | undefined> {
  return treeAt(view.db, rewind(view.point, revision - 1));
}

/** The revision that wrote an inode's row. */
export function writerOf(view: View, node: Inode): Layer {
  return rewind(view.point, node.rev)[0];
}

/** The same inode in another state, or else whatever had its place there. */
export async function predecessor(node: Inode, tree: Tree, other: Tree): Promise<Inode | undefined> {
  return (
    (await other.view.get(inodes, [node.ino])) ??
    (await other.child(node.parent, node.name)) ??
    other.at((await tree.load([node.ino])).path(node))
  );
}

import { getInodes, type Inode, readRanges } from "@agentfs/fs/internal";
import type { View } from "@agentfs/workspace/internal";
import { textsOf } from "../text/read.js";
import type { Place } from "./best.js";

/** The index holds no text, so passages are read from their files. Only a file in another encoding is read whole. */
export async function passageTexts(view: View, places: readonly Place[]): Promise<string[]> {
  const nodes = await getInodes(
    view,
    places.map(({ file }) => file.ino),
  );
  const wanted = places.map(({ segment: { documents }, passage }, i) => {
    const { start, end } = documents.passage(passage);
    const isVerbatim = documents.isVerbatim(documents.documentOf[passage] as number);
    return { node: nodes[i] as Inode, from: start, to: end, isVerbatim, text: "" };
  });
  const direct = wanted.filter(({ isVerbatim }) => isVerbatim);
  const read = await readRanges(view, direct);
  for (const [i, each] of direct.entries()) each.text = String(read[i]);
  const others = wanted.filter(({ isVerbatim }) => !isVerbatim);
  for await (const { node, utf8 } of textsOf(view, [...new Map(others.map(({ node }) => [node.ino, node])).values()])) {
    for (const each of others) if (each.node.ino === node.ino) each.text = utf8.toString("utf8", each.from, each.to);
  }
  return wanted.map(({ text }) => text);
}

import { decodeText, MAX_TEXT_BYTES, TEXT_SAMPLE_BYTES } from "@agentfs/tree";
import type { FileChange, KeyChange } from "agentfs";
import { z } from "zod";
import type { Comparison } from "./comparisons.js";
import { imageType, nodeAt, readStart } from "./content.js";
import { reading } from "./define.js";
import { diffTexts, diffValues, type TextDiff } from "./diff.js";
import { count, sliceOf } from "./endpoint.js";
import { pinned, span } from "./spans.js";

const PAGE_CHANGES = 50;

export function changesOf({ files, keys, stamp }: Comparison, offset = 0) {
  return { ...sliceOf<FileChange | KeyChange>([...files, ...keys], offset, PAGE_CHANGES), files: files.length, stamp };
}

export type ChangePage = ReturnType<typeof changesOf>;

export const changes = reading({ span, offset: count.optional() }, async ({ afs, comparisons }, input) => ({
  ...changesOf(await comparisons.fresh(afs, input.span), input.offset),
  span: input.span,
}));

export interface FileDiff extends TextDiff {
  /** The size on each side that has the file, if it is a picture. */
  readonly image?: { readonly before?: number; readonly after?: number };
}

const full = z.boolean().optional();

export const fileDiff = reading(
  { ...pinned.shape, path: z.string(), from: z.string().optional(), change: z.string().optional(), full },
  async ({ afs, comparisons }, { path, from = path, change, full, ...input }): Promise<FileDiff> => {
    const { before, after } = await comparisons.pinned(afs, input);
    // In the other state, the path of a file that came or went may be that of one that was renamed.
    const old = change === "added" ? undefined : await nodeAt(before, from);
    const next = change === "removed" ? undefined : await nodeAt(after, path);
    const sides = [[before, old] as const, [after, next] as const];
    const [a, b] = [old?.entry, next?.entry];

    const notes =
      a && b && a.type === b.type && a.mode !== b.mode ? [`Its mode became ${(b.mode & 0o777).toString(8)}.`] : [];
    if (a?.type === "symlink" || b?.type === "symlink") notes.push("A symbolic link. Its text is where it points.");
    const sizeOf = (entry: typeof a) => (entry?.type === "file" ? entry.size : undefined);
    const image = imageType(path) ? { before: sizeOf(a), after: sizeOf(b) } : undefined;
    const isTooLarge = [a, b].some((entry) => (entry?.size ?? 0) > MAX_TEXT_BYTES);
    const texts: string[] = [];
    for (const [state, node] of sides) {
      const bytes =
        node?.entry.type === "file" && (await readStart(state, node, isTooLarge ? TEXT_SAMPLE_BYTES : MAX_TEXT_BYTES));
      const text = bytes ? await decodeText(bytes, { lenient: true }) : node?.target ? `${node.target}\n` : "";
      if (text === undefined) return { hunks: [], notes: image ? notes : [...notes, "The file is binary."], image };
      texts.push(text);
    }
    if (isTooLarge) return { hunks: [], notes: [...notes, "The file is over 16 MiB, so its lines are not compared."] };
    const diff = diffTexts(texts[0] as string, texts[1] as string, full);
    return { ...diff, notes: [...notes, ...diff.notes], image };
  },
);

export const keyDiff = reading(
  { ...pinned.shape, namespace: z.string(), key: z.string(), full },
  async ({ afs, comparisons }, { namespace, key, full, ...input }): Promise<FileDiff> => {
    const { before, after } = await comparisons.pinned(afs, input);
    return diffValues(await before.value(namespace, key), await after.value(namespace, key), full);
  },
);

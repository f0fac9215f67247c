import type { AgentFS, Diff, DiffFrom, FileChange, KeyChange, Ref } from "agentfs";
import { z } from "zod";
import { count, inWorkspace, reading, sliceOf } from "./endpoint.js";
import { diffValues, readPatch } from "./text.js";

const PAGE_CHANGES = 50;

/** A call's own writes, or all that lies between two states. */
const span = z.union([z.object({ call: z.string() }), z.object({ from: z.string(), to: z.string().optional() })]);
export type Span = z.infer<typeof span>;

function refsOf(given: Span): [DiffFrom, Ref | undefined] {
  return "call" in given ? [given, undefined] : [given.from, given.to];
}

export function changesOf({ files, keys }: Diff, offset = 0) {
  return sliceOf<FileChange | KeyChange>([...files, ...keys], offset, PAGE_CHANGES);
}

export const changes = reading({ span, offset: count.optional() }, async ({ afs }, input) =>
  changesOf(await afs.history.diff(...refsOf(input.span)), input.offset),
);

export const fileDiff = reading({ span, path: z.string() }, async ({ afs }, input) =>
  readPatch(await afs.history.patch(...refsOf(input.span), { path: input.path, binary: false })),
);

export const keyDiff = reading({ span, namespace: z.string(), key: z.string() }, async ({ afs }, input) => {
  const { span, namespace, key } = input;
  const compare = async (where: AgentFS, from: Ref, to: Ref | undefined) => {
    const valueAt = async (ref: Ref | undefined) =>
      (ref === undefined ? where : await where.history.at(ref)).kv.namespace(namespace).get(key);
    return diffValues(await valueAt(from), await valueAt(to));
  };
  if (!("call" in span)) return compare(afs, span.from, span.to);

  // A call that came here by a merge has its revisions in the workspace where it ran.
  const { call } = span;
  const here = await afs.history.log({ call, limit: 1 });
  const workspace = here.length > 0 ? afs.workspace : (await afs.tools.get(call))?.workspace;
  return inWorkspace(afs, { workspace }, async (where) => {
    const own = (await where.history.log({ call })).filter(({ keys }) =>
      keys.some((each) => each.namespace === namespace && each.key === key),
    );
    const [last, first] = [own[0], own.at(-1)];
    if (first && last) return compare(where, first.revision - 1, last.revision);
    return compare(where, { before: call }, { after: call });
  });
});

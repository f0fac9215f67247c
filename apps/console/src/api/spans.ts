// The shapes by which the page names a change, past or planned.
import type { UndoTarget } from "agentfs";
import { z } from "zod";
import { count } from "./endpoint.js";

const MAX_LISTED_CONFLICTS = 1000;

const TARGETS = [
  z.object({ call: z.string() }),
  z.object({ calls: z.array(z.string()).min(1) }),
  z.object({ run: z.string() }),
  z.object({ revision: count }),
] as const;

/** Work that was done, and can be undone. */
export const target = z.union(TARGETS);
export type Target = z.infer<typeof target>;

export function undoTargetOf(given: Target): UndoTarget {
  if ("run" in given) return { run: given.run };
  return "call" in given ? given.call : "calls" in given ? given.calls : given.revision;
}

const choice = z.union([z.object({ only: z.array(z.string()) }), z.object({ except: z.array(z.string()) })]).optional();

const action = z.union([
  z.object({ kind: z.literal("undo"), choice }).and(target),
  z.object({ kind: z.literal("merge"), from: z.string(), choice }),
  z.object({ kind: z.literal("restore"), to: z.string(), path: z.string().optional() }),
  z.object({ kind: z.literal("restore_key"), to: z.string(), namespace: z.string(), key: z.string() }),
]);
export type Action = z.infer<typeof action>;

const side = z.enum(["ours", "theirs"]);
export type Side = z.infer<typeof side>;

/** `choices` settles the first `listed` conflicts by their id, and `unlisted` all the rest. */
export const proposal = z.object({
  action,
  choices: z.record(z.string(), side).optional(),
  listed: count.max(MAX_LISTED_CONFLICTS).optional(),
  unlisted: side.optional(),
});
export type Proposal = z.infer<typeof proposal>;

/** What some work wrote itself, what lies between two states, or what an action would do. */
export const span = z.union([target, z.object({ from: z.string(), to: z.string().optional() }), proposal]);
export type Span = z.infer<typeof span>;

/** The `stamp` is that of the list in which the page saw the change. */
export const pinned = z.object({ span, stamp: z.string().optional() });
export type Pinned = z.infer<typeof pinned>;

// Shows a conflict as the choice that it is. The file is merged twice, once in favour of each side, and the two
// results are compared. They differ in just the lines that collide, and each is what its button would give.
import { hunksBetween, mergeLines } from "@agentfs/tree";
import { type AgentFS, AgentFSError, type Conflict, type ConflictSide } from "agentfs";
import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { type Author, authorsOf } from "./authors.js";
import { reading } from "./define.js";
import { diffTexts, diffValues, type TextDiff } from "./diff.js";
import { inWorkspace, unless } from "./endpoint.js";
import { idOf } from "./perform.js";
import { pinned, type Side } from "./spans.js";
import { linesOf, valueText } from "./text.js";

const MAX_AUTHORS = 5;

type Version = ConflictSide | null | undefined;

function notesOn({ base }: Conflict, now: Version): string[] {
  if (!now) return [base ? "Removed." : "Not there."];
  const notes = base && base.path !== now.path ? [`Moved to ${now.path}.`] : [];
  if (base?.mode !== undefined && now.mode !== undefined && base.mode !== now.mode) {
    notes.push(`Its mode is ${(now.mode & 0o777).toString(8)}.`);
  }
  if (now.type === "directory") notes.push("A folder.");
  else if (now.type === "symlink") notes.push("A symbolic link.");
  else if (now.type && now.text === undefined) notes.push(`A binary or large file of ${now.size} bytes.`);
  return notes;
}

/** What one side did to what both began with. */
function describeSide(conflict: Conflict, now: Version, full = false): TextDiff {
  const { key, base } = conflict;
  if (now && key !== undefined) return diffValues(base?.value, now.value, full);
  const diff = now?.text === undefined ? { hunks: [], notes: [] } : diffTexts(base?.text ?? "", now.text, full);
  return { ...diff, notes: [...notesOn(conflict, now), ...diff.notes] };
}

export function summarizeConflict(conflict: Conflict) {
  const { path, namespace, key, reason, ours, theirs } = conflict;
  return {
    ...{ id: idOf(conflict), path, namespace, key, reason },
    subject: path ?? `${namespace} · ${key}`,
    ours: describeSide(conflict, ours),
    theirs: describeSide(conflict, theirs),
  };
}

/** The text that each choice would leave, if both leave one. */
function outcomesOf({ key, base, ours, theirs }: Conflict): Record<Side, string> | undefined {
  if (!ours || !theirs) return undefined;
  if (key !== undefined) return { ours: `${valueText(ours.value)}\n`, theirs: `${valueText(theirs.value)}\n` };
  if (ours.text === undefined || theirs.text === undefined) return undefined;
  const whole = { ours: ours.text, theirs: theirs.text };
  if (base?.text === undefined || [base, ours, theirs].some(({ type }) => type !== "file")) return whole;
  const texts = [Buffer.from(base.text), Buffer.from(ours.text), Buffer.from(theirs.text)] as const;
  const favouring = (side: Side) => mergeLines(...texts, side)?.toString() ?? whole[side];
  return { ours: favouring("ours"), theirs: favouring("theirs") };
}

/** For each line of `to`, its index in `from`, if it is there. */
function origins(from: readonly string[], to: readonly string[]): (number | undefined)[] {
  const found: (number | undefined)[] = [];
  const end = { start: from.length, from: to.length, to: to.length };
  for (const hunk of [...(hunksBetween(from, to) ?? [{ ...end, from: 0 }]), end]) {
    while (found.length < hunk.from) found.push(hunk.start - hunk.from + found.length);
    while (found.length < hunk.to) found.push(undefined);
  }
  return found;
}

/** Who wrote the lines that only this side's choice leaves. `at` is a state that has this side's file. */
async function writersOfLines(afs: AgentFS, path: string, at: number | undefined, own: string, other: string) {
  const blamed = (await afs.history.blame(path, { at }).catch(unless("ENOENT", "EINVAL", "EFBIG", "EPRUNED"))) ?? [];
  const lines = linesOf(own);
  const shared = origins(linesOf(other), lines);
  const texts = blamed.map(({ text }) => text);
  return origins(texts, lines).flatMap((at, i) =>
    at === undefined || shared[i] !== undefined ? [] : (blamed[at] ?? []),
  );
}

/** Who wrote a side. Where it has no lines of its own, that is who last changed the file or the key. */
async function writersOf(afs: AgentFS, conflict: Conflict, side: Side, isPast: boolean): Promise<Author[]> {
  const { namespace = "", key, base } = conflict;
  const version = conflict[side];
  if (isPast && !version) return [];
  const at = isPast ? version?.version : undefined;
  const path = version?.path ?? base?.path ?? conflict.path ?? "";
  const texts = key === undefined ? outcomesOf(conflict) : undefined;
  const lines = texts
    ? await writersOfLines(afs, path, at, texts[side], texts[side === "ours" ? "theirs" : "ours"])
    : [];
  if (lines.length > 0) return authorsOf(afs, lines, MAX_AUTHORS);
  const page = { before: at === undefined ? undefined : at + 1, limit: 1 };
  const last = await (key === undefined
    ? afs.history.log({ path, ...page })
    : new Inspector(afs).keyLog(namespace, key, page));
  // The version of a call that came by a merge is numbered in another workspace.
  return authorsOf(afs, at === undefined || last[0]?.revision === at ? last : [], 1);
}

export const collision = reading(
  { ...pinned.shape, id: z.string(), full: z.boolean().optional() },
  async ({ afs, comparisons }, { id, full, ...input }) => {
    const { span } = input;
    const conflict = (await comparisons.pinned(afs, input)).met?.find((each) => idOf(each) === id);
    if (!conflict || !("action" in span)) throw new AgentFSError("ENOENT", "there is no such conflict");
    const texts = outcomesOf(conflict);
    const source = span.action.kind === "merge" ? span.action.from : undefined;
    const describe = async (side: Side, home: AgentFS) => ({
      change: texts
        ? { hunks: [], notes: notesOn(conflict, conflict[side]) }
        : describeSide(conflict, conflict[side], full),
      authors: await writersOf(home, conflict, side, side === "theirs" && source === undefined),
    });
    return {
      /** From what `ours` would leave to what `theirs` would. */
      lines: texts && diffTexts(texts.ours, texts.theirs, full),
      ours: await describe("ours", afs),
      theirs: await inWorkspace(afs, { workspace: source }, (home) => describe("theirs", home)),
    };
  },
);

import type { Conflict, ConflictSide, Diff } from "agentfs";
import { clip, toJson } from "./format.js";
import type { Cell, Output, Style } from "./output.js";

const CHANGE_STYLES = { added: "green", modified: "yellow", removed: "red", renamed: "cyan" } as const;
const CONFLICT_LINES = 5;

export function keyName({ namespace, key }: { namespace?: string; key?: string }): string {
  return `key ${key} (${namespace})`;
}

export function printChanges(out: Output, { files, keys }: Diff): Promise<void> {
  const row = (change: keyof typeof CHANGE_STYLES, name: string): Cell[] => [[change, CHANGE_STYLES[change]], name];
  return out.table([
    ...files.map(({ change, path, from, type }) =>
      row(change, `${from ? `${from} -> ` : ""}${path}${type ? "/" : ""}`),
    ),
    ...keys.map((key) => row(key.change, keyName(key))),
  ]);
}

export function printPatch(out: Output, patch: string): Promise<void> {
  let inHunk = false;
  const styleOf = (line: string): Style | undefined => {
    if (line.startsWith("diff --git ")) inHunk = false;
    if (line.startsWith("@@")) inHunk = true;
    return inHunk ? ({ "@": "cyan", "+": "green", "-": "red" } as const)[line[0] as "@"] : "bold";
  };
  const lines = out.content(patch).split("\n");
  return out.write(lines.map((line) => out.paint(line, styleOf(line))).join("\n"));
}

/** Each conflict, with the first lines in which its sides differ. */
export function describeConflicts(conflicts: readonly Conflict[]): string[] {
  return conflicts.flatMap(({ ours, theirs, ...conflict }) => [
    `conflict  ${conflict.path ?? keyName(conflict)}: ${conflict.reason}`,
    ...excerpt(ours, theirs).map((line) => `  ours    ${line}`),
    ...excerpt(theirs, ours).map((line) => `  theirs  ${line}`),
  ]);
}

function excerpt(side: ConflictSide | null | undefined, other: ConflictSide | null | undefined): string[] {
  if (side === null) return ["(absent)"];
  if (side?.value !== undefined) return [clip(toJson(side.value), 100)];
  if (side?.text === undefined || other?.text === undefined) return [];
  const shared = new Set(other.text.split(/\r?\n/));
  const own = side.text.split(/\r?\n/).flatMap((line, i) => (shared.has(line) ? [] : `${i + 1}: ${clip(line, 100)}`));
  return own.length > CONFLICT_LINES ? [...own.slice(0, CONFLICT_LINES), "…"] : own;
}

import { useMemo } from "preact/hooks";
import type { Hunk, TextDiff } from "../../api/diff.js";
import type { Range } from "../../api/text.js";
import { plain } from "../format.js";
import { Marked } from "../parts/marked.js";

interface Line {
  readonly kind: "added" | "removed" | "remark" | "same";
  readonly old?: number;
  readonly next?: number;
  readonly text: string;
  readonly marks?: Range[];
}

const KINDS: Record<string, Line["kind"]> = { "+": "added", "-": "removed", "\\": "remark" };
const SIGNS: Partial<Record<Line["kind"], string>> = { added: "+", removed: "−" };

export function Diff(props: { diff: TextDiff; isSplit?: boolean; onShowAll?: () => void }) {
  const { diff, isSplit, onShowAll } = props;
  const { hunks, notes, isCut } = diff;
  const Rows = isSplit ? Split : Unified;
  // The same elements again let the page redraw without going through thousands of rows.
  const bodies = useMemo(
    () => hunks.map((hunk) => <Rows key={`${hunk.oldStart} ${hunk.newStart}`} lines={linesOf(hunk)} />),
    [hunks, Rows],
  );
  return (
    <>
      {hunks.length > 0 && <table class={isSplit ? "code diff split" : "code diff"}>{bodies}</table>}
      {notes.length > 0 && (
        <p class="note">
          {plain(notes.join(" "))}{" "}
          {isCut && onShowAll && (
            <button type="button" onClick={onShowAll}>
              Show more
            </button>
          )}
        </p>
      )}
    </>
  );
}

function linesOf({ oldStart, newStart, lines, marks }: Hunk): Line[] {
  let [before, after] = [oldStart, newStart];
  return lines.map((line, i) => {
    const kind = KINDS[line.charAt(0)] ?? "same";
    const old = kind === "same" || kind === "removed" ? before++ : undefined;
    const next = kind === "same" || kind === "added" ? after++ : undefined;
    return { kind, old, next, text: line.slice(1), marks: marks[i] };
  });
}

function Unified({ lines }: { lines: Line[] }) {
  return (
    <tbody>
      {lines.map((line, i) => (
        <tr key={i} class={line.kind}>
          <td class="gutter">{line.old}</td>
          <td class="gutter">{line.next}</td>
          <td class="sign">{SIGNS[line.kind]}</td>
          <td class="text">
            <Marked {...line} />
          </td>
        </tr>
      ))}
    </tbody>
  );
}

/** The lines that went stand beside those that came in their place. A remark stays on the side of its line. */
function pairsOf(lines: readonly Line[]): (Line | undefined)[][] {
  const [left, right]: [(Line | undefined)[], (Line | undefined)[]] = [[], []];
  const level = () => {
    left.length = right.length = Math.max(left.length, right.length);
  };
  for (const [i, line] of lines.entries()) {
    const kind = line.kind === "remark" ? lines[i - 1]?.kind : line.kind;
    if (kind === "same") level();
    if (kind !== "added") left.push(line);
    if (kind !== "removed") right.push(line);
  }
  level();
  return Array.from(left, (line, i) => [line, right[i]]);
}

function Split({ lines }: { lines: Line[] }) {
  const half = (line: Line | undefined, side: "old" | "next") => {
    const kind = `${side} ${line?.kind ?? "absent"}`;
    return (
      <>
        <td class={`gutter ${kind}`}>{line?.[side]}</td>
        <td class={`sign ${kind}`}>{line && SIGNS[line.kind]}</td>
        <td class={`text ${kind}`}>{line && <Marked {...line} />}</td>
      </>
    );
  };
  return (
    <tbody>
      {pairsOf(lines).map(([old, next], i) => (
        <tr key={i}>
          {half(old, "old")}
          {half(next, "next")}
        </tr>
      ))}
    </tbody>
  );
}

import type { ComponentChildren } from "preact";
import type { Hunk, TextDiff } from "../../api/text.js";
import { plain, plainText } from "../format.js";

const KINDS: Record<string, string> = { "+": "added", "-": "removed", "\\": "remark" };

export function Diff({ diff: { hunks, notes } }: { diff: TextDiff }) {
  return (
    <>
      {hunks.length > 0 && (
        <table class="code diff">
          {hunks.map((hunk) => (
            <Lines key={`${hunk.oldStart} ${hunk.newStart}`} hunk={hunk} />
          ))}
        </table>
      )}
      {notes.length > 0 && <p class="note">{plain(notes.join(" "))}</p>}
      {hunks.length + notes.length === 0 && <p class="note">No lines changed.</p>}
    </>
  );
}

function Lines({ hunk: { oldStart, newStart, lines } }: { hunk: Hunk }) {
  let [before, after] = [oldStart, newStart];
  const partners = pairUp(lines);
  return (
    <tbody>
      {lines.map((line, i) => {
        const sign = line.charAt(0);
        const [old, next] = [" -".includes(sign) ? before++ : "", " +".includes(sign) ? after++ : ""];
        return (
          <tr key={`${old} ${next} ${sign === "\\" && i}`} class={KINDS[sign]}>
            <td class="gutter">{old}</td>
            <td class="gutter">{next}</td>
            <td class="sign">{sign === "-" ? "−" : sign === "+" && "+"}</td>
            <td class="text">{emphasize(plainText(line.slice(1)), partners.get(i))}</td>
          </tr>
        );
      })}
    </tbody>
  );
}

/** Where as many lines came as went, each is likely an edit of its opposite number. */
function pairUp(lines: readonly string[]): Map<number, string> {
  const partners = new Map<number, string>();
  const signs = lines.map((line) => line.charAt(0)).join("");
  for (const { index, 1: removed = "", 2: added = "" } of signs.matchAll(/(-+)(\+*)/g)) {
    for (let i = index; removed.length === added.length && i < index + removed.length; i++) {
      partners.set(i, lines[i + added.length] as string).set(i + added.length, lines[i] as string);
    }
  }
  return partners;
}

/** Marks the words between the start and the end that two lines share. */
function emphasize(text: string, partner: string | undefined): ComponentChildren {
  if (partner === undefined) return text;
  const wordsOf = (line: string) => line.match(/[\p{L}\p{M}\p{N}]+|./gsu) ?? [];
  const [own, other] = [wordsOf(text), wordsOf(plainText(partner.slice(1)))];
  const most = Math.min(own.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && own[head] === other[head]) head++;
  while (head + tail < most && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const end = own.length - tail;
  if (head + tail === 0 || head === end) return text;
  return (
    <>
      {own.slice(0, head).join("")}
      <mark>{own.slice(head, end).join("")}</mark>
      {own.slice(end).join("")}
    </>
  );
}

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Author, OffsetPager } from "../../parts/bits.js";
import { highlight, languageOf } from "../../parts/highlight.js";
import { Marked } from "../../parts/marked.js";
import { Loaded } from "../../parts/states.js";
import type { Output } from "../../request.js";
import { hrefWith, numberOf, useParams } from "../../route.js";
import { useQuery } from "../../use-query.js";
import { usePlace } from "./place.js";

function useWantedLines() {
  const { path, at } = usePlace();
  const { line, mark, full } = useParams();
  return { path, at, line: numberOf(line), mark, full: Boolean(full) };
}

/** The line in the middle of the pane, if the user has scrolled away from the one in the address. */
export function lineInView(): number | undefined {
  const pane = document.querySelector(".pane-body");
  if (!pane || pane.scrollTop === 0) return undefined;
  const { top, bottom } = pane.getBoundingClientRect();
  const wanted = pane.querySelector(".wanted")?.getBoundingClientRect();
  if (wanted && wanted.bottom > top && wanted.top < bottom) return undefined;
  const gutters = [...pane.querySelectorAll(".source .gutter")];
  return numberOf(gutters.find((cell) => cell.getBoundingClientRect().bottom > (top + bottom) / 2)?.textContent);
}

export function Source({ version }: { version: string }) {
  return (
    <Loaded query={useQuery("lines", useWantedLines(), version)}>
      {(page) => (
        <>
          <Code page={page} lines={page.rows} />
          {page.cut && <p class="note">No more than 8 MiB of long lines are shown. Download the file for the rest.</p>}
        </>
      )}
    </Loaded>
  );
}

export function Blame({ version }: { version: string }) {
  const margin = ({ rows }: Output<"blame">, i: number) => {
    const [row, above] = [rows[i], rows[i - 1]];
    const isFirst = row && (row.revision !== above?.revision || row.callId !== above.callId);
    return (
      <td class={isFirst ? "blame first" : "blame"} title={`Revision ${row?.revision}`}>
        {isFirst && <Author {...row} />}
      </td>
    );
  };
  return (
    <Loaded query={useQuery("blame", useWantedLines(), version)}>
      {(page) => <Code page={page} lines={page.rows.map(({ text }) => text)} margin={(i) => margin(page, i)} />}
    </Loaded>
  );
}

interface CodeProps {
  readonly page: Omit<Output<"blame">, "rows">;
  readonly lines: readonly string[];
  readonly margin?: (index: number) => ComponentChildren;
}

function Code({ page, lines, margin }: CodeProps) {
  const { path } = usePlace();
  const wanted = numberOf(useParams().line);
  const text = lines.join("\n");
  const highlighted = useMemo(() => highlight(text, languageOf(path)), [text, path]);
  const marked = useRef<HTMLTableRowElement>(null);
  useEffect(() => {
    const row = marked.current;
    (row?.querySelector("mark") ?? row)?.scrollIntoView({ block: "center" });
  }, [wanted, page.offset, page.mark?.[0]]);
  return (
    <>
      <table class="code source">
        <tbody>
          {highlighted.map((parts, i) => {
            const line = page.offset + i + 1;
            return (
              <tr key={line} ref={line === wanted ? marked : undefined} class={line === wanted ? "wanted" : undefined}>
                {margin?.(i)}
                <td class="gutter">{line}</td>
                <td class="text">
                  {line === wanted && page.mark ? <Marked text={lines[i] ?? ""} marks={[page.mark]} /> : parts}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {page.hasLongLines && (
        <p class="note">
          Long lines are cut at “…”. <a href={hrefWith({ full: 1 })}>Show them whole</a>
        </p>
      )}
      <OffsetPager param="line" base={1} page={page} />
    </>
  );
}

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Author, OffsetPager } from "../../parts/bits.js";
import { highlight, languageOf } from "../../parts/highlight.js";
import { Loaded } from "../../parts/states.js";
import type { Output } from "../../request.js";
import { numberOf, useParams } from "../../route.js";
import { useQuery } from "../../use-query.js";
import { usePlace } from "./place.js";

function useWantedLines() {
  const { path, at } = usePlace();
  return { path, at, line: numberOf(useParams().line) };
}

export function Source({ version }: { version: number }) {
  return (
    <Loaded query={useQuery("lines", useWantedLines(), version)}>
      {(page) => (
        <>
          <Code page={page} lines={page.rows} />
          {page.cut && <p class="note">Only the first 8 MiB are shown here. Download the file for the rest.</p>}
        </>
      )}
    </Loaded>
  );
}

export function Blame({ version }: { version: number }) {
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
  readonly page: { offset: number; size: number; total: number };
  readonly lines: readonly string[];
  readonly margin?: (index: number) => ComponentChildren;
}

function Code({ page, lines, margin }: CodeProps) {
  const { path } = usePlace();
  const wanted = numberOf(useParams().line);
  const text = lines.join("\n");
  const highlighted = useMemo(() => highlight(text, languageOf(path)), [text, path]);
  const marked = useRef<HTMLTableRowElement>(null);
  useEffect(() => void marked.current?.scrollIntoView({ block: "center" }), [wanted, page.offset]);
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
                <td class="text">{parts}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <OffsetPager param="line" base={1} page={page} />
    </>
  );
}

import Papa from "papaparse";
import { useMemo } from "preact/hooks";
import { number, plainText } from "../format.js";

const MAX_ROWS = 1000;
const MAX_COLUMNS = 50;

export function Csv({ text }: { text: string }) {
  return useMemo(() => {
    // Guessed from the header alone, since a few short rows make the guess fall back to commas.
    const { delimiter } = Papa.parse(
      text
        .trimStart()
        .split(/[\r\n]/, 1)
        .join(),
    ).meta;
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, skipEmptyLines: true });
    const [head = [], ...rows] = data;
    const width = data.reduce((most, { length }) => Math.max(most, length), 0);
    const cells = (row: string[], Cell: "th" | "td") =>
      Array.from({ length: Math.min(width, MAX_COLUMNS) }, (_, i) => <Cell key={i}>{plainText(row[i] ?? "")}</Cell>);
    const fault = errors.find(({ type }) => type === "Quotes");
    return (
      <div class="rendered sheet">
        <div class="scroll">
          <table>
            <thead>
              <tr>{cells(head, "th")}</tr>
            </thead>
            <tbody>
              {rows.slice(0, MAX_ROWS).map((row, i) => (
                <tr key={i}>{cells(row, "td")}</tr>
              ))}
            </tbody>
          </table>
        </div>
        {fault && <p class="muted">A quotation mark is out of place, so the cells after it may be wrong.</p>}
        {rows.length > MAX_ROWS && <p class="muted">These are the first {number(MAX_ROWS)} rows.</p>}
        {width > MAX_COLUMNS && (
          <p class="muted">
            These are the first {MAX_COLUMNS} of {number(width)} columns.
          </p>
        )}
      </div>
    );
  }, [text]);
}

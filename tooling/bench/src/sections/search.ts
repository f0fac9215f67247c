import { statSync } from "node:fs";
import { join } from "node:path";
import { isFiller } from "@agentfs/search/internal";
import { AgentFS } from "agentfs";
import Database from "better-sqlite3";
import { apart, HEAP_MB } from "../apart.js";
import { type Collection, mail, notes, readmes } from "../documents.js";
import { duration, interleave, median, summary, table, timed, times, verdict } from "../measure.js";
import { folder } from "../places.js";

const NOTES = Number(process.env.AGENTFS_BENCH_NOTES ?? 100_000);
const QUERIES = 200;
const LIMIT = 10;

const pathOf = (i: number) => `/notes/${Math.floor(i / 1000)}/${i}.md`;
const mb = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

async function workspaceOf(texts: readonly string[], db = join(folder(), "agent.db")): Promise<AgentFS> {
  const afs = await AgentFS.open({ db });
  for (let at = 0; at < texts.length; at += 1000) {
    await Promise.all(texts.slice(at, at + 1000).map((text, i) => afs.fs.writeFile(pathOf(at + i), text)));
  }
  return afs;
}

/** FTS5 with Porter's stemmer, ranking by its BM25 the rows that hold any of the words, with a snippet of each. */
function fts5Of(texts: readonly string[]) {
  const file = join(folder(), "fts5.db");
  const db = new Database(file);
  db.exec("CREATE VIRTUAL TABLE notes USING fts5(body, tokenize = 'porter unicode61 remove_diacritics 2')");
  const insert = db.prepare("INSERT INTO notes (rowid, body) VALUES (?, ?)");
  db.transaction(() => texts.map((text, i) => insert.run(i, text)))();
  db.exec("INSERT INTO notes (notes) VALUES ('optimize')");
  const select = db.prepare<[string], { rowid: number }>(
    `SELECT rowid, snippet(notes, 0, '', '', '', 48) FROM notes WHERE notes MATCH ? ORDER BY rank LIMIT ${LIMIT}`,
  );
  return {
    search: (query: string) =>
      select.all(
        tellingWords(query)
          .map((word) => `"${word}"`)
          .join(" OR "),
      ),
    indexBytes: db.prepare("SELECT sum(length(block)) FROM notes_data").pluck().get() as number,
    [Symbol.dispose]: () => void db.close(),
  };
}

type Fts5 = ReturnType<typeof fts5Of>;

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

/** FTS5 is spared the words that agentfs ignores, such as "the", which would slow it. */
function tellingWords(query: string): string[] {
  const words = [...wordsOf(query)];
  return words.every(isFiller) ? words : words.filter((word) => !isFiller(word));
}

/** Normalised discounted cumulative gain: 1 if the right answers come first, and less the lower they stand. */
function ndcg(ranking: readonly number[], answers: ReadonlySet<number>): number {
  const gainOf = (marks: boolean[]) => marks.reduce((sum, isRight, i) => sum + (isRight ? 1 / Math.log2(i + 2) : 0), 0);
  return gainOf(ranking.map((each) => answers.has(each))) / gainOf(Array(Math.min(answers.size, LIMIT)).fill(true));
}

async function ranking(collections: readonly Collection[]): Promise<void> {
  const row = table("nDCG@10", "Documents", "Queries", "agentfs", "FTS5", "Difference, 95%", "Target");
  for (const { name, texts, queries } of collections) {
    await using afs = await workspaceOf(texts);
    using fts5 = fts5Of(texts);
    const pairs: [ours: number, theirs: number][] = [];
    for (const { text, answers } of queries) {
      const ours = (await afs.search(text)).map(({ path }) => Number(/(\d+)\.md$/.exec(path)?.[1]));
      const theirs = fts5.search(text).map(({ rowid }) => rowid);
      pairs.push([ndcg(ours, answers), ndcg(theirs, answers)]);
    }
    const mean = (of: (pair: [number, number]) => number) =>
      pairs.reduce((sum, each) => sum + of(each), 0) / pairs.length;
    const gain = mean(([a, b]) => a - b);
    const margin = 1.96 * Math.sqrt(mean(([a, b]) => (a - b - gain) ** 2) / pairs.length);
    const figures = [
      mean(([a]) => a).toFixed(3),
      mean(([, b]) => b).toFixed(3),
      `${gain.toFixed(3)} ±${margin.toFixed(3)}`,
    ];
    row(name, texts.length, queries.length, ...figures, verdict("At least as good", gain >= 0));
  }
}

/** Two lists of queries of one kind, with different words. */
type QueryLists = readonly [string[], string[]];

/** Subject lines, and the longest one or two words of each, which are the rarer and so the quicker to find. */
function queriesOf({ queries }: Collection): Record<string, QueryLists> {
  const step = Math.floor(queries.length / QUERIES);
  const lists = (kind: number, shorten: (subject: string) => string): QueryLists => {
    const from = (start: number) => Array.from({ length: QUERIES }, (_, i) => queries[i * step + start]?.text ?? "");
    return [from(2 * kind).map(shorten), from(2 * kind + 1).map(shorten)];
  };
  const longest = (count: number) => (text: string) =>
    [...wordsOf(text)]
      .sort((a, b) => b.length - a.length)
      .slice(0, count)
      .join(" ");
  return { "One word": lists(0, longest(1)), "Two words": lists(1, longest(2)), "A subject line": lists(2, String) };
}

async function cold(db: string, queries: string[]): Promise<void> {
  const row = table(
    `A new process, with a heap of ${HEAP_MB.usual} MB`,
    "First query",
    "Peak memory",
    "Kept in memory",
  );
  for (const label of ["No index yet", "Indexed"]) {
    const { ms, peakMb, keptBytes } = await apart("search", db, queries);
    row(label, duration(ms), `${Math.round(peakMb)} MB`, mb(keptBytes));
  }
}

async function warm(afs: AgentFS, fts5: Fts5, texts: readonly string[], kinds: Record<string, QueryLists>) {
  let edits = 0;
  const round = (queries: readonly string[], afterEdits: readonly string[]) =>
    interleave(QUERIES, [
      (i) => timed(() => afs.search(queries[i] as string)),
      (i) => timed(() => fts5.search(queries[i] as string)),
      async (i) => {
        const note = (++edits * 487) % texts.length;
        await afs.fs.writeFile(pathOf(note), `${texts[note]}Edit ${edits}.\n`);
        return timed(() => afs.search(afterEdits[i] as string));
      },
    ]);
  // Other words than those that are timed, so that the code is warm and the index's rows are not yet cached.
  const openings = texts.slice(0, QUERIES).map((text) => [...wordsOf(text), "a"].slice(0, 2).join(" "));
  await round(openings, openings);
  const row = table(`${texts.length} notes`, "agentfs", "FTS5", "Ratio", "Target", "After one edit", "Ratio", "Target");
  for (const [kind, [queries, others]] of Object.entries(kinds)) {
    for (const [label, afterEdits] of Object.entries({ [kind]: others, [`${kind}, asked again`]: queries })) {
      const [ours = [], theirs = [], edited = []] = await round(queries, afterEdits);
      const [ratio, cost] = [median(ours) / median(theirs), median(edited) / median(ours)];
      const afterEdit = [summary(edited), times(cost), verdict("2×", cost <= 2)];
      row(label, summary(ours), summary(theirs), times(ratio), verdict("3×", ratio <= 3), ...afterEdit);
    }
  }
}

async function speed(kinds: Record<string, QueryLists>): Promise<void> {
  const [texts, db] = [notes(NOTES), join(folder(), "agent.db")];
  await (await workspaceOf(texts, db)).close();
  const before = statSync(db).size;
  await cold(db, Object.values(kinds).flat(2));
  const grown = statSync(db).size - before;
  await using afs = await AgentFS.open({ db });
  using fts5 = fts5Of(texts);
  await warm(afs, fts5, texts, kinds);
  const textBytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  console.log(
    `\nFor ${mb(textBytes)} of text, the index adds ${mb(grown)} to the file. FTS5's is ${mb(fts5.indexBytes)}.`,
  );
}

export async function search(): Promise<void> {
  const messages = mail();
  await ranking([messages, readmes()]);
  await speed(queriesOf(messages));
}

import { AgentFS } from "agentfs";
import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";

const WORDS = ["allergy", "allergies", "café", "CAFE", "running", "runs", "turtles"];
const word = fc.oneof({ arbitrary: fc.nat(99), weight: 20 }, fc.constantFrom(...WORDS));
const texts = fc
  .sample(fc.array(word, { minLength: 1, maxLength: 60, size: "max" }), { seed: 1, numRuns: 100 })
  .map((words) => words.join(" "));

// The two weigh a word's rarity by slightly different formulas, so the scores are compared as shares of the best.
it.each(["allergy", "cafe", "run", "turtle"])("scores short notes for %s as SQLite's FTS5 does", async (query) => {
  const db = new Database(":memory:");
  onTestFinished(() => db.close());
  db.exec("CREATE VIRTUAL TABLE notes USING fts5(path UNINDEXED, body, tokenize = 'porter unicode61')");
  await using afs = await AgentFS.open({ db: ":memory:" });
  for (const [i, text] of texts.entries()) db.prepare("INSERT INTO notes VALUES (?, ?)").run(`/${i}`, text);
  await Promise.all(texts.map((text, i) => afs.fs.writeFile(`/${i}`, text)));

  const theirs = db.prepare("SELECT path, rank FROM notes WHERE notes MATCH ? ORDER BY rank, path").all(query);
  const ours = await afs.search(query, { limit: 100 });
  expect(theirs.length).toBeGreaterThan(5);
  expect(ours.map(({ path, score }) => [path, score / ours[0].score])).toEqual(
    theirs.map(({ path, rank }) => [path, expect.closeTo(rank / theirs[0].rank, 9)]),
  );
});

// Each text has a mark of its own, such as `m17`, among common words. So the marks that a search finds, and those that
// the stored index holds, can be checked against the files without knowing how either works.
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { filesOf, freshDatabase, seeded } from "./database.js";
import { indexRows, indexText, notes, onCopyOf, pathsOf, put, scriptedEmbedder } from "./search.js";

const STEPS = 40;
const WORDS = [
  "allergy",
  "allergies",
  "café",
  "parseConfig",
  "parse_config",
  "花生过敏",
  "turtle",
  "pond",
  "\n",
  "\n\n",
];
const QUERIES = ["allergy cafe", "config turtles", "过敏 pond"];
const MEANINGS = [/allerg|过敏/g, /turtle|pond/g, /config/gi];
const REFUSALS = ["ECONFLICT", "EPRUNED", "ENOENT", "EINVAL", "ENOTDIR", "EISDIR", "ENOTEMPTY", "EEXIST"];
const marksIn = (text) => new Set(text.match(/mark\d{4}/g));

class Family {
  members = [];
  #count = 0;

  constructor(database, random, options) {
    Object.assign(this, { database, random, options });
  }

  pick = (list) => list[this.random(list.length)];

  /** With a connection of its own, a handle shares nothing with the others, as in another process. */
  open(workspace, more = {}) {
    const { open, connect } = this.database;
    return open({ workspace, durability: "relaxed", db: connect(), ...this.options, ...more });
  }

  text(length = this.pick([3, 10, 30, 400])) {
    const words = Array.from({ length }, () => this.pick(WORDS));
    return ` mark${String(this.#count++).padStart(4, "0")} ${words.join(" ")}\n`;
  }

  async step() {
    const { pick, random, members } = this;
    const at = random(members.length);
    const afs = members[at];
    const { fs, history } = afs;
    const folder = () => pick(["/a", "/b", "/a/b", "/b/c"]);
    const place = () => `${folder()}/${random(4)}.${pick(["md", "txt"])}`;
    const file = pick([place(), ...Object.keys(await filesOf(afs))]);
    const past = async () => Math.max((await history.head()) - random(6), 1);
    const other = pick(members);
    const changes = [
      () => fs.writeFile(place(), this.text()),
      () => fs.writeFile(file, this.text()),
      () => fs.appendFile(file, this.text()),
      () => fs.truncate(file, 0),
      () =>
        afs.transaction(() =>
          put(
            afs,
            notes(folder(), () => this.text(3)),
          ),
        ),
      () => fs.rename(file, place()),
      () => fs.rename(folder(), folder()),
      () => fs.copy(file, place()),
      () => fs.remove(pick([file, folder()])),
      async () => history.undo(await past()),
      async () => history.restore(await past()),
      async () => history.prune({ before: await past() }),
      () => history.purge({ path: file }, { scope: pick(["own", "related"]) }),
      () => other !== afs && afs.merge(other.workspace),
      async () => members.length < 4 && members.push(await afs.fork(`fork${this.#count++}`)),
      async () => {
        if (at === 0) return;
        await members[0].workspaces.delete(afs.workspace, { erase: random(2) === 0 });
        await members.splice(at, 1)[0].close();
      },
      async () => {
        members[at] = await this.open(afs.workspace);
        await afs.close();
      },
      () => random(3) === 0 && afs.dropSearchIndex(),
    ];
    try {
      await pick(changes)();
    } catch (error) {
      if (!REFUSALS.includes(error.code)) throw error;
    }
  }
}

async function answersOf(afs) {
  const answers = [];
  for (const options of [{ limit: 30 }, { path: "/a" }, { glob: ["*.md", "!c"] }]) {
    for (const query of QUERIES) answers.push(await afs.search(query, options).catch(({ code }) => code));
  }
  expect(answers.flatMap((answer) => answer.warnings ?? [])).toEqual([]);
  return answers;
}

async function expectAsRebuilt(afs, { options, pick }) {
  const hasFolder = await afs.fs.exists("/a");
  const rebuilt = async (copy) => {
    if (hasFolder) await copy.fs.mkdir("/a");
    return answersOf(copy);
  };
  expect(await answersOf(afs)).toEqual(await onCopyOf(afs, rebuilt, options));
  if (options.search) return;
  const files = Object.entries(await filesOf(afs));
  const mark = pick([...marksIn(files.join())]) ?? "mark";
  const holders = files.flatMap(([path, text]) => (text.includes(mark) ? path : []));
  expect((await pathsOf(afs, mark, { limit: 1000 })).sort()).toEqual(holders.sort());
}

describe.each(backends.filter(({ name }) => name !== "sqlite-memory"))("the kept index on $name", (backend) => {
  const runs = Number(process.env.AGENTFS_TEST_RUNS ?? (backend.adapter === "sqlite" ? 9 : 1));

  it.each(Array.from({ length: runs }, (_, seed) => seed))("answers as a rebuilt one does: seed %i", async (seed) => {
    const database = await freshDatabase(backend);
    const random = seeded(seed);
    const family = new Family(database, random, seed % 3 === 2 ? { search: scriptedEmbedder(MEANINGS).search } : {});
    const { members, pick } = family;
    members.push(await family.open("main"));
    await put(members[0], { "/a/0.md": family.text(), "/b/c/1.txt": family.text() });
    const reader = await family.open("main", { readOnly: true });
    for (let step = 0; step < STEPS; step++) {
      await family.step();
      if (random(3) > 0) await expectAsRebuilt(pick([reader, ...members, ...members]), family);
    }
    for (const afs of [reader, ...members]) await expectAsRebuilt(afs, family);

    const [main, ...forks] = members;
    for (const fork of forks) await fork.close();
    for (const { workspace } of forks) await main.workspaces.delete(workspace);
    // The first lets go of the forks that were merged, and the second of the states that they started from.
    for (let i = 0; i < 2; i++) await main.history.prune({ before: await main.history.head() });
    const present = marksIn(Object.values(await filesOf(main)).join());
    expect([...marksIn(await indexText(database.db))].filter((mark) => !present.has(mark))).toEqual([]);
    await expectAsRebuilt(main, family);
    await main.workspaces.delete("main", { erase: true });
    expect(await indexRows(database.db)).toEqual([]);
  });
});

// Each text has a mark of its own, such as `m17`, among common words. So the marks that a search finds, and those that
// the stored index holds, can be checked against the files without knowing how either works. Every third seed is hybrid.
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { filesOf, freshDatabase, seeded } from "./database.js";
import { indexRows, indexText, notes, onCopyOf, pathsOf, put, scriptedEmbedder } from "./search.js";

const STEPS = 50;
const MARK_BYTES = " mark0000".length;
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
  /** The kinds of change that have had an effect. */
  made = new Set();
  #deck = [];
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

  /** Deals the kinds of change as cards, so that a short run has each of them. */
  async step() {
    const changes = await this.#changes();
    if (this.#deck.length === 0) this.#deck = Object.keys(changes);
    const [kind] = this.#deck.splice(this.random(this.#deck.length), 1);
    // One that is refused or changes nothing is tried again, with other arguments.
    for (let tries = 0; tries < 4; tries++) {
      const result = await (tries === 0 ? changes : await this.#changes())[kind]().catch((error) => {
        if (!REFUSALS.includes(error.code)) throw error;
        return false;
      });
      if (result !== false && result?.files?.length !== 0) return void this.made.add(kind);
    }
  }

  async #changes() {
    const { pick, random, members } = this;
    const at = random(members.length);
    const afs = members[at];
    const { fs, history } = afs;
    const folder = () => pick(["/a", "/b", "/a/b", "/b/c"]);
    const place = () => `${folder()}/${random(4)}.${pick(["md", "txt"])}`;
    const file = pick(Object.keys(await filesOf(afs))) ?? place();
    const past = Math.max((await history.head()) - random(6), 1);
    const other = pick(members.filter((each) => each !== afs));
    const settled = { resolve: pick(["ours", "theirs", () => ({ content: this.text() })]) };
    const many = () => notes(folder(), () => this.text(3));
    const fork = async (options) => members.length < 4 && members.push(await afs.fork(`fork${this.#count++}`, options));
    return {
      create: () => fs.writeFile(place(), this.text()),
      "create many": () => afs.transaction(() => put(afs, many())),
      overwrite: () => fs.writeFile(file, this.text()),
      append: () => fs.appendFile(file, this.text()),
      "write in place": () => fs.write(file, this.text().slice(0, MARK_BYTES), { offset: 0 }),
      truncate: async () => fs.truncate(file, Math.min((await fs.stat(file)).size, pick([0, MARK_BYTES]))),
      rename: () => fs.rename(file, place()),
      "rename a folder": () => fs.rename(folder(), `${pick(["", folder()])}/${pick(["a", "b", "c"])}`),
      copy: () => fs.copy(pick([file, folder()]), `/copy${random(2)}`),
      remove: () => fs.remove(pick([file, folder()])),
      undo: async () => history.undo(past, settled),
      "undo a path": async () => history.undo(past, { ...settled, paths: [folder()] }),
      restore: async () => history.restore(past),
      "restore a path": async () => history.restore(past, { path: pick([file, folder()]) }),
      snapshot: () => history.snapshot(`snapshot${this.#count++}`),
      "restore a snapshot": async () => history.restore(pick(await history.snapshots())?.name ?? past),
      prune: () => history.prune({ before: past }),
      purge: () => history.purge({ path: pick([file, folder()]) }, { scope: pick(["own", "related"]) }),
      fork: () => fork(),
      "fork the past": () => fork({ at: past }),
      merge: async () => other !== undefined && afs.merge(other.workspace, settled),
      "merge a path": async () => other !== undefined && afs.merge(other.workspace, { ...settled, paths: [folder()] }),
      "delete a fork": async () => {
        if (at === 0) return false;
        await members[0].workspaces.delete(afs.workspace, { erase: random(2) === 0 });
        await members.splice(at, 1)[0].close();
      },
      reopen: async () => {
        members[at] = await this.open(afs.workspace);
        await afs.close();
      },
      "drop the index": () => afs.dropSearchIndex(),
    };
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
  const runs = Number(process.env.AGENTFS_TEST_RUNS ?? (backend.adapter === "sqlite" ? 6 : 1));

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
    expect(family.made.size, "kinds of change that were not all refused").toBeGreaterThanOrEqual(18);

    const [main, ...forks] = members;
    for (const fork of forks) await fork.close();
    for (const { workspace } of forks) await main.workspaces.delete(workspace);
    for (const { name } of await main.history.snapshots()) await main.history.dropSnapshot(name);
    // The first lets go of the forks that were merged, and the second of the states that they started from.
    for (let i = 0; i < 2; i++) await main.history.prune({ before: await main.history.head() });
    const present = marksIn(Object.values(await filesOf(main)).join());
    expect([...marksIn(await indexText(database.db))].filter((mark) => !present.has(mark))).toEqual([]);
    await expectAsRebuilt(main, family);
    await main.workspaces.delete("main", { erase: true });
    expect(await indexRows(database.db)).toEqual([]);
  });
});

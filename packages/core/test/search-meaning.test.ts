// The embedder is scripted, so these test the mechanics of hybrid ranking, and say nothing of its quality.
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { freshDatabase } from "./database.js";
import { indexRows, notes, pathsOf, put, scriptedEmbedder } from "./search.js";

const MEANINGS = [/car|automobile/g, /doctor|physician/g, /note/g];
const FILES = { "/both": "the car", "/meaning": "an automobile", "/neither": "a physician" };
const [anyBackend] = backends;
const vectorCount = async (db) => (await indexRows(db)).filter(({ table }) => table === "search_vector").length;

describe.each(backends.filter(({ name }) => name !== "sqlite-memory"))("hybrid search on $name", (backend) => {
  async function start(files) {
    const database = await freshDatabase(backend);
    const embedder = scriptedEmbedder(MEANINGS);
    const open = (options = {}) => database.open({ db: database.connect(), search: embedder.search, ...options });
    const afs = await open();
    await put(afs, files);
    /** The passages that a search sends. */
    const sentBy = async (handle) => {
      embedder.calls.length = 0;
      await handle.search("car?");
      return embedder.texts().filter((text) => text !== "car?");
    };
    return { ...embedder, db: database.db, open, afs, sentBy };
  }

  it("finds by meaning, after what fits by words too", async () => {
    const { afs } = await start(FILES);
    expect(await afs.search("car")).toMatchObject([
      { path: "/both", snippet: "the car" },
      { path: "/meaning", line: 1, snippet: "an automobile" },
    ]);
  });

  it("embeds each text once for each model, in batches, and never on a write", async () => {
    const { afs, open, calls, texts, sentBy } = await start(notes("/n", (i) => `note ${i % 100}`, 150));
    expect(calls).toEqual([]);
    await Promise.all([afs.search("car"), afs.search("car")]);
    expect([calls.map(({ length }) => length).sort(), new Set(texts()).size]).toEqual([[1, 1, 36, 64], 101]);
    await afs.fs.copy("/n", "/copy");
    await afs.fs.rename("/n", "/moved");
    await using fork = await afs.fork("fork");
    for (const handle of [afs, fork, await open(), await open({ readOnly: true })])
      expect(await sentBy(handle)).toEqual([]);
    const other = scriptedEmbedder(MEANINGS, "another");
    await (await open({ search: other.search })).search("car");
    expect(other.texts()).toHaveLength(101);
  });

  it("embeds only the passages that an edit changes, also after a prune, an undo or a merge", async () => {
    const paragraph = (word) => `${word} `.repeat(250).trim();
    const { afs, open, sentBy } = await start({ "/a": `${paragraph("first")}\n\n${paragraph("second")}\n\n` });
    expect(await sentBy(afs)).toHaveLength(2);
    await afs.fs.appendFile("/a", "third");
    expect(await sentBy(afs)).toEqual(["third"]);
    await afs.history.prune({ before: await afs.history.head() });
    expect(await sentBy(await open())).toEqual([]);
    await afs.history.undo((await afs.fs.writeFile("/a", "")).version);
    expect(await sentBy(await open())).toEqual([]);

    await using fork = await afs.fork("fork");
    await put(fork, { "/b": "fourth" });
    expect(await sentBy(fork)).toEqual(["fourth"]);
    await afs.merge("fork");
    expect(await sentBy(await open())).toEqual([]);
    await afs.workspaces.delete("fork", { erase: true });
    expect(await sentBy(await open())).toEqual([]);
  });

  it("sends nothing from outside a mount point or a path", async () => {
    const { afs, open, sentBy, texts } = await start({ "/in/a": "car", "/out/b": "secret" });
    expect(await sentBy(await open({ mountPoint: "/in" }))).toEqual(["car"]);
    await afs.search("car", { glob: "!out" });
    expect(texts()).not.toContain("secret");
  });

  it("loses the vectors of a purged file, and all of them with the index", async () => {
    const { afs, db } = await start(FILES);
    await afs.search("car");
    expect(await vectorCount(db)).toBe(3);
    await afs.history.purge({ path: "/meaning" });
    expect([await vectorCount(db), await pathsOf(afs, "car")]).toEqual([2, ["/both"]]);
    await afs.dropSearchIndex();
    expect(await vectorCount(db)).toBe(0);
  });

  it("stores no vector of a file that is purged while the embedder has it", async () => {
    const { afs, open, search, db } = await start({ "/secret": "an automobile" });
    const embed = async (texts) => {
      if (texts.includes("an automobile")) await afs.history.purge({ path: "/secret" });
      return search.embed(texts);
    };
    expect(await (await open({ search: { ...search, embed } })).search("car")).toEqual([]);
    expect(await vectorCount(db)).toBe(0);
  });
});

describe("an embedder that fails", () => {
  const { embed: sound } = scriptedEmbedder(MEANINGS).search;

  it.each([
    ["rejects", () => Promise.reject(new Error("429 Too Many Requests")), /429 Too Many/],
    ["rejects with no Error", () => Promise.reject({ status: 429 }), /status: 429/],
    ["leaves holes", (texts) => Array(texts.length).fill([1, 0, 0], 0, 1), /finite numbers/],
    ["never answers", () => new Promise(() => {}), /no answer within 200 ms/],
    ["gives its provider's whole answer", () => ({ data: [] }), /one vector for each text/],
    ["gives too few", () => [[1, 0, 0]], /one vector for each text/],
    ["gives NaN", (texts) => texts.map(() => [Number.NaN]), /finite numbers/],
    ["gives base64", (texts) => texts.map(() => "AAAA"), /finite numbers/],
    ["changes its length", (texts) => texts.map(() => Array(texts.length).fill(1)), /a name of its own/],
  ])("leaves words working, and says so, if it %s", async (_, broken, reason) => {
    const { open, db } = await freshDatabase(anyBackend);
    let embed = broken;
    const afs = await open({ search: { model: "m", timeoutMs: 200, embed: (texts) => embed(texts) } });
    await put(afs, FILES);
    const hits = await afs.search("car");
    expect([hits, hits.warnings]).toEqual([await (await open()).search("car"), [expect.stringMatching(reason)]]);
    expect(await vectorCount(db)).toBe(0);
    embed = sound;
    expect(await pathsOf(afs, "car")).toEqual(["/both", "/meaning"]);
  });

  it("is not waited for past the search's signal, and holds up no search by words", async () => {
    const { open } = await freshDatabase(anyBackend);
    const [stop, plain] = [new AbortController(), await open()];
    await put(plain, FILES);
    const embed = async () => {
      stop.abort(new Error((await pathsOf(plain, "car")).join()));
      return new Promise(() => {});
    };
    const afs = await open({ search: { model: "m", embed } });
    await expect(afs.search("car", { signal: stop.signal })).rejects.toThrow("/both");
  });

  it("does not hold another search past its signal", async () => {
    let second = null;
    const embed = async (texts) => {
      if (texts.length > 1) {
        second = afs.search("car", { signal: AbortSignal.timeout(100) }).catch(({ name }) => name);
        await second;
      }
      return sound(texts);
    };
    const afs = await (await freshDatabase(anyBackend)).open({ search: { model: "m", embed } });
    await put(afs, FILES);
    expect([await pathsOf(afs, "car"), await second]).toEqual([["/both", "/meaning"], "TimeoutError"]);
  });

  it.each([{ embed: sound }, { model: "m" }, { embed: sound, model: "m", size: 3 }, true])(
    "is refused on opening if it is given as %j",
    async (search) => {
      await expect((await freshDatabase(anyBackend)).open({ search })).rejects.toMatchObject({ code: "EINVAL" });
    },
  );
});

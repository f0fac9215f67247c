import { AgentFSError } from "@agentfs/db";
import { blocks, segments } from "@agentfs/search/tables/internal";
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { bytesOnDisk, call, freshDatabase, observed } from "./database.js";
import { indexRows, indexText, notes, pathsOf, put } from "./search.js";

const memory = backends.find(({ name }) => name === "sqlite-memory");

async function holding(files) {
  const afs = await (await freshDatabase(memory)).open();
  await put(afs, files);
  return afs;
}

describe("what a search finds", () => {
  it.each([
    ["allergy restaurant", "Dana has allergies.\n\nShe avoids Thai restaurants."],
    ["running", "He runs on Sundays"],
    ["dana", "Dana’s birthday"],
    ["cafe", "CAFÉ"],
    ["café", "cafe\u0301"],
    ["strasse", "Straße"],
    ["москва", "МОСКВА"],
    ["parseConfig", "def parse_config():"],
    ["parse_config", "function parseConfig() {}"],
    ["parseconfig", "PARSE_CONFIG"],
    ["config", "loadXMLConfig"],
    ["xml", "loadXMLConfig"],
    ["expired", "test_that_a_request_is_refused_once_its_session_has_timed_out_or_expired"],
    ["f0".repeat(64), `sha512 ${"f0".repeat(64)}`],
    ["过敏", "她对花生过敏，不能吃"],
    ["花生 餐厅", "她对花生过敏"],
    ["猫", "我家的猫咪很可爱"],
    ["アレルギー", "彼女はピーナッツアレルギーがあります"],
    ["東京の会議", "会議は来週、東京で開かれる"],
    ["ｱﾚﾙｷﾞｰ", "アレルギー"],
    ["redis", "我们用Redis做缓存"],
    ["알레르기", "땅콩 알레르기가 있다"],
    ["แมว", "ฉันชอบแมวมาก"],
    ["the who", "The Who"],
    ["allergy", String.raw`{"text":"Dana\nallergies"}`],
    ["notes", String.raw`C:\notes`],
    ["error", "\x1b[1;31merror\x1b[0m"],
  ])("%s, in %j", async (query, text) => {
    const afs = await holding({ "/hit": text, "/other": "Nothing else. 天气很好。 今日は晴れです。" });
    expect(await afs.search(query)).toEqual([{ path: "/hit", line: 1, snippet: text, score: expect.any(Number) }]);
  });

  it("takes a query as text, whatever signs it holds", async () => {
    const afs = await holding({ "/a": "turtle", "/b": "pond" });
    for (const query of [
      '"turtle',
      "-turtle",
      "turtle*",
      "(turtle",
      "NOT turtle",
      "body:turtle'; --",
      "\0turtle\ud800",
    ])
      expect(await pathsOf(afs, query), query).toEqual(["/a"]);
    for (const query of ["", " \n", "*", "%", "tur*", "__proto__"]) expect(await afs.search(query), query).toEqual([]);
  });

  it("ignores words such as does, also within an identifier, but not a name with the same stem", async () => {
    const afs = await holding({ "/a": "Jane Roe", "/b": "Jane Doe", "/c": "What is it?", "/d": "admin" });
    expect(await pathsOf(afs, "Jane Doe")).toEqual(["/b", "/a"]);
    expect(await pathsOf(afs, "What does is_admin do?")).toEqual(["/d"]);
  });

  it("ranks by how many of the words a file holds, how rare they are, and how close they stand", async () => {
    const filler = `${"Other things were said. ".repeat(50)}\n\n`;
    const afs = await holding({
      ...notes("/common", () => "A restaurant was booked.", 5),
      "/rare": "An allergy was noted.",
      "/apart": `allergy ${filler}${filler}restaurant`,
      "/together": `${filler}${filler}allergy restaurant`,
      "/both": "An allergy, a restaurant.",
    });
    const paths = await pathsOf(afs, "what is the allergy of the restaurant?");
    const among = (...some) => expect(paths.filter((path) => some.includes(path))).toEqual(some);
    among("/both", "/rare", "/common/0.md", "/common/1.md");
    among("/both", "/together", "/apart");
    expect(await pathsOf(afs, "allergy restaurant", { limit: 1 })).toEqual(["/both"]);
  });

  it.each([
    ["LF", "\n", (text) => text],
    ["CRLF", "\r\n", (text) => text],
    ["CR", "\r", (text) => text],
    ["a byte-order mark", "\n", (text) => `\ufeff${text}`],
    ["UTF-16", "\r\n", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["Windows-1252", "\r\n", (text) => Buffer.from(text, "latin1")],
  ])("gives the line that grep does, in a file with %s", async (_, ending, save) => {
    const lines = Array.from({ length: 900 }, (_, i) => (i % 7 ? `Le dîner numéro ${i} était très bon.` : ""));
    lines[700] = "La crème brûlée est au menu.";
    const afs = await holding({ "/a": save(lines.join(ending)) });
    const [hit] = await afs.search("creme brulee");
    expect([hit.line, hit.snippet.split(/\r|\n/)[0]]).toEqual([701, lines[700]]);
    for await (const { line } of afs.fs.grep("menu")) expect(line).toBe(hit.line);
  });

  it("shows the words of a line that is megabytes long", async () => {
    const afs = await holding({ "/a": `\n${"😀 lorem ".repeat(200_000)}needle ${"😀".repeat(5000)}` });
    const [{ line, snippet }] = await afs.search("needle");
    expect([line, snippet.includes("needle"), snippet.length <= 300, snippet.isWellFormed()]).toEqual([
      2,
      true,
      true,
      true,
    ]);
  });

  it("leaves out links, and files that are binary or over 16 MiB", async () => {
    const afs = await holding({ "/d/a": "turtle", "/binary": "turtle\0", "/large": Buffer.alloc(17 << 20, "turtle ") });
    await afs.fs.symlink("/d", "/link");
    expect(await pathsOf(afs, "turtle")).toEqual(["/d/a"]);
    expect(await pathsOf(afs, "turtle", { path: "/link" })).toEqual(["/link/a"]);
  });

  it("takes the first 500,000 different words of a file, wherever else they stand", async () => {
    const ids = Array.from({ length: 500_000 }, (_, i) => i).join("\n");
    const afs = await holding({ "/a": "late", "/dump": `${ids}\nlate\n7 7 7`, "/z": "late" });
    expect([await pathsOf(afs, "499999"), await pathsOf(afs, "late")]).toEqual([["/dump"], ["/a", "/z"]]);
    expect(await afs.search("7")).toMatchObject([{ line: 500_002 }]);
  });

  it("keeps to a path and to globs", async () => {
    const afs = await holding({ "/a.md": "turtle", "/d/b.md": "turtle", "/d/c.txt": "turtle", "/d/e/f.md": "turtle" });
    expect(await pathsOf(afs, "turtle", { path: "d", glob: "*.md" })).toEqual(["/d/b.md", "/d/e/f.md"]);
    expect(await pathsOf(afs, "turtle", { glob: ["*.md", "!e"] })).toEqual(["/a.md", "/d/b.md"]);
    expect(await pathsOf(afs, "turtle", { path: "/d/c.txt" })).toEqual(["/d/c.txt"]);
    expect(await pathsOf(afs, "turtle", { path: "/d/c.txt", glob: "*.txt" })).toEqual(["/d/c.txt"]);
    expect(await pathsOf(afs, "turtle", { path: "/d/c.txt", glob: "*.md" })).toEqual([]);
  });

  it.each([
    ["EINVAL", 7, {}],
    ["E2BIG", "a".repeat(10_001), {}],
    ["EINVAL", "a", null],
    ["EINVAL", "a", { limit: 0 }],
    ["EINVAL", "a", { limit: 1001 }],
    ["EINVAL", "a", { top: 3 }],
    ["EINVAL", "a", { glob: 3 }],
    ["EINVAL", "a", { path: 3 }],
    ["EINVAL", "a", { signal: true }],
    ["ENOENT", "a", { path: "/missing" }],
  ])("gives %s for bad input %#", async (code, query, options) => {
    await expect((await holding({ "/a": "a" })).search(query, options)).rejects.toMatchObject({ code });
  });

  it("is refused in a transaction, whose writes it would not see", async () => {
    const afs = await holding({});
    await expect(afs.transaction(() => afs.search("a"))).rejects.toMatchObject({ code: "EINVAL" });
  });
});

describe.each(backends.filter(({ name }) => name !== "sqlite-memory"))("the index on $name", (backend) => {
  /** A handle as another process has it. `seen` names the table of each row that it reads or writes. */
  async function watched({ open, connect }, options = {}, observe = async () => {}) {
    const seen = [];
    const db = observed(connect(), (method, args, result) => {
      const tables = method === "batch" ? args[0].map(({ table }) => table) : [args[0]];
      seen.push(...tables.flatMap((table) => table?.name ?? []));
      return observe(tables[0]?.name, result);
    });
    const afs = await open({ db, ...options });
    seen.length = 0;
    return { afs, seen };
  }

  it("sees each write of another process, an undo, a merge, and a fork's own files", async () => {
    const database = await freshDatabase(backend);
    const [writer, { afs }] = [await database.open(), await watched(database)];
    await put(writer, { "/a": "turtle" });
    expect(await pathsOf(afs, "turtle")).toEqual(["/a"]);
    const id = await call(writer, () => put(writer, { "/a": "frog", "/b": "turtle" }));
    expect(await pathsOf(afs, "turtle")).toEqual(["/b"]);
    await using fork = await writer.fork("fork");
    await put(fork, { "/c": "turtle" });
    await writer.history.undo(id);
    expect([await pathsOf(afs, "turtle"), await pathsOf(fork, "turtle")]).toEqual([["/a"], ["/b", "/c"]]);
    await writer.merge("fork");
    expect(await pathsOf(afs, "turtle")).toEqual(["/a", "/c"]);
  });

  it("is not touched by writes, and makes no revision", async () => {
    const database = await freshDatabase(backend);
    const { afs, seen } = await watched(database);
    await put(afs, { "/a": "turtle" });
    const head = await afs.history.head();
    await afs.search("turtle");
    expect(await afs.history.head()).toBe(head);
    expect(seen.splice(0)).toContain("search_block");
    await afs.history.undo((await afs.fs.writeFile("/a", "frog")).version);
    expect(seen.filter((name) => name.startsWith("search_"))).toEqual([]);
  });

  it("follows its own process's edit without fetching it again, and several edits all the same", async () => {
    const { afs, seen } = await watched(await freshDatabase(backend));
    await put(afs, { "/a": "turtle" });
    await afs.search("turtle");
    await put(afs, { "/a": "frog" });
    seen.length = 0;
    expect(await pathsOf(afs, "frog")).toEqual(["/a"]);
    expect(new Set(seen)).toEqual(new Set(["ws_head"]));
    for (const path of ["/b", "/c"]) await put(afs, { [path]: "frog" });
    expect(await pathsOf(afs, "frog")).toEqual(["/a", "/b", "/c"]);
  });

  it("spares a new process, a fork and a renamed folder the reading of files", async () => {
    const database = await freshDatabase(backend);
    const first = await database.open();
    await put(
      first,
      notes("/n", (i) => `note ${i}`),
    );
    const contentReads = async (options) => {
      const { afs, seen } = await watched(database, options);
      expect(await afs.search("absent")).toEqual([]);
      return seen.filter((name) => !/^(ws_|search_|fs_inode|fs_dentry)/.test(name)).length;
    };
    expect(await contentReads({ readOnly: true })).toBeGreaterThan(0);
    await using early = await first.fork("early");
    await early.search("note");
    await first.fs.rename("/n", "/moved");
    await (await first.fork("late")).close();
    for (const workspace of ["main", "early", "late"]) expect(await contentReads({ workspace })).toBe(0);
  });

  it("reads a block once for all the words of a long query", async () => {
    const database = await freshDatabase(backend);
    await put(await database.open(), { "/a": "turtle" });
    let read = 0;
    const { afs } = await watched(database, {}, async (table, rows) => {
      if (table === "search_block") read += rows?.length ?? 0;
    });
    await afs.search("pond");
    read = 0;
    const words = Array.from({ length: 1000 }, (_, i) => `word${i}`);
    expect([await pathsOf(afs, `${words} turtle`), read]).toEqual([["/a"], 1]);
  });

  it("shows a mount point only its own files, and scores by those alone", async () => {
    const { open } = await freshDatabase(backend);
    const afs = await open();
    await put(afs, { "/in/a": "turtle pond", "/in/b": "pond" });
    const inner = await open({ mountPoint: "/in" });
    const before = await inner.search("turtle");
    await put(afs, { "/out/c": "turtle turtle" });
    await afs.fs.symlink("/out", "/in/link");
    expect(await pathsOf(afs, "turtle")).toEqual(["/out/c", "/in/a"]);
    expect([before[0].path, await inner.search("turtle", { path: "/.." })]).toEqual(["/a", before]);
    await expect(inner.search("turtle", { path: "/link" })).rejects.toMatchObject({ code: "ENOENT" });
    await expect(inner.dropSearchIndex()).rejects.toMatchObject({ code: "EACCES" });
  });

  it("stays in memory for a read-only handle", async () => {
    const { open, db } = await freshDatabase(backend);
    await put(await open(), { "/a": "turtle" });
    const reader = await open({ readOnly: true });
    const hits = await reader.search("turtle");
    expect([hits.length, hits.warnings, await indexRows(db)]).toEqual([1, [], []]);
    await expect(reader.dropSearchIndex()).rejects.toMatchObject({ code: "EROFS" });
  });

  it("stays in memory, with a warning, if the database refuses it", async () => {
    const database = await freshDatabase(backend);
    const { afs } = await watched(database, {}, async (table, result) => {
      if (table === "search_segment" && result === undefined) throw new AgentFSError("ENOSPC", "the disk is full");
    });
    await put(afs, { "/a": "turtle" });
    const hits = await afs.search("turtle");
    expect([hits.length, await indexRows(database.db)]).toEqual([1, []]);
    expect(hits.warnings).toEqual([expect.stringMatching(/could not be stored.*disk is full/)]);
  });

  it("is built again when it is dropped, deleted by hand or damaged", async () => {
    const database = await freshDatabase(backend);
    const { db } = database;
    const afs = await database.open();
    await put(
      afs,
      notes("/n", (i) => `turtle ${"pond ".repeat(i)}`),
    );
    const expected = await afs.search("turtle pond");
    const rowsOf = async ({ name }) => (await indexRows(db)).flatMap(({ table, row }) => (table === name ? row : []));
    const keysOf = async (table) => (await rowsOf(table)).map((row) => table.primaryKey.map((name) => row[name]));
    const harms = [
      () => afs.dropSearchIndex().then(async () => expect(await rowsOf(blocks)).toEqual([])),
      async () => db.delete(blocks, await keysOf(blocks)),
      async () => {
        const damaged = (await rowsOf(blocks)).map((row) => ({ ...row, data: row.data.toReversed() }));
        await db.put(blocks, damaged);
      },
    ];
    for (const harm of harms) {
      await harm();
      expect(await (await watched(database)).afs.search("turtle pond")).toEqual(expected);
      expect([(await rowsOf(segments)).length, await indexText(db)]).toEqual([1, expect.stringContaining("turtl")]);
    }
  });

  it("is right for processes that write and search at the same time", async () => {
    const database = await freshDatabase(backend);
    const handles = [];
    for (let i = 0; i < 3; i++) handles.push((await watched(database)).afs);
    const work = async (afs, i) => {
      for (let round = 0; round < 3; round++) {
        await afs.transaction(() =>
          put(
            afs,
            notes(`/${i}`, () => `word${i}round${round}`),
          ),
        );
        const hits = await afs.search(`word${i}round${round} word${i}round${round - 1}`, { limit: 1000 });
        expect([hits.length, hits.warnings]).toEqual([70, []]);
      }
    };
    await Promise.all(handles.map(work));
    expect(await pathsOf((await watched(database)).afs, "word0round2 word2round2", { limit: 1000 })).toHaveLength(140);
  });

  it("stops at its signal, and the next search is whole", async () => {
    const database = await freshDatabase(backend);
    await put(
      await database.open(),
      notes("/n", () => "turtle"),
    );
    const stop = new AbortController();
    const { afs } = await watched(
      database,
      {},
      async (table) => table === "fs_dentry" && stop.abort(new Error("stop")),
    );
    await expect(afs.search("turtle", { signal: stop.signal })).rejects.toThrow("stop");
    expect(await afs.search("turtle", { limit: 100 })).toHaveLength(70);
  });

  it("stops at its signal while it waits for another search", async () => {
    const database = await freshDatabase(backend);
    await put(await database.open(), { "/a": "turtle" });
    let second = null;
    const { afs } = await watched(database, {}, async (table) => {
      if (table !== "fs_dentry" || second) return;
      second = afs.search("turtle", { signal: AbortSignal.timeout(20) }).catch(({ name }) => name);
      await second;
    });
    expect([await pathsOf(afs, "turtle"), await second]).toEqual([["/a"], "TimeoutError"]);
  });

  it("loses a purged file's words, of each version and in each fork", async () => {
    const { open, db, url } = await freshDatabase(backend);
    const afs = await open();
    await put(afs, { "/secret": "zqhunter1", "/kept": "turtle" });
    await afs.search("turtle");
    await using fork = await afs.fork("fork");
    await put(fork, { "/secret": "zqhunter2" });
    await fork.search("turtle");
    expect((await indexText(db)).match(/zqhunter\d/g).sort()).toEqual(["zqhunter1", "zqhunter2"]);
    await afs.history.purge({ path: "/secret" });
    expect(await indexText(db)).not.toContain("zqhunter");
    if (backend.adapter === "sqlite") expect(bytesOnDisk(url).includes("zqhunter")).toBe(false);
    for (const each of [afs, fork]) expect(await pathsOf(each, "zqhunter1 zqhunter2 turtle")).toEqual(["/kept"]);
  });

  it("does not store the words of a file that is purged at any moment of a search", async () => {
    const database = await freshDatabase(backend);
    const purger = await database.open();
    for (let moment = 0, wasPurged = true; wasPurged; moment++) {
      wasPurged = false;
      await put(purger, { "/secret": "zqhunter", "/kept": `turtle ${moment}` });
      let reads = Number.NEGATIVE_INFINITY;
      // A write of the index is in a transaction, which the purge would wait for.
      const { afs } = await watched(database, {}, async (table, result) => {
        if (table === "search_segment" && result === undefined) reads = Number.NEGATIVE_INFINITY;
        if (reads++ !== moment) return;
        await purger.history.purge({ path: "/secret" });
        wasPurged = true;
      });
      reads = 0;
      expect(await pathsOf(afs, "turtle")).toEqual(["/kept"]);
      reads = Number.NEGATIVE_INFINITY;
      if (wasPurged)
        expect([await afs.search("zqhunter"), (await indexText(database.db)).match(/zq/)]).toEqual([[], null]);
      else expect(moment).toBeGreaterThan(5);
      await afs.close();
    }
  });

  it("goes with an erased workspace, and is left behind by a transfer", async () => {
    const { open, db } = await freshDatabase(backend);
    const [afs, tenant] = [await open(), await open({ workspace: "tenant" })];
    await put(tenant, { "/a": "turtle" });
    const hits = await tenant.search("turtle");
    await tenant.transfer(db, { workspace: "copy" });
    await afs.workspaces.delete("tenant", { erase: true });
    expect(await indexRows(db)).toEqual([]);
    const copy = await open({ workspace: "copy" });
    expect([await copy.search("turtle"), await copy.check()]).toEqual([hits, { ok: true, problems: [] }]);
  });

  if (backend.adapter !== "sqlite") return;
  it("does not grow with the versions that edits replace", async () => {
    const { open, db } = await freshDatabase(backend);
    const afs = await open({ durability: "relaxed" });
    const sizes = [];
    for (let round = 0; round < 12; round++) {
      await put(
        afs,
        notes("/n", (i) => `round${round}word${i}`),
      );
      await afs.search("turtle");
      sizes.push((await indexText(db)).length);
    }
    expect(Math.max(...sizes)).toBeLessThan(5 * sizes[0]);
  });
});

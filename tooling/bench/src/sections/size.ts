// The room that history takes, beside the last release and git.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AgentFS } from "agentfs";
import { BUILDS, type Build, load } from "../builds.js";
import { each, interleave, median, summary, table, times, verdict } from "../measure.js";
import { folder, realTree } from "../places.js";

const MIB = 1 << 20;
const EDITS = 200;
const READ_FILES = 20;
const READ_BYTES = 50_000;

type Call = (name: string, args: object) => Promise<void>;

interface Case {
  readonly name: string;
  /** In `unit`s of so many bytes. */
  readonly target: number;
  readonly unit: [name: string, bytes: number];
  /** What is there beforehand, and does not count. */
  readonly before?: Pick<Case, "store" | "commit">;
  store(afs: AgentFS, call: Call): Promise<unknown>;
  commit?(top: string, commit: () => void): void;
}

/** Lines of Base64, which Deflate shrinks by only a quarter. */
function noisyLines(seed: string, bytes: number): string[] {
  const noise = createHash("shake128", { outputLength: (3 * bytes) / 4 }).update(seed);
  return (noise.digest("base64").match(/.{1,80}/g) ?? []).map((line) => `${line.slice(1)}\n`);
}

function editsCase(): Case {
  const lines = noisyLines("edits", MIB);
  const edits = Array.from({ length: EDITS }, (_, i) => ({
    old_string: lines[(i * 7919) % lines.length] as string,
    new_string: `This is edit ${i}.\n`,
  }));
  return {
    name: `${EDITS} one-line \`edit_file\` calls on 1 MiB of Base64`,
    target: 8,
    unit: ["MiB", MIB],
    async store({ fs }, call) {
      await fs.writeFile("/big.txt", lines.join(""));
      for (const edit of edits) await call("edit_file", { path: "/big.txt", ...edit });
    },
    commit(top, commit) {
      let text = lines.join("");
      for (const { old_string, new_string } of [{ old_string: "", new_string: "" }, ...edits]) {
        text = text.replace(old_string, new_string);
        writeFileSync(join(top, "big.txt"), text);
        commit();
      }
    },
  };
}

function treeCases({ top: source, files, bytes }: ReturnType<typeof realTree>): Case[] {
  const at = (name: string, path: string, target: number, before?: Case): Case => ({
    name,
    target,
    unit: ["of its size", bytes],
    before,
    store: (afs) => afs.importDirectory(source, `/${path}`),
    commit(top, commit) {
      cpSync(source, join(top, path), { recursive: true });
      commit();
    },
  });
  const first = at(`A source tree of ${files.length} files, ${(bytes / 1e6).toFixed(1)} MB`, "first", 0.5);
  return [first, at("The same tree again, at another path", "second", 0.2, first)];
}

/** Many files, since a database grows by whole pages. */
function readsCase(kind: string, texts: string[]): Case {
  assert.equal(texts.length, READ_FILES);
  return {
    name: `50 KB of ${kind}, written and read ten times by the tools`,
    target: 2,
    unit: ["copies", Buffer.byteLength(texts.join(""))],
    before: { store: async () => {} },
    async store(_, call) {
      for (const [i, content] of texts.entries()) {
        await call("write_file", { path: `/${i}.txt`, content });
        for (let read = 0; read < 10; read++) await call("read_file", { path: `/${i}.txt` });
      }
    },
  };
}

async function sizeIn({ AgentFS, createToolkit }: Build, { before, store }: Case): Promise<number> {
  const db = join(folder(), "agent.db");
  const sizeAfter = async (step: Case["store"]) => {
    const afs = await AgentFS.open({ db, durability: "relaxed" });
    const kit = await createToolkit({ filesystem: afs });
    const turn = kit.turn({ trust: "agent" });
    await step(afs, async (name, args) => {
      const { isError, text } = await turn.call(name, args);
      assert.ok(!isError, text);
    });
    await kit.close();
    await afs.close();
    return statSync(db).size;
  };
  const base = before ? await sizeAfter(before.store) : 0;
  return (await sizeAfter(store)) - base;
}

/** The bytes of git's objects, loose and then packed. A filesystem rounds each loose one up to its block size. */
function sizesInGit({ before, commit: work }: Case): number[] {
  const sizesAfter = (steps: Case["commit"][]) => {
    const top = folder();
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
    const settings = ["user.name=a", "user.email=a@example.com", "gc.auto=0"].flatMap((each) => ["-c", each]);
    const git = (...args: string[]) => execFileSync("git", [...settings, ...args], { cwd: top, env, stdio: "ignore" });
    const size = () =>
      readdirSync(join(top, ".git/objects"), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
    git("init");
    for (const step of steps) step?.(top, () => [git("add", "--all", "--force"), git("commit", "-m", "next")]);
    const loose = size();
    git("gc");
    return [loose, size()];
  };
  const base = before ? sizesAfter([before.commit]) : [];
  return sizesAfter([before?.commit, work]).map((size, i) => size - (base[i] ?? 0));
}

export async function size(): Promise<void> {
  const builds = await Promise.all(BUILDS.map(load));
  const tree = realTree((count) => count === 6000);
  const sources = tree.files
    .filter((path) => /\.[cm]?[jt]s$/.test(path) && !/[./]min\./.test(path))
    .map((path) => readFileSync(join(tree.top, path), "utf8").slice(0, READ_BYTES))
    .filter((text) => text.length === READ_BYTES && text.split("\n").length > 800);
  const noisy = Array.from({ length: READ_FILES }, (_, i) => noisyLines(`${i}`, READ_BYTES).join(""));
  const cases = [
    editsCase(),
    ...treeCases(tree),
    readsCase("source code", [...new Set(sources)].slice(0, READ_FILES)),
    readsCase("Base64", noisy),
  ];
  const row = table("SQLite file, with history and calls", "Unit", ...BUILDS, "git, loose", "git, packed", "Target");
  for (const each of cases) {
    const sizes = [];
    for (const build of builds) sizes.push(await sizeIn(build, each));
    const [unit, bytes] = each.unit;
    const [own = 0, ...others] = [...sizes, ...(each.commit ? sizesInGit(each) : [])].map((size) => size / bytes);
    const cells = [own, ...others].map((share) => Number(share.toFixed(share < 10 ? 2 : 0)));
    row(each.name, unit, ...cells, ...(each.commit ? [] : ["", ""]), verdict(`${each.target}`, own <= each.target));
  }
  await costs(builds);
}

/** What sharing and compression cost in time. */
async function costs(builds: Build[]): Promise<void> {
  const open = ({ AgentFS }: Build) => AgentFS.open({ db: join(folder(), "agent.db") });
  const row = table("SQLite", "Time", "Beside", "Ratio");
  const compare = async (name: string, contenders: Parameters<typeof interleave>[1]) => {
    const [a = [], b = []] = await interleave(9, contenders);
    row(name, summary(a), summary(b), times(median(a) / median(b)));
  };
  const handles = await Promise.all(builds.map(open));
  for (const [label, bytes, count] of [
    ["100 KB", 100_000, 40],
    ["32 MiB", 32 * MIB, 1],
  ] as const) {
    const write = (afs: AgentFS) => (round: number) => {
      const data = Array.from({ length: count }, () => randomBytes(bytes));
      return each(count, (i) => afs.fs.writeFile(`/${label}/${round}/${i}`, data[i] as Buffer));
    };
    const read = (afs: AgentFS) => (round: number) => each(count, (i) => afs.fs.readFile(`/${label}/${round}/${i}`));
    await compare(`Write ${label} of random bytes, beside the last release`, handles.map(write));
    await compare(`Read them, beside the last release`, handles.map(read));
  }
  await Promise.all(handles.map((afs) => afs.close()));

  const { AgentFS } = builds[0] as Build;
  const edited = async (edits: number) => {
    const db = join(folder(), "agent.db");
    await using afs = await AgentFS.open({ db, durability: "relaxed" });
    const lines = noisyLines("edits", MIB / 4);
    for (let i = 0; i < edits; i++) {
      lines[(i * 7919) % lines.length] = noisyLines(`${i}`, 80).join("");
      await afs.fs.writeFile("/f", lines.join(""));
    }
    return db;
  };
  const firstRead = (db: string) => async () => {
    await using afs = await AgentFS.open({ db, readOnly: true });
    return await each(1, () => afs.fs.readFile("/f"));
  };
  await compare(
    "First read of 256 KiB after 10,000 edits, beside one",
    [await edited(10_000), await edited(1)].map(firstRead),
  );
}

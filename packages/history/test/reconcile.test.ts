import { sqlite } from "@agentfs/db-sqlite";
import { descendants, FileSystem, ROOT, readRange, whole } from "@agentfs/fs/internal";
import { closeSession, openSession, scratchDraft } from "@agentfs/workspace/internal";
import { expect, it, onTestFinished } from "vitest";
import { InodeIndex } from "../src/inode-index.js";
import { reconcile } from "../src/reconcile/reconcile.js";
import { newRewrite } from "../src/reconcile/rewrite.js";
import { Selection } from "../src/reconcile/selection.js";
import { restore } from "../src/restore.js";
import { SCHEMAS } from "../src/tables.js";

const FILES = { "/d/a": "1\n2\n", "/d/b": "b", "/e/c": "c" };

/** Three states of one workspace: the base, and what each side made of it. */
async function sides(ours, theirs) {
  const db = sqlite(":memory:");
  const session = await openSession(db, SCHEMAS, {});
  onTestFinished(() => closeSession(session, () => db.close()));
  const fs = new FileSystem({ session, mount: [] });
  const now = async () => session.engine.uncached((await session.engine.head()).revision);
  for (const [path, text] of Object.entries(FILES)) await fs.writeFile(path, text);
  const base = await now();
  await theirs(fs);
  const step = { base, theirs: await now() };
  await restore({ session, mount: [] }, base.lineage[0].revision, {});
  await ours(fs);
  return { draft: scratchDraft(await now()), step };
}

async function filesOf(view) {
  const index = new InodeIndex(view);
  const found = {};
  for await (const nodes of descendants(view, ROOT)) {
    await index.load(nodes.map(({ ino }) => ino));
    for (const node of nodes)
      if (node.type === "file") found[index.path(node)] = String(await readRange(view, whole(node)));
  }
  return found;
}

const write = (path, text) => (fs) => fs.writeFile(path, text);
const move = (from, to) => (fs) => fs.rename(from, to);
const remove = (path) => (fs) => fs.remove(path);
const save = (path, text) => (fs) => fs.writeFile("/tmp", text).then(() => fs.rename("/tmp", path));

it.each([
  ["edits of different lines", write("/d/a", "one\n2\n"), write("/d/a", "1\ntwo\n"), { "/d/a": "one\ntwo\n" }],
  ["saves by rename", save("/d/a", "one\n2\n"), save("/d/a", "1\ntwo\n"), { "/d/a": "one\ntwo\n" }],
  ["an edit and a rename", write("/e/c", "new"), move("/e", "/f"), { "/e/c": undefined, "/f/c": "new" }],
  ["a rename and an addition", move("/e", "/f"), write("/e/n", "n"), { "/e/c": undefined, "/f/c": "c", "/f/n": "n" }],
  ["an addition and a folder's removal", write("/e/n", "n"), remove("/e"), { "/e/c": undefined, "/e/n": "n" }],
  ["a folder's removal and an addition", remove("/e"), write("/e/n", "n"), { "/e/c": undefined, "/e/n": "n" }],
  ["two new folders of one name", write("/n/x", "x"), write("/n/y", "y"), { "/n/x": "x", "/n/y": "y" }],
  ["one removal on both sides", remove("/d/b"), remove("/d/b"), { "/d/b": undefined }],
])("joins %s", async (_, ours, theirs, changes) => {
  const { draft, step } = await sides(ours, theirs);
  const rewrite = newRewrite(draft, [], () => undefined);
  await reconcile(rewrite, [step]);
  expect(rewrite.conflicts.open).toEqual([]);
  expect(await filesOf(draft)).toEqual({ ...FILES, ...changes });
});

it.each([
  ["both sides changed the same content", write("/d/b", "x"), write("/d/b", "y")],
  ["changed on our side, removed on theirs", write("/d/b", "x"), remove("/d/b")],
  ["removed on our side, changed on theirs", remove("/d/b"), write("/d/b", "y")],
  ["created on both sides", write("/n", "x"), write("/n", "y")],
  ["both sides moved it, to different places", move("/d/b", "/x"), move("/d/b", "/y")],
  ["each side put something else at this path", write("/n", "x"), write("/n/y", "y")],
  ["each side moved a folder into the other", move("/d", "/e/d"), move("/e", "/d/e")],
])("finds the conflict %j, and gives the side that is chosen", async (reason, ours, theirs) => {
  for (const choice of [undefined, "ours", "theirs"]) {
    const { draft, step } = await sides(ours, theirs);
    const rewrite = newRewrite(draft, [], () => choice);
    await reconcile(rewrite, [step]);
    expect(rewrite.conflicts.open.map((conflict) => conflict.reason)).toEqual(choice ? [] : [reason]);
    expect(await filesOf(draft)).toEqual(await filesOf(choice === "theirs" ? step.theirs : draft.base));
  }
});

it("leaves what is not chosen or is done already, and says which it left", async () => {
  const editAll = async (fs) => {
    for (const path of Object.keys(FILES)) await fs.writeFile(path, "new");
  };
  const { draft, step } = await sides(() => {}, editAll);
  const inoOf = async (path) => (await new InodeIndex(draft).at(path)).ino;
  const selection = await Selection.of(draft, [], { paths: ["/d"] });
  const rewrite = newRewrite(draft, [], () => undefined);
  const [{ left }] = await reconcile(rewrite, [{ ...step, done: new Set([await inoOf("/d/b")]) }], { selection });
  expect(await filesOf(draft)).toEqual({ ...FILES, "/d/a": "new" });
  expect([left.has(await inoOf("/e/c")), left.has(await inoOf("/d/a"))]).toEqual([true, false]);
});

import assert from "node:assert/strict";
import { AgentFS, type Layers } from "agentfs";
import type { Attempt } from "./crew.js";
import { blob, JOURNALS, prepare } from "./operations.js";

const isAcknowledged = ({ value }: Attempt) => value !== undefined;
/** Any other error promises that nothing was written. A merge is followed by a delete, which can fail by itself. */
const mayHaveLanded = ({ code, operation }: Attempt) =>
  code === undefined || code === "EUNCERTAIN" || operation === "merge";

export async function prepared(url: string, workspace: string): Promise<{ url: string; workspace: string }> {
  await using afs = await AgentFS.open({ db: url, workspace });
  await prepare(afs);
  return { url, workspace };
}

/** What was acknowledged is there once, what was refused is not, nothing is torn, and `check()` is clean. */
export async function verify(afs: AgentFS, attempts: readonly Attempt[]): Promise<void> {
  const of = (...names: string[]) => attempts.filter(({ operation }) => names.includes(operation));
  const lines: Record<string, string[]> = {};
  for (const [name, path] of Object.entries(JOURNALS)) {
    lines[name] = (await afs.fs.readFile(path, "utf8")).split("\n");
    assert.equal(lines[name].pop(), "", `${path} ends in half a line`);
    verifyJournal(path, lines[name], of(name));
  }

  const shared = afs.kv.namespace("shared");
  const sums = of("increment").flatMap(({ value }) => value ?? []);
  const count = (await shared.get<number>("count")) ?? 0;
  assert.equal(new Set(sums).size, sums.length, "two increments gave one sum");
  assert.ok(count >= Math.max(sums.length, ...sums), "an increment was lost");
  assert.ok(count <= of("increment").filter(mayHaveLanded).length, "an increment was doubled");

  const pair = (await afs.fs.exists("/pair")) ? await afs.fs.readFile("/pair", "utf8") : undefined;
  assert.deepEqual([pair, await shared.get("pair")], [lines.pair?.at(-1), lines.pair?.at(-1)], "a transaction is torn");
  for (const side of ["/left", "/right"]) {
    const names = (await afs.fs.readdir(side)).map(({ name }) => name);
    assert.deepEqual(names, lines.merge?.toSorted(), "a merge is torn");
  }
  await verifyBlob(afs, of("overwrite", "stream"));
  await verifyFolders(afs);
  verifyRealTime(attempts.filter(({ operation, value }) => operation !== "increment" && value));
  assert.deepEqual(await afs.check(), { ok: true, problems: [] });
}

function verifyJournal(path: string, lines: readonly string[], attempts: readonly Attempt[]): void {
  assert.equal(new Set(lines).size, lines.length, `${path} has a line twice`);
  const allowed = new Set(attempts.filter(mayHaveLanded).map(({ id }) => id));
  assert.deepEqual(
    lines.filter((line) => !allowed.has(line)),
    [],
    `${path} has lines that were refused`,
  );
  const byRevision = attempts.filter(isAcknowledged).sort((a, b) => (a.value as number) - (b.value as number));
  const acknowledged = new Set(byRevision.map(({ id }) => id));
  assert.deepEqual(
    lines.filter((line) => acknowledged.has(line)),
    [...acknowledged],
    `${path} lost or reordered lines`,
  );
}

async function verifyBlob({ fs }: AgentFS, attempts: readonly Attempt[]): Promise<void> {
  const newest = Math.max(0, ...attempts.map(({ value = 0 }) => value));
  if (newest === 0 && !(await fs.exists("/blob"))) return;
  const data = await fs.readFile("/blob");
  const [id = ""] = data.toString("latin1", 0, 100).split(" ");
  assert.ok(data.equals(blob(id, data.length)), "/blob is torn");
  const writer = attempts.find((attempt) => attempt.id === id);
  assert.ok(
    writer && mayHaveLanded(writer) && (await fs.stat("/blob")).version >= newest,
    "/blob is not the last write",
  );
}

async function verifyFolders({ fs }: Layers): Promise<void> {
  const names: string[] = [];
  for await (const path of fs.glob("{p,r}/**")) names.push(path.slice(-3));
  assert.deepEqual(names.filter((end) => end === "p/q" || end === "r/s").sort(), ["p/q", "r/s"], "a folder is cut off");
}

/** An operation that ended before another began has the lower revision. */
function verifyRealTime(attempts: readonly Attempt[]): void {
  let latestStart = 0;
  let previous = 0;
  for (const { id, began, ended = 0, value = 0 } of attempts.toSorted((a, b) => (a.value ?? 0) - (b.value ?? 0))) {
    assert.ok(value > previous, `${id} shares its revision`);
    assert.ok(ended >= latestStart, `${id} ended before a write with a lower revision began`);
    [latestStart, previous] = [Math.max(latestStart, began), value];
  }
}

/** Goes through history: each line came in the revision that its writer was told, and each state is a sound one. */
export async function verifyRevisions(afs: AgentFS, attempts: readonly Attempt[]): Promise<void> {
  const told = new Map(attempts.map(({ id, value }) => [id, value]));
  for (const path of Object.values(JOURNALS)) {
    for (const { text, revision, agent } of await afs.history.blame(path)) {
      assert.deepEqual(
        [revision, agent],
        [told.get(text) ?? revision, text.split(".")[0]],
        `the line ${text} of ${path}`,
      );
    }
  }
  let increments = 0;
  for (const { revision, keys, paths } of (await afs.history.log()).reverse()) {
    if (keys[0]?.key === "count") {
      assert.equal(await (await afs.history.at(revision)).kv.namespace("shared").get("count"), ++increments);
    }
    if (paths.length === 2 && paths.some((path) => /^\/(r\/s\/p|p\/q\/r)$/.test(path))) {
      await verifyFolders(await afs.history.at(revision));
    }
  }
}

/** Verifies through a new connection, and sums up. */
export async function audit({ url, workspace }: { url: string; workspace: string }, attempts: readonly Attempt[]) {
  await using afs = await AgentFS.open({ db: url, workspace, create: false });
  await verify(afs, attempts);
  await verifyRevisions(afs, attempts);
  const codes = attempts.flatMap(({ code }) => code ?? []);
  const errors = [...new Set(codes)].map((code) => `${codes.filter((each) => each === code).length} ${code}`);
  const slowest = Math.max(...attempts.map(({ began, ended = began }) => ended - began));
  const acknowledged = attempts.filter(isAcknowledged).length;
  return `${acknowledged} acknowledged, ${errors.join(", ") || "no error"}, slowest ${(slowest / 1000).toFixed(1)} s`;
}

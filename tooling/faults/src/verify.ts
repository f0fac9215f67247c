import assert from "node:assert/strict";
import { AgentFS } from "agentfs";
import type { Attempt } from "./crew.js";
import { layoutOf, moveOf, verifyMoves } from "./folders.js";
import { blob, CHURN, CHURN_BYTES, JOURNALS, prepare } from "./operations.js";

const isAcknowledged = ({ value }: Attempt) => value !== undefined;
/** Any other error promises that nothing was written. A merge and a prune are several steps, and a late one can fail. */
const mayHaveLanded = ({ code, operation }: Attempt) =>
  code === undefined || code === "EUNCERTAIN" || operation === "merge" || operation === "prune";
const byRevision = (a: Attempt, b: Attempt) => (a.value ?? 0) - (b.value ?? 0);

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
  await verifyChurn(afs, of("prune"));
  await verifyRenames(afs, of("rename"));
  const revisions = attempts.filter(({ operation, value }) => operation !== "increment" && value).sort(byRevision);
  assert.ok((await afs.history.head()) >= (revisions.at(-1)?.value ?? 0), "an acknowledged revision is past the head");
  verifyRealTime(revisions);
  const { ok, problems } = await afs.check();
  assert.ok(ok, `check() found ${JSON.stringify(problems)}`);
}

function verifyJournal(path: string, lines: readonly string[], attempts: readonly Attempt[]): void {
  assert.equal(new Set(lines).size, lines.length, `${path} has a line twice`);
  const allowed = new Set(attempts.filter(mayHaveLanded).map(({ id }) => id));
  assert.deepEqual(
    lines.filter((line) => !allowed.has(line)),
    [],
    `${path} has lines that were refused`,
  );
  const acknowledged = new Set(
    attempts
      .filter(isAcknowledged)
      .sort(byRevision)
      .map(({ id }) => id),
  );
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

/** `attempts` are those of one writer, in order. */
async function verifyChurn({ fs }: AgentFS, attempts: readonly Attempt[]): Promise<void> {
  const last = attempts.findLastIndex(isAcknowledged);
  if (last < 0) return;
  const allowed = attempts.slice(last).map(({ id }) => blob(id, CHURN_BYTES));
  for (const path of CHURN) {
    const data = (await fs.exists(path)) && (await fs.readFile(path));
    assert.ok(data && allowed.some((each) => each.equals(data)), `${path} is not the last write, or the one in flight`);
  }
}

async function verifyRenames(afs: AgentFS, attempts: readonly Attempt[]): Promise<void> {
  const moves = (some: Attempt[]) => some.map(({ draw }) => moveOf(draw));
  const made = attempts.filter(({ value }) => value).sort(byRevision);
  const unknown = attempts.filter((attempt) => !isAcknowledged(attempt) && mayHaveLanded(attempt));
  verifyMoves(moves(made), moves(unknown), await layoutOf(afs));
}

/** An operation that ended before another began has the lower revision. `attempts` are in the order of their revisions. */
function verifyRealTime(attempts: readonly Attempt[]): void {
  let latestStart = 0;
  let previous = 0;
  for (const { id, began, ended = 0, value = 0 } of attempts) {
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
      const count = await (await afs.history.at(revision)).kv.namespace("shared").get("count");
      assert.equal(count, ++increments, `the count at revision ${revision}`);
    }
    if (paths.length === 2 && paths.some((path) => /^\/(r\/s\/p|p\/q\/r)$/.test(path))) {
      await layoutOf(await afs.history.at(revision));
    }
  }
}

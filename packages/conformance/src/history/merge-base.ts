import assert from "node:assert/strict";
import type { AgentFS } from "@agentfs/core";
import type { TestDatabase } from "../test-case.js";
import { collides, contents, historyCase, writeAll } from "./fixtures.js";

/** A case on a workspace and three forks of it. */
function familyCase(
  name: string,
  work: (family: Record<"main" | "a" | "b" | "c", AgentFS>, database: TestDatabase) => Promise<void>,
) {
  return historyCase(name, async (main, database) => {
    await main.fs.writeFile("/f", "1\n2\n");
    await using a = await main.fork(database.unique("a"));
    await using b = await main.fork(database.unique("b"));
    await using c = await main.fork(database.unique("c"));
    await work({ main, a, b, c }, database);
  });
}

async function mergeAll(into: AgentFS, ...sources: AgentFS[]): Promise<void> {
  for (const { workspace } of sources) await into.merge(workspace);
}

/** What `into` has had from `source` in a roundabout way, and removed, must not come back. */
async function assertStaysRemoved(into: AgentFS, source: AgentFS): Promise<void> {
  await into.fs.remove("/x");
  await into.merge(source.workspace);
  assert.equal(await into.fs.exists("/x"), false);
}

export const mergeBaseCases = [
  familyCase("a merge does not bring again what came by way of another fork", async ({ main, a, b, c }) => {
    await a.fs.writeFile("/x", "x");
    await mergeAll(b, a);
    await mergeAll(main, b);
    await mergeAll(c, main);
    await a.fs.writeFile("/new", "new");
    await assertStaysRemoved(main, a);
    await assertStaysRemoved(c, a);
    assert.deepEqual(await contents(c), { "/f": "1\n2\n", "/new": "new" });
  }),

  familyCase("a merge does not bring again what both forks took from their parent", async ({ main, a, b }) => {
    await main.fs.writeFile("/x", "x");
    await mergeAll(a, main);
    await mergeAll(b, main);
    await assertStaysRemoved(b, a);
  }),

  familyCase("sides that merged the same two forks start from both", async ({ main, a, b, c }) => {
    await writeAll(a, { "/f": "one\n2\n", "/x": "x" });
    await writeAll(b, { "/f": "1\ntwo\n", "/y": "y" });
    await mergeAll(main, a, b);
    await mergeAll(c, b, a);
    await main.fs.remove("/y");
    await c.fs.writeFile("/f", "ONE\nTWO\n");
    await assertStaysRemoved(main, c);
    assert.deepEqual(await contents(main), { "/f": "ONE\nTWO\n" });
  }),

  familyCase("sides that settled one conflict differently collide", async ({ main, a, b, c }) => {
    await a.fs.writeFile("/f", "a\n2\n");
    await b.fs.writeFile("/f", "b\n2\n");
    await mergeAll(main, a);
    await mergeAll(c, a);
    await main.merge(b.workspace, { resolve: "ours" });
    await c.merge(b.workspace, { resolve: "theirs" });
    await collides(main, () => main.merge(c.workspace));
  }),

  familyCase("what came by way of a fork stays known once that is deleted and pruned", async ({ main, a, b }) => {
    await b.fs.writeFile("/x", "x");
    await mergeAll(a, b);
    await mergeAll(main, a);
    await main.workspaces.delete(a.workspace);
    await main.history.prune({ before: await main.history.head() });
    await assertStaysRemoved(main, b);
  }),

  familyCase("deleting and pruning a merged fork keeps the base for its forks", async ({ main, a }, { unique }) => {
    await a.fs.writeFile("/x", "x");
    await using child = await a.fork(unique("child"));
    await mergeAll(main, a);
    await main.workspaces.delete(a.workspace);
    await main.history.prune({ before: await main.history.head() });
    await assertStaysRemoved(main, child);
  }),

  familyCase("a deleted fork's merges still count for those who come from it", async ({ main, a, b }, { unique }) => {
    await b.fs.writeFile("/x", "x");
    await mergeAll(a, b);
    await using child = await a.fork(unique("child"));
    await mergeAll(main, a);
    await main.workspaces.delete(a.workspace);
    await assertStaysRemoved(child, b);
    await assertStaysRemoved(main, b);
  }),

  familyCase("a prune keeps the merge that a fork has inherited", async ({ main, a }, { unique }) => {
    await a.fs.writeFile("/x", "x");
    await mergeAll(main, a);
    await using child = await main.fork(unique("child"));
    await a.fs.writeFile("/y", "y");
    await mergeAll(main, a);
    await main.history.prune({ before: await main.history.head() });
    await assertStaysRemoved(child, a);
  }),
];

import "./no-telemetry.js";
import { deepStrictEqual } from "node:assert";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { promisify } from "node:util";
import { AgentFS } from "@agentfs/core";
import { postgres } from "@agentfs/db-postgres";
import { sqlite } from "@agentfs/db-sqlite";
import { AIMessage } from "@langchain/core/messages";
import { fakeModel } from "@langchain/core/testing";
import { Annotation, DeltaChannel, StateGraph } from "@langchain/langgraph";
import { emptyCheckpoint } from "@langchain/langgraph-checkpoint";
import { createDeepAgent } from "deepagents";
import { describe, expect, it, onTestFinished } from "vitest";
import { createBackend } from "../dist/deepagents/index.js";
import { createCheckpointer } from "../dist/langgraph/index.js";
import * as t from "./helpers.js";

const on = (thread_id) => ({ configurable: { thread_id } });
const names = async (afs) => (await afs.fs.readdir("/")).map(({ name }) => name);
const write = (file_path, content = "text\n") => ["write_file", { file_path, content }];
const lines = () => Annotation({ reducer: (all, more) => all.concat(more), default: () => [] });

/** Text that does not compress to less than half. */
const noise = (seed, bytes) =>
  createHash("shake256", { outputLength: bytes / 2 })
    .update(`${seed}`)
    .digest("hex");

async function history(graph, thread) {
  const states = [];
  for await (const state of graph.getStateHistory(thread)) states.push(state);
  return states;
}

/** Each of three steps adds a line to the state and the same to /log. */
function logger(afs, { channel = lines(), checkpointer = createCheckpointer(afs) } = {}) {
  const graph = new StateGraph(Annotation.Root({ lines: channel }));
  let last = "__start__";
  for (const name of ["a", "b", "c"]) {
    graph.addNode(name, () => afs.fs.appendFile("/log", name).then(() => ({ lines: [name] })));
    graph.addEdge(last, name);
    last = name;
  }
  return graph.compile({ checkpointer });
}

const logOf = (afs) => afs.fs.readFile("/log", "utf8").catch(() => "");

/** One deepagents turn. Gives the config of its last checkpoint. */
async function ask({ afs, kit }, thread, calls) {
  const model = fakeModel();
  for (const [name, args] of calls)
    model.respond(new AIMessage({ content: "", tool_calls: [{ name, args, id: crypto.randomUUID() }] }));
  model.respond(new AIMessage("Done."));
  const agent = createDeepAgent({ model, backend: createBackend(kit), checkpointer: createCheckpointer(afs) });
  await agent.invoke({ messages: "Go." }, on(thread));
  return (await agent.graph.getState(on(thread))).config;
}

describe.each(t.stores)("on $name", (store) => {
  if (store === t.stores[0])
    it("a deepagents thread is resumed in new processes, and rewound with its files", async () => {
      const { url, drop } = await store.create();
      const db = { sqlite, postgres }[store.adapter](url);
      const afs = await AgentFS.open({ db });
      onTestFinished(() =>
        afs
          .close()
          .then(() => db.close())
          .then(drop),
      );
      const program = join(import.meta.dirname, "langgraph-agent.js");
      const turn = async (script) =>
        JSON.parse(
          (await promisify(execFile)(process.execPath, [program, store.adapter, url, JSON.stringify(script)])).stdout,
        );

      const first = await turn({ say: "plan", calls: [write("/plan.md", "draft\n")] });
      const edit = ["edit_file", { file_path: "/plan.md", old_string: "draft", new_string: "rash" }];
      expect(await turn({ say: "rush", calls: [write("/junk.md"), edit] })).toMatchObject({ waits: true });
      expect(await turn({ approve: true })).toMatchObject({ said: ["plan", "rush"], waits: false });
      expect(await afs.fs.readFile("/plan.md", "utf8")).toBe("rash\n");

      expect(await createCheckpointer(afs).rewind(first.config)).toMatchObject({
        files: [
          { path: "/junk.md", change: "removed" },
          { path: "/plan.md", change: "modified" },
        ],
      });
      expect((await turn({ say: "think", calls: [write("/better.md")] })).said).toEqual(["plan", "think"]);
      expect([await names(afs), await afs.fs.readFile("/plan.md", "utf8")]).toEqual([
        ["better.md", "plan.md"],
        "draft\n",
      ]);
      expect((await afs.check()).problems).toEqual([]);
    });

  it.each([
    ["a plain channel", lines],
    ["a delta channel", () => new DeltaChannel((all, writes) => all.concat(...writes))],
  ])("every checkpoint has the files of its own step, with %s", async (_, channel) => {
    const afs = await t.openStore(store);
    const checkpointer = createCheckpointer(afs);
    const graph = logger(afs, { channel: channel(), checkpointer });
    for (const _ of [1, 2]) await graph.invoke({ lines: [] }, on("t"));
    const states = await history(graph, on("t"));
    expect(states).toHaveLength(10);
    for (const { config, values } of states) {
      await checkpointer.rewind(config);
      const then = (values.lines ?? []).join("");
      expect([await logOf(afs), ((await graph.getState(on("t"))).values.lines ?? []).join("")]).toEqual([then, then]);
      const { lines } = await graph.invoke(null, on("t"));
      expect([await logOf(afs), lines.join("")]).toEqual(Array(2).fill(expect.stringMatching(/^(abc)+$/)));
      expect(await logOf(afs)).toBe(lines.join(""));
    }
  });
});

it("a rewind is previewed, and reversed by a rewind to the later checkpoint", async () => {
  const afs = await t.openStore();
  const checkpointer = createCheckpointer(afs);
  const graph = logger(afs);
  await graph.invoke({ lines: [] }, on("t"));
  const [last, , afterA] = await history(graph, on("t"));
  await afs.kv.set("memory", "kept");
  const state = async () => [await logOf(afs), (await graph.getState(on("t"))).values.lines.join("")];

  const preview = await checkpointer.rewind(afterA.config, { dryRun: true });
  expect([preview.files, await state()]).toEqual([[{ path: "/log", change: "modified" }], ["abc", "abc"]]);
  const { config } = await checkpointer.rewind(afterA.config);
  expect([await state(), await afs.kv.get("memory")]).toEqual([["a", "a"], "kept"]);
  expect(await graph.getState(on("t"))).toMatchObject({ config, next: ["b"], metadata: { source: "fork" } });
  await checkpointer.rewind(last.config);
  expect(await state()).toEqual(["abc", "abc"]);
});

it.each(["async", "sync", "exit"])(
  "takes back the files of a step that failed, with durability %s",
  async (durability) => {
    const afs = await t.openStore();
    const checkpointer = createCheckpointer(afs);
    const graph = new StateGraph(Annotation.Root({ lines: lines() }))
      .addNode("good", () => afs.fs.writeFile("/good", "").then(() => ({ lines: ["good"] })))
      .addNode("bad", () => afs.fs.writeFile("/half", "").then(() => Promise.reject(new Error("failed"))))
      .addEdge("__start__", "good")
      .addEdge("good", "bad")
      .compile({ checkpointer });
    await expect(graph.invoke({ lines: [] }, { ...on("t"), durability })).rejects.toThrow("failed");
    await checkpointer.rewind(on("t"));
    expect([await names(afs), (await graph.getState(on("t"))).next]).toEqual([["good"], ["bad"]]);
  },
);

it("rewinds a subgraph that remembers between turns", async () => {
  const afs = await t.openStore();
  const checkpointer = createCheckpointer(afs);
  const inner = new StateGraph(Annotation.Root({ word: Annotation(), seen: lines(), answer: Annotation() }))
    .addNode("see", ({ word, seen }) => ({ seen: [word], answer: [...seen, word].join() }))
    .addEdge("__start__", "see")
    .compile({ checkpointer: true });
  const graph = new StateGraph(Annotation.Root({ word: Annotation(), answer: Annotation() }))
    .addNode("inner", inner)
    .addEdge("__start__", "inner")
    .compile({ checkpointer });
  const say = async (word) => (await graph.invoke({ word }, on("t"))).answer;
  await say("a");
  const states = await history(graph, on("t"));
  expect(await say("b")).toBe("a,b");
  await checkpointer.rewind(states[0].config);
  expect(await say("c")).toBe("a,c");
  await checkpointer.rewind(states.at(-1).config);
  expect(await say("d")).toBe("d");
});

it("takes another thread's files only when told to", async () => {
  const both = await t.open();
  const { afs } = both;
  const checkpointer = createCheckpointer(afs);
  const first = await ask(both, "ann", [write("/ann1")]);
  const second = await ask(both, "ann", [write("/ann2")]);
  await ask(both, "bob", [write("/bob")]);
  const head = await afs.history.head();

  await expect(checkpointer.rewind(first)).rejects.toMatchObject({
    code: "ECONFLICT",
    message: expect.stringContaining('"bob" has written /bob'),
  });
  expect(await afs.history.head()).toBe(head);
  expect((await checkpointer.rewind(first, { path: "/ann2", dryRun: true })).files).toHaveLength(1);
  await checkpointer.rewind(first, { scope: "own" });
  expect(await names(afs)).toEqual(["ann1", "bob"]);
  await ask(both, "ann", [write("/ann3")]);
  await checkpointer.rewind(first, { scope: "own" });
  expect(await names(afs)).toEqual(["ann1", "bob"]);
  await expect(checkpointer.rewind(second, { scope: "own" })).rejects.toThrow("has left");
  await checkpointer.rewind(second, { scope: "all" });
  expect(await names(afs)).toEqual(["ann1", "ann2"]);
});

it.each([undefined, "own"])("does not bring back unasked what another thread rewound with scope %s", async (scope) => {
  const both = await t.open();
  const checkpointer = createCheckpointer(both.afs);
  const bob = await ask(both, "bob", []);
  await ask(both, "bob", [write("/discarded")]);
  const ann = await ask(both, "ann", []);
  await checkpointer.rewind(bob, { scope });
  await ask(both, "ann", [write("/ann")]);
  await expect(checkpointer.rewind(ann)).rejects.toThrow('"bob" has written /discarded');
  await checkpointer.rewind(ann, { scope: "own" });
  expect(await names(both.afs)).toEqual([]);
});

it("does not take back a second time what the thread has rewound", async () => {
  const both = await t.open();
  const checkpointer = createCheckpointer(both.afs);
  const start = await ask(both, "ann", []);
  const discarded = await ask(both, "ann", [write("/a")]);
  await checkpointer.rewind(start);
  await ask(both, "bob", [write("/a")]);
  expect((await checkpointer.rewind(start, { scope: "own" })).files).toEqual([]);

  await checkpointer.rewind(start, { scope: "all" });
  await checkpointer.rewind(discarded);
  expect((await checkpointer.rewind(start, { scope: "own" })).files).toEqual([{ path: "/a", change: "removed" }]);
});

it("does not guess whose a write is once its run has been pruned", async () => {
  const both = await t.open();
  const checkpointer = createCheckpointer(both.afs);
  const first = await ask(both, "ann", [write("/ann1")]);
  await ask(both, "ann", [write("/ann2")]);
  await ask(both, "bob", [write("/bob")]);
  await both.afs.tools.prune({ before: 2 ** 45 });
  for (const options of [{}, { scope: "own" }]) {
    await expect(checkpointer.rewind(first, options)).rejects.toMatchObject({ code: "EPRUNED" });
  }
  await checkpointer.rewind(first, { scope: "all" });
  expect(await names(both.afs)).toEqual(["ann1"]);
});

it("fails a turn whose checkpoint has no room, and deletes a thread at the bound", async () => {
  const afs = await t.openStore(undefined, { quota: { maxStoredBytes: 30_000 } });
  const graph = logger(afs);
  await graph.invoke({ lines: [noise(0, 20_000)] }, on("old"));
  const turn = () => graph.invoke({ lines: [noise(1, 20_000)] }, on("new"));
  await expect(turn()).rejects.toMatchObject({ code: "EDQUOT" });
  for (const thread of ["old", "new"]) await createCheckpointer(afs).deleteThread(thread);
  await afs.history.prune({ before: await afs.history.head() });
  expect((await turn()).lines).toHaveLength(4);
});

it("forks a thread with its files, and refuses a checkpoint whose files are elsewhere or gone", async () => {
  const afs = await t.openStore();
  const checkpointer = createCheckpointer(afs);
  const graph = logger(afs);
  await graph.invoke({ lines: [] }, on("t"));
  const [, , afterA] = await history(graph, on("t"));

  const fork = await checkpointer.fork(afterA.config, "other");
  expect([await logOf(fork), await logOf(afs)]).toEqual(["a", "abc"]);
  expect((await logger(fork).invoke(null, on("t"))).lines).toEqual(["a", "b", "c"]);
  const ofFork = (await logger(fork).getState(on("t"))).config;
  await fork.close();
  for (const n of Array(40).keys()) await afs.fs.writeFile("/busy", `${n}`);
  await afs.merge("other");
  expect((await graph.getState(on("t"))).config).toEqual(ofFork);
  await expect(checkpointer.rewind(ofFork)).rejects.toThrow("another workspace");

  const copy = sqlite(":memory:");
  await afs.transfer(copy);
  const moved = await AgentFS.open({ db: copy });
  await createCheckpointer(moved).rewind(afterA.config);
  expect(await logOf(moved)).toBe("a");
  await moved.close().then(() => copy.close());

  await afs.workspaces.delete("other");
  await afs.history.prune({ before: await afs.history.head() });
  await expect(checkpointer.fork(afterA.config, "late")).rejects.toMatchObject({ code: "EPRUNED" });
  expect((await afs.workspaces.list()).map(({ name }) => name)).toEqual(["main"]);
  expect((await graph.getState(afterA.config)).values.lines).toEqual(["a"]);
});

async function storedBytes(afs) {
  let bytes = 0;
  for (const name of await afs.kv.namespaces()) {
    for await (const { key, value } of afs.kv.namespace(name).entries()) bytes += key.length + value.length;
  }
  return bytes;
}

it("a turn stores no more late in a conversation than early", async () => {
  const both = await t.open();
  const sizes = [];
  for (const n of Array(20).keys()) {
    await ask(both, "t", [write(`/${n}`, noise(n, 20_000))]);
    sizes.push(await storedBytes(both.afs));
  }
  expect(await names(both.afs)).toHaveLength(20);
  expect(sizes[19] - sizes[14]).toBeLessThan(1.5 * (sizes[5] - sizes[0]));
  await createCheckpointer(both.afs).deleteThread("t");
  expect(await both.afs.kv.namespaces()).toEqual([]);
});

it("keeps values of any size and threads of any name, apart from each other", async () => {
  const afs = await t.openStore();
  const checkpointer = createCheckpointer(afs);
  const threads = ["a", 'a"/"', "a/b", "\0\ud800", "x".repeat(5000), "__proto__", 7];
  const values = [noise(0, 5 << 20), new Uint8Array(70_000), new Set([1]), "", noise(1, 600), null, [undefined]];
  for (const [i, thread] of threads.entries()) {
    const checkpoint = { ...emptyCheckpoint(), channel_values: { value: values[i] }, channel_versions: { value: 1 } };
    await checkpointer.put(on(thread), checkpoint, { source: "input", step: -1, parents: {} }, { value: 1 });
  }
  const read = () =>
    Promise.all(threads.map(async (thread) => (await checkpointer.get(on(thread)))?.channel_values.value));
  deepStrictEqual(await read(), values);
  await checkpointer.deleteThread("a");
  deepStrictEqual(await read(), [undefined, ...values.slice(1)]);
});

it("an undo of the call around a request leaves the thread whole, and a read-only handle reads it", async () => {
  const db = sqlite(join(await t.tempFolder(), "agent.db"));
  const afs = await AgentFS.open({ db });
  const id = await afs.track("request", {}, ({ id }) =>
    logger(afs)
      .invoke({ lines: [noise(0, 9000)] }, on("t"))
      .then(() => id),
  );
  await afs.history.undo(id);
  const reader = await AgentFS.open({ db, readOnly: true });
  expect((await logger(reader).getState(on("t"))).values.lines).toEqual([noise(0, 9000), "a", "b", "c"]);
  await Promise.all([reader.close(), afs.close()]).then(() => db.close());
});

it("names what is wrong with its arguments", async () => {
  const checkpointer = createCheckpointer(await t.openStore());
  expect(() => createCheckpointer("agent.db")).toThrow("needs an AgentFS");
  await expect(checkpointer.rewind("t")).rejects.toThrow("thread_id");
  await expect(checkpointer.rewind(on("t"))).rejects.toMatchObject({ code: "ENOENT" });
  await expect(checkpointer.rewind(on("t"), { force: true })).rejects.toMatchObject({ code: "EINVAL" });
  await expect(checkpointer.rewind({ configurable: { thread_id: "t", checkpoint_ns: "a:1" } })).rejects.toThrow(
    "subgraph",
  );
});

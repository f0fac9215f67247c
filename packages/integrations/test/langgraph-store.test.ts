import "./no-telemetry.js";
import { Annotation, StateGraph } from "@langchain/langgraph";
import { InMemoryStore } from "@langchain/langgraph-checkpoint";
import { expect, it } from "vitest";
import { createStore } from "../dist/langgraph/index.js";
import * as t from "./helpers.js";

/** Counts letters, which is enough to give each text a place. */
const vectorOf = (text) => [..."aeiost"].map((letter, i) => text.split(letter).length - 1 + (i * text.length) / 97);
const embeddings = { embedDocuments: async (texts) => texts.map(vectorOf), embedQuery: async (text) => vectorOf(text) };

const LABELS = ["a", "ab", "A", "é", 'q"\\', "a b", "%_"];
const KEYS = ["k", "k:1", "k.2", "", "\0", "日本"];
const FILTERS = [
  undefined,
  { n: 2 },
  { n: { $gt: 1, $lte: 3 } },
  { n: { $gte: 3 }, tag: { $ne: "x" } },
  { n: { $lt: 2 }, tag: { $eq: "y" } },
  { tag: { $in: ["x", null] } },
  { tag: { $nin: ["x"] } },
  { missing: "x" },
];

function random(seed) {
  let state = seed;
  const below = (n) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % n;
  };
  const pick = (list) => list[below(list.length)];
  const path = (least, labels = LABELS) => Array.from({ length: least + below(3) }, () => pick(labels));
  return { below, pick, path };
}

const bare = (item) => item && { namespace: item.namespace, key: item.key, value: item.value };
const sorted = (items) => items.map((item) => JSON.stringify(bare(item))).sort();

it("answers as InMemoryStore does", async () => {
  const { below, pick, path } = random(1);
  const [ours, theirs] = [createStore(await t.openStore()), new InMemoryStore()];
  const both = (ask) => Promise.all([ours, theirs].map(ask));
  const known = [[["a"], "k"]];
  for (let step = 0; step < 150; step++) {
    const [namespace, key] = below(3) ? [path(1), pick(KEYS)] : pick(known);
    known.push([namespace, key]);
    const value = { n: below(5), tag: pick(["x", "y", null]), deep: { list: [step] } };
    const deletes = below(5) === 0;
    await both((store) => (deletes ? store.delete(namespace, key) : store.put(namespace, key, value)));

    const place = pick(known);
    expect(bare(await ours.get(...place))).toEqual(bare(await theirs.get(...place)));
    const [prefix, filter] = [path(0), pick(FILTERS)];
    const [found, expected] = await both((store) => store.search(prefix, { filter, limit: 1000 }));
    expect(sorted(found)).toEqual(sorted(expected));
    expect(await ours.search(prefix, { filter, offset: 1, limit: 3 })).toEqual(found.slice(1, 4));

    if (step % 5 > 0) continue;
    // InMemoryStore goes on listing a namespace that is empty.
    const live = new InMemoryStore();
    await live.batch((await theirs.search([], { limit: 1000 })).map(bare));
    const wild = () => (below(2) ? path(0, ["a", "ab", "*", "*"]) : undefined);
    const options = { prefix: wild(), suffix: wild(), maxDepth: pick([undefined, 1, 2]), offset: below(2), limit: 8 };
    expect(await ours.listNamespaces(options)).toEqual(await live.listNamespaces(options));
  }
});

it.each([[undefined], [["title", "parts[*].text"]]])(
  "ranks as InMemoryStore does, with the fields %j",
  async (fields) => {
    const index = { embeddings, dims: 6, fields };
    const stores = [createStore(await t.openStore(), { index }), new InMemoryStore({ index })];
    const words = ["tea", "oats and toast", "sisters", "a seaside estate", "too soon", "it is its"];
    for (const store of stores) {
      for (const [n, title] of words.entries()) {
        const value = { n, title, parts: [{ text: `${title} too` }, { text: "e".repeat(n + 1) }] };
        await store.put(["notes"], `${n}`, value, [false, ["title"]][n]);
      }
    }
    for (const options of [{}, { limit: 2, offset: 1 }, { filter: { n: { $gt: 2 } } }]) {
      const [found, expected] = await Promise.all(
        stores.map((store) => store.search([], { query: "toasts", ...options })),
      );
      expect(found.map(({ key, score }) => [key, score])).toEqual(
        expected.map(({ key, score }) => [key, score && expect.closeTo(score, 5)]),
      );
    }
  },
);

it("serves a graph, keeps what JSON would lose, and keeps an item's first time", async () => {
  const afs = await t.openStore();
  const value = { bytes: Uint8Array.of(1, 2), tags: new Set(["a"]), none: undefined, list: [1] };
  await new StateGraph(Annotation.Root({ user: Annotation() }))
    .addNode("remember", ({ user }, { store }) => store.put(["users", user], "k", value).then(() => ({})))
    .addEdge("__start__", "remember")
    .compile({ store: createStore(afs) })
    .invoke({ user: "ann" });
  const store = createStore(afs);
  const [item] = await store.search(["users"], { filter: { list: [1] } });
  expect(item.value).toStrictEqual(value);
  await store.put(["users", "ann"], "k", {});
  expect((await store.get(["users", "ann"], "k")).createdAt).toEqual(item.createdAt);
});

it.each([[[1]], [[Number.NaN, 1]], [undefined]])("refuses the vector %j, which could not be ranked", async (vector) => {
  const sloppy = { embedDocuments: async () => [vector], embedQuery: async () => vector };
  const store = createStore(await t.openStore(), { index: { embeddings: sloppy, dims: 2 } });
  await expect(store.put(["a"], "k", { text: "tea" })).rejects.toThrow("2 finite numbers");
  await expect(store.search([], { query: "tea" })).rejects.toThrow("2 finite numbers");
  expect(await store.search([])).toEqual([]);
});

it("writes nothing of a batch that has a bad item", async () => {
  const store = createStore(await t.openStore());
  const good = { namespace: ["a"], key: "good", value: {} };
  await expect(store.batch([good, { ...good, key: "bad", value: "text" }])).rejects.toThrow("must be an object");
  await expect(store.batch([good, { ...good, namespace: ["a.b"] }])).rejects.toThrow("periods");
  await expect(store.search([], { filter: { n: { $like: 1 } } })).rejects.toThrow("no operator $like");
  expect(await store.search([])).toEqual([]);
});

// An item lies in the key namespace `langgraph:store`, under a key such as `users.alice.:diet`. LangGraph allows neither
// a dot nor a colon in a namespace's label, so each prefix of a namespace is a range of keys.
import type { AgentFS } from "@agentfs/core";
import { AgentFSError } from "@agentfs/db";
import { checkInteger, checkOptions } from "@agentfs/db/internal";
import {
  BaseStore,
  type IndexConfig,
  type Item,
  JsonPlusSerializer,
  type ListNamespacesOperation,
  type MatchCondition,
  type Operation,
  type OperationResults,
  type PutOperation,
  type SearchItem,
  type SearchOperation,
  validateNamespace,
} from "@langchain/langgraph-checkpoint";
import { filterOf } from "./store-filter.js";
import { embedItems, scorerOf } from "./store-vectors.js";

export interface StoreOptions {
  /** As for LangGraph's `InMemoryStore`. With it, a search with a `query` ranks by meaning. */
  readonly index?: IndexConfig;
}

interface StoredItem {
  /** As LangGraph's serializer writes it, which is plain JSON for a plain value. */
  readonly value: unknown;
  readonly createdAt: number;
  readonly updatedAt: number;
  readonly vectors: readonly string[];
}

const serde = new JsonPlusSerializer();

/** LangGraph's memory across threads, kept among the workspace's keys. */
export function createStore(afs: AgentFS, options: StoreOptions = {}): BaseStore {
  if (typeof afs?.transaction !== "function") throw new AgentFSError("EINVAL", "a store needs an AgentFS");
  checkOptions(options, "the options of createStore", ["index"]);
  if (options.index !== undefined && typeof options.index?.embeddings?.embedDocuments !== "function") {
    throw new AgentFSError("EINVAL", "index.embeddings must be a LangChain Embeddings");
  }
  if (options.index) checkInteger(options.index.dims, "index.dims", 1);
  return new AgentFSStore(afs, options.index);
}

class AgentFSStore extends BaseStore {
  readonly #afs: AgentFS;
  readonly #kv: AgentFS["kv"];
  readonly #index: IndexConfig | undefined;

  constructor(afs: AgentFS, index: IndexConfig | undefined) {
    super();
    this.#afs = afs;
    this.#kv = afs.kv.namespace("langgraph:store");
    this.#index = index;
  }

  /** As in LangGraph's own stores, a batch's reads do not see its writes. Those are one commit. */
  async batch<Op extends Operation[]>(operations: Op): Promise<OperationResults<Op>> {
    const puts = new Map(operations.filter((op) => "value" in op).map((op) => [keyOf(op.namespace, op.key), op]));
    const results = await Promise.all(operations.map((op) => ("value" in op ? null : this.#read(op))));
    if (puts.size > 0) await this.#write(puts);
    return results as OperationResults<Op>;
  }

  async #read(op: Operation) {
    if ("namespacePrefix" in op) return this.#search(op);
    if (!("key" in op)) return this.#listNamespaces(op);
    const key = keyOf(op.namespace, op.key);
    const stored = await this.#kv.get<StoredItem>(key);
    return stored ? itemOf(key, stored) : null;
  }

  async #write(puts: ReadonlyMap<string, PutOperation>): Promise<void> {
    const vectors = await embedItems(this.#index, [...puts.values()]);
    await this.#afs.transaction(async () => {
      for (const [key, op] of puts) {
        if (op.value === null) {
          await this.#kv.delete(key);
          continue;
        }
        if (typeof op.value !== "object" || op.value instanceof Uint8Array) {
          throw new AgentFSError("EINVAL", "an item's value must be an object", { key: op.key });
        }
        const value = JSON.parse(Buffer.from((await serde.dumpsTyped(op.value))[1]).toString());
        const updatedAt = Date.now();
        const createdAt = (await this.#kv.get<StoredItem>(key))?.createdAt ?? updatedAt;
        await this.#kv.set(key, { value, createdAt, updatedAt, vectors: vectors.get(op) ?? [] } satisfies StoredItem);
      }
    });
  }

  async #search({ namespacePrefix, filter, query, offset = 0, limit = 10 }: SearchOperation): Promise<SearchItem[]> {
    const end = checkInteger(offset, "offset") + checkInteger(limit, "limit");
    const passes = filterOf(filter);
    const scoreOf = query && this.#index ? await scorerOf(this.#index, query) : undefined;
    // Items with no vector come last, in the order of their keys.
    const best = (items: SearchItem[]) => items.sort((a, b) => (b.score ?? -2) - (a.score ?? -2)).slice(0, end);
    let found: SearchItem[] = [];
    for await (const { key, value: stored } of this.#kv.entries<StoredItem>(prefixOf(namespacePrefix))) {
      const item = await itemOf(key, stored);
      if (passes(item.value)) found.push({ ...item, score: scoreOf?.(stored.vectors) });
      if (!scoreOf && found.length >= end) break;
      if (found.length > 2 * end) found = best(found);
    }
    return best(found).slice(offset);
  }

  /** Skips from one namespace to the next, so the cost follows their number and not that of the items. */
  async #listNamespaces({ matchConditions = [], maxDepth, offset = 0, limit = 100 }: ListNamespacesOperation) {
    const end = checkInteger(offset, "offset") + checkInteger(limit, "limit");
    if (maxDepth !== undefined) checkInteger(maxDepth, "maxDepth", 1);
    const start = matchConditions.find(({ matchType }) => matchType === "prefix")?.path ?? [];
    const prefix = prefixOf(start.includes("*") ? start.slice(0, start.indexOf("*")) : start);
    const found = new Map<string, string[]>();
    for (let after = ""; ; ) {
      const [key] = await this.#kv.scan(prefix, { after, limit: 1 });
      if (key === undefined) break;
      const { namespace } = parseKey(key);
      const shown = namespace.slice(0, maxDepth);
      if (matchConditions.every((condition) => matches(namespace, condition))) found.set(shown.join(":"), shown);
      after = `${prefixOf(namespace)};`;
    }
    return [...found]
      .sort(([a], [b]) => a.localeCompare(b))
      .slice(offset, end)
      .map(([, namespace]) => namespace);
  }
}

function matches(namespace: readonly string[], { matchType, path }: MatchCondition): boolean {
  const start = matchType === "prefix" ? 0 : namespace.length - path.length;
  return path.length <= namespace.length && path.every((label, i) => label === "*" || label === namespace[start + i]);
}

/** As JSON writes it, since a key of ours holds neither NUL nor half a character. */
function escaped(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function prefixOf(namespace: string[]): string {
  validateNamespace(namespace, { allowEmpty: true, allowReservedRoot: true });
  return namespace.map((label) => `${escaped(label)}.`).join("");
}

function keyOf(namespace: string[], key: string): string {
  if (typeof key !== "string") throw new AgentFSError("EINVAL", "an item's key must be a string");
  return `${prefixOf(namespace)}:${escaped(key)}`;
}

function parseKey(stored: string): Pick<Item, "namespace" | "key"> {
  const text: string = JSON.parse(`"${stored}"`);
  const colon = text.indexOf(":");
  return { namespace: text.slice(0, colon).split(".").slice(0, -1), key: text.slice(colon + 1) };
}

async function itemOf(key: string, { value, createdAt, updatedAt }: StoredItem): Promise<Item> {
  const times = { createdAt: new Date(createdAt), updatedAt: new Date(updatedAt) };
  return { ...parseKey(key), value: await serde.loadsTyped("json", JSON.stringify(value)), ...times };
}

// The vectors of a store's items. Each is kept as the base64 of its 32-bit floats.
import { AgentFSError } from "@agentfs/db";
import { type IndexConfig, InMemoryStore, type PutOperation } from "@langchain/langgraph-checkpoint";

/** Asks the model once, for all the items' texts. */
export async function embedItems(index: IndexConfig | undefined, puts: readonly PutOperation[]) {
  if (!index) return new Map<PutOperation, string[]>();
  const textsOfEach = await Promise.all(puts.map((op) => textsOf(index, op)));
  const texts = [...new Set(textsOfEach.flat())];
  const vectors = texts.length > 0 ? await index.embeddings.embedDocuments(texts) : [];
  if (vectors.length !== texts.length) {
    throw new AgentFSError("EINVAL", `the embeddings gave ${vectors.length} vectors for ${texts.length} texts`);
  }
  const packed = new Map(Array.from(vectors, (vector, i) => [texts[i], Buffer.from(floatsOf(index, vector).buffer)]));
  return new Map(puts.map((op, i) => [op, textsOfEach[i]?.map((text) => packed.get(text)?.toString("base64") ?? "")]));
}

/** An item that was stored with any other vector would never be ranked. */
function floatsOf({ dims }: IndexConfig, vector: number[] | undefined): Float32Array {
  const floats = Float32Array.from(vector ?? []);
  if (floats.length === dims && floats.every(Number.isFinite)) return floats;
  throw new AgentFSError("EINVAL", `the embeddings must give vectors of ${dims} finite numbers, as index.dims says`);
}

/** LangGraph does not export its reader of paths such as `chapters[*].title`, so its own store is asked what it would embed. */
async function textsOf(index: IndexConfig, op: PutOperation): Promise<string[]> {
  let found: string[] = [];
  const embedDocuments = async (texts: string[]) => {
    found = texts;
    return texts.map(() => []);
  };
  const embeddings = { embedDocuments } as unknown as IndexConfig["embeddings"];
  await new InMemoryStore({ index: { ...index, embeddings } }).batch([op]);
  return found;
}

/** An item's score is the cosine of its nearest vector. One of another length is another model's, and does not count. */
export async function scorerOf(index: IndexConfig, query: string) {
  const wanted = floatsOf(index, await index.embeddings.embedQuery(query));
  return (vectors: readonly string[]): number | undefined => {
    const scores = vectors
      .map((text) => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer))
      .filter(({ length }) => length === wanted.length)
      .map((vector) => dot(vector, wanted) / Math.sqrt(dot(vector, vector) * dot(wanted, wanted)) || 0);
    return scores.length > 0 ? Math.max(...scores) : undefined;
  };
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

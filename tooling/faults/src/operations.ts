import { createCipheriv, createHash } from "node:crypto";
import { type AgentFS, AgentFSError } from "agentfs";
import { moveOf } from "./folders.js";

/**
 * Makes one write that `id` can be found in afterwards. `draw` is a random number, and is logged. Gives the revision,
 * or for `increment` the sum, or 0 for a rename whose folders lay otherwise.
 */
type Operation = (afs: AgentFS, id: string, draw: number) => Promise<number>;

const MIB = 1 << 20;

/** Bytes that do not compress, the same ones for the same seed. */
export function noise(seed: string, size: number): Buffer {
  const key = createHash("sha256").update(seed).digest();
  return createCipheriv("aes-256-ctr", key, Buffer.alloc(16)).update(Buffer.alloc(size));
}

/** Any mix of two of these, and any part of one, can be told from a whole one. Their ends are alike, and so are shared. */
export function blob(id: string, size: number): Buffer {
  const label = `${id} ${size}\n`;
  const common = size >> 2;
  return Buffer.concat([Buffer.from(label), noise(label, size - label.length - common), noise("common", common)]);
}

/** Files that are overwritten before each prune, so that it has content to free. */
export const CHURN = Array.from({ length: 8 }, (_, i) => `/churn/${i}`);
export const CHURN_BYTES = 3000;

export async function churn({ fs }: AgentFS, id: string): Promise<void> {
  await Promise.all(CHURN.map((path) => fs.writeFile(path, blob(id, CHURN_BYTES))));
}

export const OPERATIONS = {
  append: async ({ fs }, id) => (await fs.appendFile("/append", `${id}\n`)).version,

  edit: async ({ fs }, id) => (await fs.update("/edit", (text) => `${text}${id}\n`)).version,

  increment: ({ kv }) => kv.namespace("shared").increment("count"),

  async pair(afs, id) {
    const written = await afs.transaction(async ({ fs, kv }) => {
      await kv.namespace("shared").set("pair", id);
      await fs.writeFile("/pair", id);
      return fs.appendFile("/pairs", `${id}\n`);
    });
    return written.version;
  },

  overwrite: async ({ fs }, id, draw) => (await fs.writeFile("/blob", blob(id, 100 + (draw % MIB)))).version,

  async stream({ fs }, id, draw) {
    const data = blob(id, 5 * MIB + (draw % (5 * MIB)));
    const parts = Array.from({ length: Math.ceil(data.length / MIB) }, (_, i) => data.subarray(i * MIB, (i + 1) * MIB));
    return (await fs.writeFile("/blob", parts)).version;
  },

  async rename({ fs }, _, draw) {
    const { from, to } = moveOf(draw);
    try {
      return (await fs.rename(from, to)).version;
    } catch (error) {
      if (error instanceof AgentFSError && error.code === "ENOENT") return 0;
      throw error;
    }
  },

  async merge(afs, id) {
    await using fork = await afs.fork(`${afs.workspace} ${id}`);
    await fork.fs.appendFile("/merge", `${id}\n`);
    for (const side of ["left", "right"]) await fork.fs.writeFile(`/${side}/${id}`, id);
    const { revision } = await afs.merge(fork.workspace);
    await afs.workspaces.delete(fork.workspace);
    return revision;
  },

  async prune(afs, id) {
    await churn(afs, id);
    const { version } = await afs.fs.appendFile("/prunes", `${id}\n`);
    await afs.history.prune({ before: await afs.history.head() });
    return version;
  },
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;

/** The file to which each operation adds its id as a line. */
export const JOURNALS = {
  append: "/append",
  edit: "/edit",
  pair: "/pairs",
  merge: "/merge",
  prune: "/prunes",
} as const;

export const MIXED: OperationName[] = ["append", "append", "edit", "increment", "rename", "rename", "pair"];

export async function prepare({ fs }: AgentFS): Promise<void> {
  const journals = Object.values(JOURNALS).map((path) => fs.writeFile(path, ""));
  await Promise.all([...journals, fs.mkdir("/p/q"), fs.mkdir("/r/s"), fs.mkdir("/left"), fs.mkdir("/right")]);
}

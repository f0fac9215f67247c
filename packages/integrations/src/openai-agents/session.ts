import type { AgentFS } from "@agentfs/core";
import { AgentFSError } from "@agentfs/db";
import { checkName } from "@agentfs/db/internal";
import type { AgentInputItem, Session } from "@openai/agents";

const NAMESPACE = "openai-agents:sessions";
/** An item with an image can be larger than a value may be, so it is kept in parts. */
const PART_BYTES = 1 << 20;
const BYTES = "agentfs:bytes";

/**
 * A conversation kept among the workspace's keys, so that it forks and is restored with the files.
 * Its keys are `<id as JSON>`, a counter, and `<id as JSON>/<item>/<part>`.
 */
export function createSession(afs: AgentFS, sessionId: string): Session {
  if (typeof afs?.transaction !== "function") throw new AgentFSError("EINVAL", "a session needs an AgentFS");
  const counter = JSON.stringify(checkName(sessionId, "a session's id"));
  const prefix = `${counter}/`;
  const kv = afs.kv.namespace(NAMESPACE);
  const itemOf = (key: string) => key.slice(0, key.lastIndexOf("/") + 1);
  const deleteAll = async (under: string) => {
    for (const key of await kv.scan(under)) await kv.delete(key);
  };
  const read = async (under: string, limit = Number.POSITIVE_INFINITY) => {
    const items = new Map<string, Uint8Array[]>();
    for await (const { key, value } of kv.entries<Uint8Array>(under)) {
      items.set(itemOf(key), [...(items.get(itemOf(key)) ?? []), value]);
    }
    return [...items.values()].slice(Math.max(items.size - limit, 0)).map((parts) => decode(Buffer.concat(parts)));
  };

  return {
    getSessionId: async () => sessionId,
    getItems: (limit) => read(prefix, limit),
    async addItems(items) {
      if (items.length === 0) return;
      const encoded = items.map(encode);
      await afs.transaction(async () => {
        const first = (await kv.increment(counter, items.length)) - items.length;
        for (const [index, bytes] of encoded.entries()) {
          for (let at = 0; at < bytes.length; at += PART_BYTES) {
            const key = `${prefix}${padded(first + index, 12)}/${padded(at / PART_BYTES, 4)}`;
            await kv.set(key, bytes.subarray(at, at + PART_BYTES));
          }
        }
      });
    },
    popItem: () =>
      afs.transaction(async () => {
        const last = (await kv.scan(prefix)).at(-1);
        if (last === undefined) return undefined;
        const [item] = await read(itemOf(last));
        await deleteAll(itemOf(last));
        return item;
      }),
    clearSession: () => afs.transaction(() => deleteAll(counter)),
  };
}

function padded(number: number, digits: number): string {
  return String(number).padStart(digits, "0");
}

function encode(item: AgentInputItem): Buffer {
  const json = JSON.stringify(item, function (key, value) {
    return this[key] instanceof Uint8Array ? { [BYTES]: Buffer.from(this[key]).toString("base64") } : value;
  });
  return Buffer.from(json);
}

function decode(bytes: Buffer): AgentInputItem {
  return JSON.parse(bytes.toString(), (_, value) =>
    typeof value?.[BYTES] === "string" ? new Uint8Array(Buffer.from(value[BYTES], "base64")) : value,
  );
}

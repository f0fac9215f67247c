import { AgentFSError } from "agentfs";
import { z } from "zod";
import { pageOf, reading } from "./endpoint.js";
import { clip, shown, valueText } from "./text.js";

const PAGE_KEYS = 50;
const PREVIEW_CHARS = 120;

export const namespaces = reading({}, ({ afs }) => afs.kv.namespaces());

export const keys = reading(
  { namespace: z.string(), prefix: z.string().optional(), after: z.string().optional() },
  async ({ afs }, { namespace, prefix, after }) => {
    const kv = afs.kv.namespace(namespace);
    const { rows: names, more } = await pageOf(PAGE_KEYS, (limit) => kv.scan(prefix, { after, limit }));
    const rows = [];
    for (const name of names) {
      const found = await kv.getEntry(name);
      if (!found) continue;
      const { value, ...rest } = found;
      const text = value instanceof Uint8Array ? `${value.length} bytes` : JSON.stringify(value);
      rows.push({ ...rest, preview: clip(text, PREVIEW_CHARS) });
    }
    return { rows, next: more ? names.at(-1) : undefined };
  },
);

export const key = reading({ namespace: z.string(), key: z.string() }, async ({ afs }, input) => {
  const found = await afs.kv.namespace(input.namespace).getEntry(input.key);
  if (!found) throw new AgentFSError("ENOENT", "there is no such key; it may have expired or been deleted");
  return { ...found, value: shown(valueText(found.value), !(found.value instanceof Uint8Array)) };
});

import { AgentFSError } from "agentfs";
import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { withTools } from "./authors.js";
import { reading } from "./define.js";
import { count, pageOf, unless } from "./endpoint.js";
import { clip, shown, valueText } from "./text.js";

const PAGE_KEYS = 50;
const PAGE_VERSIONS = 25;
const PREVIEW_CHARS = 120;
const SEARCHED_REVISIONS = 200;
const SHOWN_DELETED = 20;

function previewOf(value: unknown): string {
  return clip(value instanceof Uint8Array ? `${value.length} bytes` : JSON.stringify(value), PREVIEW_CHARS);
}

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
      rows.push({ ...rest, preview: previewOf(value) });
    }
    return { rows, next: more ? names.at(-1) : undefined };
  },
);

export const key = reading({ namespace: z.string(), key: z.string() }, async ({ afs }, input) => {
  const found = await afs.kv.namespace(input.namespace).getEntry(input.key);
  if (!found) throw new AgentFSError("ENOENT", "there is no such key; it may have expired or been deleted");
  return { ...found, value: shown(valueText(found.value), !(found.value instanceof Uint8Array)) };
});

/** Keys that the latest revisions wrote, and that are gone. No list of the present leads to their history. */
export const goneKeys = reading({}, async ({ afs }) => {
  const written = (await afs.history.log({ limit: SEARCHED_REVISIONS })).flatMap((revision) => revision.keys);
  const gone = [];
  for (const each of [...new Map(written.map((id) => [JSON.stringify(id), id])).values()].slice(
    0,
    SEARCHED_REVISIONS,
  )) {
    if (!(await afs.kv.namespace(each.namespace).exists(each.key)) && gone.push(each) === SHOWN_DELETED) break;
  }
  return gone;
});

/** A version with no `preview` is a deletion. */
export const keyHistory = reading(
  { namespace: z.string(), key: z.string(), before: count.optional() },
  async ({ afs }, { namespace, key, before }) => {
    const inspector = new Inspector(afs);
    const { rows, more } = await pageOf(PAGE_VERSIONS, (limit) => inspector.keyLog(namespace, key, { before, limit }));
    const versions = [];
    for (const { revision, at, agent, callId } of rows) {
      const state = await inspector.stateAt(revision).catch(unless("EPRUNED"));
      const value = await state?.value(namespace, key);
      if (state)
        versions.push({ revision, at, agent, callId, preview: value === undefined ? undefined : previewOf(value) });
    }
    return { rows: await withTools(afs, versions), more };
  },
);

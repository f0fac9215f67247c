import { posix } from "node:path";
import { Readable } from "node:stream";
import { type AgentFS, AgentFSError } from "agentfs";
import { z } from "zod";
import type { Comparisons } from "./api/comparisons.js";
import { changeSide, fileAt, imageType, stateOf } from "./api/content.js";
import { inWorkspace, parse } from "./api/endpoint.js";

function parseJson(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return text;
  }
}

const state = z.object({
  workspace: z.string().optional(),
  at: z.string().optional(),
  of: z.preprocess(parseJson, changeSide).optional(),
});
const file = z.object({ path: z.string() });
const key = z.object({ namespace: z.string(), key: z.string() });

/** An `<img>` can show it; opened by itself it is a download, and sandboxed besides. */
function download(name: string, type: string | undefined, body: AsyncIterable<Uint8Array> | Uint8Array[]): Response {
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  return new Response(Readable.toWeb(Readable.from(body, { objectMode: false })) as ReadableStream, {
    headers: {
      "Content-Type": type ?? "application/octet-stream",
      "Content-Disposition": `attachment; filename*=UTF-8''${encoded}`,
      "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    },
  });
}

/** A file's exact bytes, or a key's whole value. */
export async function rawFile(
  home: AgentFS,
  comparisons: Comparisons,
  query: Record<string, string>,
): Promise<Response> {
  const where = parse(state, query);
  const found = await inWorkspace(home, where, (afs) => stateOf({ afs, comparisons }, where));
  if (query.key === undefined) {
    const { path } = parse(file, query);
    return download(posix.basename(path), imageType(path), found.tree.stream(await fileAt(found, path)));
  }
  const { namespace, key: name } = parse(key, query);
  const value = await found.value(namespace, name);
  if (value === undefined) throw new AgentFSError("ENOENT", "there is no such key");
  if (value instanceof Uint8Array) return download(`${name}.bin`, undefined, [value]);
  return download(`${name}.json`, undefined, [Buffer.from(JSON.stringify(value))]);
}

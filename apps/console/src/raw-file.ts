import { posix } from "node:path";
import { Readable } from "node:stream";
import { type AgentFS, AgentFSError } from "agentfs";
import { z } from "zod";
import { inWorkspace, layersAt, parse } from "./api/endpoint.js";
import { imageType } from "./api/files.js";

const input = z.object({ workspace: z.string().optional(), path: z.string(), at: z.string().optional() });

/** A file's exact bytes. An `<img>` can show them; opened by itself it is a download, and sandboxed besides. */
export async function rawFile(home: AgentFS, query: unknown): Promise<Response> {
  const { workspace = home.workspace, path, at } = parse(input, query);
  const stats = await inWorkspace(home, { workspace }, async (afs) => (await layersAt(afs, at)).fs.stat(path));
  if (!stats.isFile()) throw new AgentFSError("EISDIR", "only a file can be downloaded");

  // The handle must outlive this function, so the stream has one of its own.
  async function* bytes() {
    await using afs = await home.workspaces.open(workspace);
    yield* (await layersAt(afs, at)).fs.createReadStream(path);
  }
  const name = encodeURIComponent(posix.basename(path)).replace(/['()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  return new Response(Readable.toWeb(Readable.from(bytes(), { objectMode: false })) as ReadableStream, {
    headers: {
      "Content-Type": imageType(path) ?? "application/octet-stream",
      "Content-Disposition": `attachment; filename*=UTF-8''${name}`,
      "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    },
  });
}

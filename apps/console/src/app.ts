import { AgentFSError, type ErrorCode } from "agentfs";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { Comparisons } from "./api/comparisons.js";
import { inWorkspace, parse, type Settings } from "./api/endpoint.js";
import { api } from "./api/index.js";
import type { Assets } from "./assets.js";
import { ownOrigin, requireToken, safeHeaders } from "./guards.js";
import { rawFile } from "./raw-file.js";

const MAX_BODY_BYTES = 1 << 20;

const STATUSES: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  EACCES: 403,
  EROFS: 403,
  ENOENT: 404,
  ECONFLICT: 409,
  EEXIST: 409,
  EPRUNED: 410,
  E2BIG: 413,
  EIO: 500,
  EUNCERTAIN: 500,
  ECLOSED: 503,
  EUNAVAILABLE: 503,
};

const chosen = z.object({ workspace: z.string().optional() });

export function createApp(settings: Settings, token: string, assets: Assets): Hono {
  const endpoints = new Map(Object.entries(api));
  const comparisons = new Comparisons();
  const app = new Hono();
  app.use(safeHeaders, ownOrigin);

  // The same in every installation, so they need no token.
  app.get("/assets/:name", (c) => {
    const file = assets.files.get(c.req.param("name"));
    if (!file) return c.notFound();
    return c.body(file.bytes, 200, { "Content-Type": file.type, "Cache-Control": "max-age=31536000, immutable" });
  });

  app.use(requireToken(token));
  app.get("/", (c) => c.html(assets.page));
  app.get("/raw", (c) => rawFile(settings.afs, comparisons, c.req.query()));

  const onError = (c: Context) => {
    // The rest of the body is not read, so the connection cannot be used again.
    c.header("Connection", "close");
    throw new AgentFSError("E2BIG", "a request is limited to 1 MiB");
  };
  app.post("/api/:name", bodyLimit({ maxSize: MAX_BODY_BYTES, onError }), async (c) => {
    const endpoint = endpoints.get(c.req.param("name"));
    if (!endpoint) return c.notFound();
    if (endpoint.writes && settings.readOnly) throw new AgentFSError("EROFS", "the console is read-only");
    const body: unknown = await c.req.json().catch(() => undefined);
    const choice = { ...parse(chosen, body), writes: endpoint.writes };
    const answer = await inWorkspace(settings.afs, choice, async (afs) =>
      JSON.stringify(await endpoint.run({ afs, settings, comparisons, signal: c.req.raw.signal }, body)),
    );
    return c.body(answer, 200, { "Content-Type": "application/json" });
  });

  app.onError((error, c) => {
    if (error instanceof AgentFSError) {
      return c.json({ code: error.code, message: error.reason }, STATUSES[error.code] ?? 400);
    }
    // A search that the page gave up ends in an error, which is nobody's fault.
    if (!c.req.raw.signal.aborted) process.emitWarning(error);
    return c.json({ code: "EIO", message: "the console failed; its terminal has the details" }, 500);
  });
  return app;
}

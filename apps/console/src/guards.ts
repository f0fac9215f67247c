import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

const PAGE_POLICY = [
  "default-src 'none'",
  ...["script", "style", "font", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const HEADERS = {
  "Content-Security-Policy": PAGE_POLICY,
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

/** Any port, since a tunnel changes it. It is the name that gives away a rebound domain. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Adds each header that the route has not set itself. */
export const safeHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(HEADERS)) if (!c.res.headers.has(name)) c.res.headers.set(name, value);
};

export const ownOrigin: MiddlewareHandler = async (c, next) => {
  const { host = "", origin } = c.req.header();
  if (!LOOPBACK_HOST.test(host)) return c.text("The console answers only to 127.0.0.1 and localhost.", 403);
  if (origin !== undefined && origin !== `http://${host}`) return c.text("The console answers only its own page.", 403);
  return next();
};

/**
 * There is no cookie: a browser would send it to every other port of the machine.
 * A page, an image and a download can carry the token only in their address; all else must use the header.
 */
export function requireToken(token: string): MiddlewareHandler {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  const expected = digest(token);
  return async (c, next) => {
    const bearer = /^Bearer (.+)$/.exec(c.req.header("authorization") ?? "")?.[1];
    const given = bearer ?? (c.req.method === "GET" ? c.req.query("token") : undefined);
    if (given !== undefined && timingSafeEqual(digest(given), expected)) return next();
    return c.text("Open the address that `agentfs console` printed. Its token changes at each start.", 401);
  };
}

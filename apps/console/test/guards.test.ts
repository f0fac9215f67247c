import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { api } from "../dist/api/index.js";
import { startConsole } from "../dist/index.js";
import { called, open, serve, temporaryFolder } from "./harness.js";

/** `fetch` will not send a Host of the caller's choice. The connection always goes to the console itself. */
function statusOf({ port }, path, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    request({ host: "127.0.0.1", port, path, method, headers }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(method === "POST" ? "{}" : undefined);
  });
}

describe("the token", () => {
  it("is needed for the page, for files and for every endpoint", async () => {
    const afs = await open();
    await afs.fs.writeFile("/a", "secret");
    const site = await serve(afs);
    expect(await statusOf(site, `/?token=${site.token}`)).toBe(200);
    for (const wrong of ["", "x", site.token.slice(1), `${site.token}x`]) {
      expect(await statusOf(site, `/?token=${wrong}`)).toBe(401);
      expect(await statusOf(site, `/raw?path=/a&token=${wrong}`)).toBe(401);
      expect(await statusOf(site, "/api/calls", { authorization: `Bearer ${wrong}` }, "POST")).toBe(401);
    }
    expect(await statusOf(site, "/")).toBe(401);
    for (const name of Object.keys(api)) expect(await statusOf(site, `/api/${name}`, {}, "POST")).toBe(401);
  });

  it("is not taken from the address of a POST, which a form could send, and sets no cookie", async () => {
    const site = await serve(await open());
    expect(await statusOf(site, `/api/calls?token=${site.token}`, {}, "POST")).toBe(401);
    expect((await fetch(site.url)).headers.has("set-cookie")).toBe(false);
  });

  it("differs at each start", async () => {
    const afs = await open();
    const [one, two] = [await serve(afs), await serve(afs)];
    expect(one.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);
    expect(await statusOf(two, `/?token=${one.token}`)).toBe(401);
  });
});

it("answers only to a loopback Host", async () => {
  const site = await serve(await open());
  const withHost = (name) => statusOf(site, `/?token=${site.token}`, { host: `${name}:${site.port}` });
  for (const name of ["127.0.0.1", "localhost"]) expect(await withHost(name)).toBe(200);
  for (const name of ["other.test", "localhost.other.test", "127.0.0.1.other.test", "notlocalhost"]) {
    expect(await withHost(name)).toBe(403);
  }
});

it("refuses another Origin, even with the token", async () => {
  const site = await serve(await open());
  const from = (origin, method = "POST") =>
    statusOf(site, "/api/calls", { origin, authorization: `Bearer ${site.token}` }, method);
  expect(await from(site.origin)).toBe(200);
  for (const origin of ["http://other.test", "null", `http://127.0.0.1:${site.port + 1}`, "http://127.0.0.1"]) {
    expect(await from(origin)).toBe(403);
    expect(await from(origin, "OPTIONS")).toBe(403);
  }
});

it("sends a strict policy with the page and with refusals", async () => {
  const site = await serve(await open());
  for (const { headers } of [await fetch(site.url), await fetch(site.origin), await site.post("call", { id: "0" })]) {
    const policy = headers.get("content-security-policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|data:|https?:|\*/);
    expect(headers.get("referrer-policy")).toBe("no-referrer");
    expect(headers.get("cache-control")).toBe("no-store");
  }
  for (const path of ["/assets/..%2F..%2Findex.js", "/assets/missing.js"]) expect(await statusOf(site, path)).toBe(404);
});

it("gives a file only as a sandboxed download, byte for byte", async () => {
  const afs = await open();
  const bytes = Buffer.from(Array.from({ length: 700_000 }, (_, i) => i % 251));
  const site = await serve(afs);
  const types = { "/a.html": "application/octet-stream", "/b.svg": "image/svg+xml", '/"\r\n雪.PNG': "image/png" };
  for (const [path, type] of Object.entries(types)) {
    await afs.fs.writeFile(path, bytes);
    const response = await fetch(site.raw({ path }));
    expect(response.headers.get("content-type")).toBe(type);
    expect(response.headers.get("content-disposition")).toMatch(/^attachment; filename\*=UTF-8''[\w.%]+$/);
    expect(response.headers.get("content-security-policy")).toMatch(/default-src 'none'.*sandbox$/);
    expect(response.headers.get("x-content-type-options")).toBe("nosniff");
    expect(bytes.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
  }
  expect((await fetch(site.raw({ path: "/missing" }))).status).toBe(404);
  expect((await fetch(site.raw({ path: "/" }))).status).toBe(400);
});

it.each([false, true])("read-only previews but changes nothing (handle read-only: %s)", async (readOnly) => {
  const db = join(temporaryFolder(), "agent.db");
  const afs = await open({ db });
  const call = await called(afs, "write", () => afs.fs.writeFile("/a", "1"));
  await using fork = await afs.fork("try");
  await fork.fs.writeFile("/b", "2");
  const { ask } = await serve(await open({ db, readOnly }), { readOnly: true });

  const refusal = { code: "EROFS", status: 403 };
  for (const action of [
    { kind: "undo", call },
    { kind: "restore", to: "0" },
    { kind: "merge", from: "try" },
  ]) {
    expect((await ask("preview", { action })).changes.total).toBe(1);
    await expect(ask("apply", { action })).rejects.toMatchObject(refusal);
  }
  await expect(ask("snapshot", { name: "s", workspace: "try" })).rejects.toMatchObject(refusal);
  expect([await afs.history.head(), (await afs.tools.recent()).length, await fork.history.snapshots()]).toEqual([
    1,
    1,
    [],
  ]);
});

it("says what is wrong with a request, and creates no workspace", async () => {
  const afs = await open();
  const { ask, post } = await serve(afs);
  await expect(ask("calls", { status: "odd" })).rejects.toMatchObject({
    status: 400,
    message: expect.stringMatching(/^status/),
  });
  await expect(ask("calls", null)).rejects.toMatchObject({ code: "EINVAL" });
  await expect(ask("calls", { agent: "a".repeat(1 << 20) })).rejects.toMatchObject({ code: "E2BIG" });
  await expect(ask("snapshot", { workspace: "typo", name: "s" })).rejects.toMatchObject({ status: 404 });
  expect((await post("constructor")).status).toBe(404);
  expect(await afs.workspaces.list()).toHaveLength(1);
});

it("names a port that it cannot have, and frees its own on close", async () => {
  const afs = await open();
  const { port, close } = await serve(afs);
  await expect(startConsole({ afs, port })).rejects.toMatchObject({ code: "EBUSY" });
  await expect(startConsole({ afs, port: 70_000 })).rejects.toMatchObject({ code: "EINVAL" });
  await close();
  expect(await (await serve(afs, { port })).ask("session")).toMatchObject({ home: "main" });
});

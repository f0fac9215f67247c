// What a real server cannot be made to do on demand. The tests named bucket.test.ts run on SeaweedFS.
import { once } from "node:events";
import { createServer } from "node:http";
import { s3 } from "@agentfs/s3";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";

const credentials = { accessKeyId: "made-up-id", secretAccessKey: "made-up-secret" };
afterEach(() => vi.unstubAllEnvs());

/** A server that gives these answers in turn, each a status and the service's code. With 0 it hangs up. */
async function answering(...answers) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const [status, code] = answers.shift() ?? [200];
    if (status === 0) return request.destroy();
    response.writeHead(status, { location: "/elsewhere" }).end(code ? `<Error><Code>${code}</Code></Error>` : "data");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, options: { bucket: "notes", endpoint: `http://127.0.0.1:${server.address().port}`, credentials } };
}

it("tries again after a cut connection, a failure or a request to slow down", async () => {
  const { requests, options } = await answering([0], [500, "InternalError"], [503, "SlowDown"]);
  expect([`${await s3(options).get("a")}`, requests.length]).toEqual(["data", 4]);
});

it.each([
  [404, "NoSuchBucket", "EIO", "its name, region and endpoint"],
  [301, "PermanentRedirect", "EIO", "its name, region and endpoint"],
  [403, "AccessDenied", "EACCES", "the keys"],
])("names the cause of %i %s, and follows nothing", async (status, name, code, advice) => {
  const { requests, options } = await answering([status, name]);
  const error = await s3(options)
    .get("a")
    .catch((error) => error);
  expect([error.code, requests.length]).toEqual([code, 1]);
  expect(error.message).toMatch(`s3://notes/ refused the request with ${name} (HTTP ${status}); check ${advice}`);
});

it("takes a prefix however its slashes are written, and keeps it text", async () => {
  const { requests, options } = await answering();
  for (const prefix of ["a b/é?#%", "/a b//é?#%/"]) await s3({ ...options, prefix }).delete("x");
  expect(requests.map(({ url }) => url)).toEqual(Array(2).fill("/notes/a%20b/%C3%A9%3F%23%25/x"));
});

it("takes its settings from the environment, and asks a provider each time", async () => {
  const { requests, options } = await answering();
  const variables = { AWS_ENDPOINT_URL_S3: options.endpoint, AWS_REGION: "eu-west-1", AWS_SESSION_TOKEN: "token" };
  const keys = { AWS_ACCESS_KEY_ID: " from-env\n", AWS_SECRET_ACCESS_KEY: "made-up" };
  for (const [name, value] of Object.entries({ ...variables, ...keys })) vi.stubEnv(name, value);
  await s3("s3://notes/agents").get("a");
  expect(requests[0]).toMatchObject({ url: "/notes/agents/a", headers: { "x-amz-security-token": "token" } });

  const rotating = s3({ ...options, credentials: async () => ({ ...credentials, accessKeyId: `${requests.length}` }) });
  for (const name of ["a", "b"]) await rotating.get(name);
  const signers = requests.map(({ headers }) => /Credential=(.+?)\/\d+\/eu-west-1\//.exec(headers.authorization)?.[1]);
  expect(signers).toEqual(["from-env", "1", "2"]);
});

it.each([
  [{ bucket: "notes/agents" }, "a folder in it goes in prefix"],
  [{ bucket: "s3://notes" }, "a bucket's name alone"],
  [{ prefix: "a/../b" }, 'must not have "."'],
  [{ endpoint: "127.0.0.1:9" }, "must be a URL"],
  [{ endpoint: "http://id:made-up-secret@127.0.0.1:9" }, "with no keys in it"],
  [{ credentials: { accessKeyId: "made-up-id" } }, "the bucket needs keys"],
  [{ minBytes: 100 }, "minBytes"],
  [{ Bucket: "notes" }, "Bucket"],
])("refuses %j", (given, cause) => {
  const open = () => s3({ bucket: "notes", endpoint: "http://127.0.0.1:9", credentials, ...given });
  expect(open).toThrow(expect.objectContaining({ code: "EINVAL", message: expect.stringContaining(cause) }));
  expect(open).not.toThrow("made-up-secret");
});

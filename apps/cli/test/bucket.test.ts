import { randomBytes } from "node:crypto";
import { hasObjectStore, ObjectStore } from "@agentfs/test-servers";
import { expect, it, onTestFinished } from "vitest";
import { shell } from "./helpers.js";

it.runIf(hasObjectStore())("commands keep large content in the bucket of AGENTFS_CONTENT", async () => {
  const store = await ObjectStore.start();
  onTestFinished(() => store.stop());
  const [first, second] = [store.newFolder(), store.newFolder()];
  const locationOf = ({ bucket, prefix }) => `s3://${bucket}/${prefix}`;
  const keys = {
    AWS_ENDPOINT_URL: first.endpoint,
    AWS_ACCESS_KEY_ID: first.credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: first.credentials.secretAccessKey,
  };
  const env = { ...keys, AGENTFS_CONTENT: locationOf(first) };
  const { ok, fails } = await shell();
  const input = randomBytes(1 << 20).toString("base64");

  await ok("write /large", { env, input });
  expect([(await ok("cat /large", { env })) === input, (await store.list(first)).size > 0]).toEqual([true, true]);
  expect(await fails("cat /large")).toMatch(`${locationOf(first)}/; open it with content`);
  expect(await fails("cat /large", { env: { ...env, AGENTFS_CONTENT: "bucket" } })).toMatch("s3://bucket/prefix");

  await ok("backup copy.db", { env });
  await ok(`transfer moved.db --content ${locationOf(second)}`, { env });
  for (const key of (await store.list(first)).keys()) await store.request("DELETE", `/${key}`);
  expect((await ok("cat /large --db copy.db")) === input).toBe(true);
  const moved = { ...keys, AGENTFS_CONTENT: locationOf(second) };
  expect((await ok("cat /large --db moved.db", { env: moved })) === input).toBe(true);
});

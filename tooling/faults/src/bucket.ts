// Runs a scenario with a bucket for every handle that it opens, in this process and in its writers.
import type { BucketOptions, ObjectStore } from "@agentfs/test-servers";
import { useBucket } from "agentfs/internal";
import { s3 } from "agentfs/s3";

const VARIABLE = "AGENTFS_FAULTS_BUCKET";
/** The least that is allowed, so that a journal reaches the bucket too, once it has grown. */
const MIN_OBJECT_BYTES = 2048;

export function joinBucket(): void {
  const given = process.env[VARIABLE];
  useBucket(given && s3({ ...JSON.parse(given), minBytes: MIN_OBJECT_BYTES }));
}

export async function withBucket<T>(work: (store: ObjectStore, folder: BucketOptions) => Promise<T>): Promise<T> {
  // Writers load this file too, and need no servers.
  const store = await (await import("@agentfs/test-servers")).ObjectStore.start();
  const folder = store.newFolder();
  const outer = process.env[VARIABLE] ?? "";
  try {
    process.env[VARIABLE] = JSON.stringify(folder);
    joinBucket();
    return await work(store, folder);
  } finally {
    process.env[VARIABLE] = outer;
    joinBucket();
    await store.stop();
  }
}

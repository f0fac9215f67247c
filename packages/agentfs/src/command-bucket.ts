// The bucket of the databases that the agentfs command opens. The library itself never sets one.
import type { HandleOptions } from "@agentfs/core/internal";
import type { Bucket } from "@agentfs/fs";

/** A location becomes a bucket on first use. */
let bucket: string | Bucket | Promise<Bucket> | undefined;

export function useBucket(given: string | Bucket | undefined): void {
  bucket = given || undefined;
}

export async function bucketAt(given: string): Promise<Bucket> {
  return (await import("@agentfs/s3")).s3(given);
}

/** Objects would outlive a database in memory, with nothing left to name them. */
export async function withCommandBucket<T extends HandleOptions & { db?: unknown }>(options: T): Promise<T> {
  if (bucket === undefined || "content" in options || options.db === ":memory:") return options;
  if (typeof bucket === "string") bucket = bucketAt(bucket);
  return { ...options, content: await bucket };
}

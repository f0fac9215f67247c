import { defineConformance } from "@agentfs/conformance";
import { postgres } from "@agentfs/db-postgres";
import { sqlite } from "@agentfs/db-sqlite";
import { s3 } from "@agentfs/s3";
import { backends, hasObjectStore, ObjectStore } from "@agentfs/test-servers";
import { afterAll, describe, it } from "vitest";

const ADAPTERS = { sqlite, postgres };
/** Only content knows of the bucket, and it is the same code on every backend. So a server takes one part. */
const parts = ["files"];

if (hasObjectStore()) {
  const store = await ObjectStore.start();
  afterAll(() => store.stop());
  // The least that is allowed, so that most cases with any content to speak of reach the bucket.
  const content = s3({ ...store.newFolder(), minBytes: 2048 });
  for (const backend of backends.filter(({ name }) => name in ADAPTERS)) {
    const open = async () => {
      const { url, drop } = await backend.create();
      return { connect: () => ADAPTERS[backend.name](url), drop };
    };
    const own = backend.name === "sqlite" ? undefined : parts;
    describe(`${backend.name} with a bucket`, () =>
      defineConformance({ open, describe, it, after: afterAll, parts: own, content }));
  }
}

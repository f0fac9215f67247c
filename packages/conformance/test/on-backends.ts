import { defineConformance, type Part } from "@agentfs/conformance";
import { mysql } from "@agentfs/db-mysql";
import { postgres } from "@agentfs/db-postgres";
import { sqlite } from "@agentfs/db-sqlite";
import { backends } from "@agentfs/test-servers";
import { afterAll, describe, it } from "vitest";

const ADAPTERS = { sqlite, postgres, mysql };

export function onEveryBackend(...parts: Part[]): void {
  for (const backend of backends) {
    const open = async () => {
      const { url, drop } = await backend.create();
      const connect = () => ADAPTERS[backend.adapter](url);
      return backend.shared ? { connect, drop } : connect();
    };
    describe(backend.name, () => defineConformance({ open, describe, it, after: afterAll, parts }));
  }
}

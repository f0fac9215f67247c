import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConformance } from "@agentfs/conformance";
import { sqlite } from "@agentfs/db-sqlite";
import { afterAll, describe, it } from "vitest";

// A raw key, since stretching a passphrase for each connection would take longer than the cases.
const key = `raw:${"5a".repeat(32)}`;

function open() {
  const folder = mkdtempSync(join(tmpdir(), "agentfs-encrypted-"));
  return {
    connect: () => sqlite(join(folder, "agent.db"), { key }),
    drop: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

describe("an encrypted file", () => defineConformance({ open, describe, it, after: afterAll }));

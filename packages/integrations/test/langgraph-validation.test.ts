import { AgentFS } from "@agentfs/core";
import { mysql } from "@agentfs/db-mysql";
import { postgres } from "@agentfs/db-postgres";
import { sqlite } from "@agentfs/db-sqlite";
import { backends } from "@agentfs/test-servers";
import { deltaChannelHistoryTests, validate } from "@langchain/langgraph-checkpoint-validation";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { createCheckpointer } from "../dist/langgraph/index.js";

// LangGraph's suite expects these as globals.
Object.assign(globalThis, { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it });

describe.each(backends)("on $name", async (backend) => {
  const { url, drop } = await backend.create();
  const db = { sqlite, postgres, mysql }[backend.adapter](url);
  const handles = [];
  afterAll(async () => {
    for (const afs of handles) await afs.close();
    await db.close();
    await drop();
  });
  const initializer = {
    checkpointerName: "agentfs",
    async createCheckpointer() {
      const afs = await AgentFS.open({ db, workspace: `suite-${handles.length}`, durability: "relaxed" });
      handles.push(afs);
      return createCheckpointer(afs);
    },
  };
  validate(initializer);
  deltaChannelHistoryTests(initializer);
});

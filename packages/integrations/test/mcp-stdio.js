import { AgentFS } from "@agentfs/core";
import { sqlite } from "@agentfs/db-sqlite";
import { createToolkit } from "@agentfs/toolkit";
import { serveStdio } from "../dist/mcp/index.js";

const afs = await AgentFS.open({ db: sqlite(process.argv[2]) });
const kit = await createToolkit({ filesystem: afs });
await serveStdio(kit).closed;
await kit.close();
await afs.close();

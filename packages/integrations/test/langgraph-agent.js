// One turn of a deepagents thread, in a process of its own: `node langgraph-agent.js <adapter> <url> <turn as JSON>`.
import { AgentFS } from "@agentfs/core";
import { openToolkit } from "@agentfs/toolkit/internal";
import { AIMessage } from "@langchain/core/messages";
import { fakeModel } from "@langchain/core/testing";
import { Command } from "@langchain/langgraph";
import { createDeepAgent } from "deepagents";
import { createBackend } from "../dist/deepagents/index.js";
import { createCheckpointer } from "../dist/langgraph/index.js";

const [adapter, url, turn] = process.argv.slice(2);
const { say, approve, calls = [] } = JSON.parse(turn);
const db = (await import(`@agentfs/db-${adapter}`))[adapter](url);
const afs = await AgentFS.open({ db });
const kit = await openToolkit({ filesystem: afs });

const model = fakeModel();
for (const [name, args] of calls)
  model.respond(new AIMessage({ content: "", tool_calls: [{ name, args, id: crypto.randomUUID() }] }));
model.respond(new AIMessage("Done."));
const checkpointer = createCheckpointer(afs);
const agent = createDeepAgent({ model, backend: createBackend(kit), checkpointer, interruptOn: { edit_file: true } });

const thread = { configurable: { thread_id: "chat" } };
const input = approve ? new Command({ resume: { decisions: [{ type: "approve" }] } }) : { messages: say };
await agent.invoke(input, thread);
const { config, values, next } = await agent.graph.getState(thread);
const said = values.messages.filter(({ type }) => type === "human").map(({ text }) => text);
console.log(JSON.stringify({ config, said, waits: next.length > 0 }));
await kit.close();
await afs.close();
await db.close();

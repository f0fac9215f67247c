// One agent, as a process of its own.
import { AgentFS } from "agentfs";
import { ANALYSTS } from "./analysts.js";
import { INDEX, runWithTools } from "./tools.js";

const [workspace, agent = ""] = process.argv.slice(2);
const analyst = ANALYSTS[agent];
if (!analyst) throw new Error(`there is no agent named ${agent}`);

await using afs = await AgentFS.open({ db: process.env.DATABASE_URL, workspace, agent });
const progress = afs.kv.namespace("progress");
await progress.set(agent, "working");
await runWithTools(afs, analyst.request, async (call) => {
  const { summary, lines } = await analyst.study(afs, call);
  await call("write_file", { path: `/reports/${agent}.md`, content: `# ${summary}\n\n${lines.join("\n")}\n` });
  // All the agents edit this file at about the same time, and no edit is lost.
  await call("edit_file", { path: INDEX, old_string: `${agent}: pending`, new_string: `${agent}: ${summary}` });
  return `Wrote /reports/${agent}.md: ${summary}.`;
});
await progress.set(agent, "done");

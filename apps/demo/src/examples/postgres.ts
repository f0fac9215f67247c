// Several agents on PostgreSQL, each on a connection of its own, share out a queue of work.
import { AgentFS } from "agentfs";

const db = process.env.DATABASE_URL;
if (!db) throw new Error("Set DATABASE_URL to a postgres:// URL");
const workspace = `example-${Date.now()}`;

async function work(agent: string): Promise<void> {
  await using afs = await AgentFS.open({ db, workspace, agent });
  const nextTask = () => afs.kv.namespace("queue").increment("taken");
  for (let task = await nextTask(); task <= 9; task = await nextTask()) {
    await afs.track("solve", { task }, () => afs.fs.appendFile("/results.txt", `task ${task}\n`));
  }
}

await Promise.all(["one", "two", "three"].map(work));
await using afs = await AgentFS.open({ db, workspace });
for (const { text, agent } of await afs.history.blame("/results.txt")) console.log(`${text} by agent ${agent}`);

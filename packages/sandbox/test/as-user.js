// Runs commands in a process of its own: as an ordinary user, or to be killed.
import { AgentFS } from "@agentfs/core";
import { sqlite } from "@agentfs/db-sqlite";
import { bubblewrap, createSandbox } from "../dist/index.js";

const { scratchDirectory, commands, limits } = JSON.parse(process.argv[2]);
const afs = await AgentFS.open({ db: sqlite(":memory:") });
if (process.getuid() === 0) {
  process.setgroups([]);
  process.setgid(65534);
  process.setuid(65534);
}
const sandbox = await createSandbox({ store: afs, executor: bubblewrap({ scratchDirectory }), limits });
const outputs = [];
for (const command of commands) {
  const run = async ({ id }) => ({ id, text: String((await sandbox.run(command)).stdout) });
  outputs.push(command === "undo" ? await afs.history.undo(outputs.at(-1).id) : await afs.track("execute", {}, run));
}
await sandbox.close();
console.log(JSON.stringify(outputs.map(({ text }) => text ?? "")));

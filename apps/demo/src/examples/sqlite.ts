// One agent on a SQLite file: files, keys and the record of its calls.
import { AgentFS } from "agentfs";

await using afs = await AgentFS.open({ db: ".agentfs/example.db", agent: "writer" });

const run = await afs.kv.increment("runs");
await afs.track("take_note", { run }, () => afs.fs.appendFile("/notes.md", `Run ${run}\n`));

console.log(await afs.fs.readFile("/notes.md", "utf8"));
console.log(await afs.tools.statistics("take_note"));

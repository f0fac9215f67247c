// On MySQL or MariaDB: a file and a key change together, and are taken back together.
import { AgentFS } from "agentfs";

const db = process.env.DATABASE_URL;
if (!db) throw new Error("Set DATABASE_URL to a mysql:// URL");
await using afs = await AgentFS.open({ db, workspace: `example-${Date.now()}` });

const call = await afs.track("publish", { version: 1 }, async ({ id }) => {
  await afs.transaction(async ({ fs, kv }) => {
    await fs.writeFile("/site/index.html", "<h1>Hello</h1>");
    await kv.set("published", 1);
  });
  return id;
});
console.log("published:", await afs.fs.exists("/site/index.html"), await afs.kv.get("published"));

await afs.history.undo(call);
console.log("after undo:", await afs.fs.exists("/site/index.html"), await afs.kv.get("published"));

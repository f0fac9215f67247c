// Has SQLite rewrite a database that is larger than its page cache.
import { randomBytes } from "node:crypto";
import { AgentFS } from "agentfs";
import { sqlite } from "agentfs/sqlite";

const db = sqlite(process.argv[2], { key: process.env.WORKER_KEY });
const afs = await AgentFS.open({ db, durability: "relaxed" });
await afs.fs.writeFile("/large", randomBytes(20 << 20));
await afs.fs.writeFile("/secret", "secret");
await afs.history.purge({ path: "/secret" });
await afs.close();
await db.close();

// Makes ten edits of /a at once, as one of two processes that do so.
import { AgentFS } from "@agentfs/core";
import { createToolkit } from "@agentfs/toolkit";

const [from, adapter, location, workspace] = process.argv.slice(2);
const db = adapter === "disk" ? undefined : (await import(`@agentfs/db-${adapter}`))[adapter](location);
const afs = db && (await AgentFS.open({ db, workspace }));
const turn = (await createToolkit({ filesystem: afs ?? { baseDirectory: location } })).turn({ trust: "agent" });

const numbers = Array.from({ length: 10 }, (_, i) => Number(from) + i);
const results = await Promise.all(
  numbers.map((n) => turn.call("edit_file", { path: "/a", old_string: `todo ${n};`, new_string: `done ${n};` })),
);
await afs?.close();
await db?.close();
const failed = results.find(({ isError }) => isError);
if (failed) throw new Error(failed.text);

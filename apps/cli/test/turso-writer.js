// Fills a database with Turso's own SDK, and ends without closing it, so that the last writes are only in the log.
import { AgentFS } from "agentfs-sdk";

const agent = await AgentFS.open({ path: process.argv[2] });
await agent.fs.writeFile("/docs/é.md", "hello\n");
await agent.fs.writeFile("/blob", Buffer.alloc(1_300_000, "0123456789\xff", "latin1"));
await agent.fs.writeFile("/empty", "");
await agent.fs.writeFile(`/${"n".repeat(300)}`, "too long a name");
await agent.fs.mkdir("/bare");
await agent.fs.symlink("docs/é.md", "/link");
await agent.fs.writeFile("/sparse", "start");
await (await agent.fs.open("/sparse")).truncate(10_000);
await agent.tools.record("search", 1_700_000_000, 1_700_000_002, { q: "a" }, { hits: 1 });
await agent.tools.record("fetch", 1_700_000_010, 1_700_000_011, { url: "u" }, undefined, "refused");
await agent.tools.start("think", {});
await agent.kv.set("last", { written: [1, null] });
process.kill(process.pid, "SIGKILL");

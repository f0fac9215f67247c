// Writes the fixtures of the present format, into a folder that must be new: a released one is never rewritten.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Server } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { type Dump, dumpMysql, dumpPostgres, dumpSqlite } from "./dump.js";

/** History, forks and each kind of row. The test knows what it does. */
async function fill(db: string): Promise<string> {
  await using afs = await AgentFS.open({ db, agent: "writer" });
  const { fs, kv, history } = afs;
  await fs.writeFile("/pruned", "early");
  await history.snapshot("first");
  await fs.remove("/pruned");
  await fs.writeFile("/docs/plán 🐢.md", "one\ntwo\nthree\n", { mode: 0o755 });
  await history.prune({ before: 3 });

  await afs.track("edit", { path: "/docs" }, async () => {
    await fs.update("/docs/plán 🐢.md", (text) => `${text}`.replace("one", "ONE"));
    return afs.track("nested", null, () => kv.set("json", { list: [1, "\0"] }).then(() => "done"), {
      externalId: "call_1",
    });
  });
  await afs.track("fails", {}, () => Promise.reject(new Error("no luck"))).catch(() => {});
  await afs.tools.start("pending", {});
  await afs.transaction(async () => {
    await fs.writeFile("/large", Buffer.alloc(300_000, "chunks"));
    await fs.write("/large", "patch", { offset: 400_000 });
    await fs.symlink("docs", "/link");
    for (let i = 0; i < 130; i++) await fs.mkdir(`/many/${i}`);
    await kv.namespace("shared").set("bytes", Buffer.of(0, 255), { ttlMs: 2 ** 45 });
  });
  await afs.withLock("job", () => {});

  await using merged = await afs.fork("merged");
  await merged.track("extend", {}, () => merged.fs.appendFile("/docs/plán 🐢.md", "four\n"));
  await afs.merge("merged");
  await afs.workspaces.delete("merged");
  await using fork = await afs.fork("fork");
  await fork.fs.remove("/many");
  await using deep = await fork.fork("deep");
  await deep.fs.rename("/docs", "/papers");
  await fs.truncate("/large", 10);
  return db;
}

const [name] = process.argv.slice(2);
if (!name) throw new Error("Name the format, as in: format-2");
const folder = fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
mkdirSync(folder);
const save = (backend: string, dump: Dump) =>
  writeFileSync(join(folder, `${backend}.json.gz`), gzipSync(JSON.stringify(dump)));

const scratch = mkdtempSync(join(tmpdir(), "agentfs-formats-"));
save("sqlite", dumpSqlite(await fill(join(scratch, "agent.db"))));
rmSync(scratch, { recursive: true });
for (const kind of ["postgres", "mysql", "mariadb"] as const) {
  const server = await Server.start(kind);
  const url = await fill((await server.createDatabase()).url);
  save(kind, await (kind === "postgres" ? dumpPostgres(server, url) : dumpMysql(url)));
  await server.stop();
}

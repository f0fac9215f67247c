// Writes the fixtures of the present format, into a folder that must be new: a released one is never rewritten.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Server } from "@agentfs/test-servers";
import { type Dump, dumpMysql, dumpPostgres, dumpSqlite } from "./dump.js";
import { bucketOver, fillFirst, fillSecond } from "./fill.js";

const [name] = process.argv.slice(2);
if (!name) throw new Error("Name the format, as in: format-3");
const folder = fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
mkdirSync(folder);

async function save(backend: string, url: string, dump: () => Dump | Promise<Dump>): Promise<void> {
  const objects = {};
  await fillFirst(url);
  const checkpoint = await fillSecond(url, bucketOver(objects));
  writeFileSync(join(folder, `${backend}.json.gz`), gzipSync(JSON.stringify(await dump())));
  writeFileSync(join(folder, `${backend}.outside.json.gz`), gzipSync(JSON.stringify({ objects, checkpoint })));
}

const scratch = mkdtempSync(join(tmpdir(), "agentfs-formats-"));
const path = join(scratch, "agent.db");
await save("sqlite", path, () => dumpSqlite(path));
rmSync(scratch, { recursive: true });
for (const kind of ["postgres", "mysql", "mariadb"] as const) {
  const server = await Server.start(kind);
  const { url } = await server.createDatabase();
  await save(kind, url, () => (kind === "postgres" ? dumpPostgres(server, url) : dumpMysql(url)));
  await server.stop();
}

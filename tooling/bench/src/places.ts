import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Server, startable } from "@agentfs/test-servers";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "agentfs-bench-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function folder(): string {
  return mkdtempSync(join(scratch, "f"));
}

/** Runs `work` on an empty database of each backend. Servers keep their data on disk, and sync every commit. */
export async function onBackends(sqlite: boolean, work: (name: string, url: string) => Promise<void>): Promise<void> {
  if (sqlite) {
    const place = folder();
    await work("sqlite", join(place, "agent.db")).finally(() => rmSync(place, { recursive: true }));
  }
  for (const kind of startable("postgres", "mysql", "mariadb")) {
    const server = await Server.start(kind, { durable: true });
    try {
      await work(kind, (await server.createDatabase()).url);
    } finally {
      await server.stop();
    }
  }
}

function* filesUnder(top: string, path = ""): Generator<string> {
  for (const entry of readdirSync(join(top, path), { withFileTypes: true })) {
    if (entry.isDirectory()) yield* filesUnder(top, join(path, entry.name));
    else if (entry.isFile()) yield join(path, entry.name);
  }
}

/** A copy of the first text files of this repository's installed packages, none over 1 MiB. */
export function realTree(enough: (files: number, bytes: number) => boolean) {
  const [source, top] = [join(ROOT, "node_modules/.pnpm"), folder()];
  const tree = { top, files: [] as string[], bytes: 0 };
  for (const path of filesUnder(source)) {
    const { size } = statSync(join(source, path));
    if (size > 1 << 20 || readFileSync(join(source, path)).includes(0)) continue;
    mkdirSync(dirname(join(top, path)), { recursive: true });
    copyFileSync(join(source, path), join(top, path));
    tree.bytes += size;
    if (enough(tree.files.push(path), tree.bytes)) return tree;
  }
  throw new Error("the installed packages do not make a large enough tree");
}

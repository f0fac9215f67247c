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

/** Runs `work` on each kind of server. It keeps its data on disk, and syncs every commit. */
export async function onServers(work: (name: string, newDatabase: () => Promise<string>) => Promise<void>) {
  for (const kind of startable("postgres", "mysql", "mariadb")) {
    const server = await Server.start(kind, { durable: true });
    try {
      await work(kind, async () => (await server.createDatabase()).url);
    } finally {
      await server.stop();
    }
  }
}

/** Runs `work` on an empty database of each backend. */
export async function onBackends(work: (name: string, url: string) => Promise<void>): Promise<void> {
  const place = folder();
  await work("sqlite", join(place, "agent.db")).finally(() => rmSync(place, { recursive: true }));
  await onServers(async (name, newDatabase) => work(name, await newDatabase()));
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

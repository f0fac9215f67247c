import { lstatSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AgentFS } from "agentfs";
import { onTestFinished } from "vitest";

export function hostFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "agentfs-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A handle on a fresh database, which goes when the test ends. */
export async function openOn(backend?) {
  const { url, drop } = backend ? await backend.create() : { url: ":memory:", drop() {} };
  const afs = await AgentFS.open({ db: url });
  onTestFinished(() => afs.close().then(drop));
  return { afs, url };
}

/** One line for each entry of a host tree. Links are not followed. */
export function describeHost(top, summarise = String, folder = "") {
  return readdirSync(join(top, folder))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      const host = join(top, path);
      const stats = lstatSync(host);
      const body = stats.isFile() ? summarise(readFileSync(host)) : stats.isSymbolicLink() ? readlinkSync(host) : "";
      const line = { path, mode: stats.mode, mtimeMs: stats.mtimeMs, body };
      return stats.isDirectory() ? [line, ...describeHost(top, summarise, path)] : [line];
    });
}

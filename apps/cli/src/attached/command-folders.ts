import { existsSync } from "node:fs";
import { ancestors } from "@agentfs/tree";
import type { AgentFS, Skipped, SyncResult } from "agentfs";
import { hasCode, withHint } from "../failure.js";
import type { Output } from "../terminal/output.js";
import { describeSkipped, describeSyncConflicts, FolderSession } from "./folder-session.js";
import { openAttached } from "./open.js";
import { type Attached, allRecords } from "./record.js";

/** The folders that a command syncs: the one that it runs in, and those of any other workspace that it names, such as a fork. */
export class CommandFolders {
  readonly #home: Attached;
  readonly #out: Output;
  readonly #sessions = new Map<string, Promise<FolderSession>>();
  /** Each workspace's revision before the command changed it. */
  readonly #before = new Map<string, number>();

  constructor(home: Attached, out: Output) {
    this.#home = home;
    this.#out = out;
  }

  session(attached = this.#home): Promise<FolderSession> {
    const session =
      this.#sessions.get(attached.root) ??
      openAttached(attached).then(
        (open) => new FolderSession(attached, open),
        (error) => {
          this.#sessions.delete(attached.root);
          throw hasCode(error, "ENOENT") ? withHint(error, "`agentfs attach` makes it anew.") : error;
        },
      );
    this.#sessions.set(attached.root, session);
    return session;
  }

  /** Brings the folders' changes into the workspace, so that the command sees them as they are now. */
  async save(workspace: string): Promise<void> {
    for (const result of await this.#each(workspace, (session) => session.sync({ saveOnly: true }))) {
      if (!this.#before.has(workspace)) this.#before.set(workspace, result.revision);
      this.#out.note(...describeSyncConflicts(result));
    }
  }

  /** Writes the workspace's changes to its folders, and tells of what did not get there. No diff shows a `purged` path. */
  async write(workspace: string, purged?: string): Promise<Pick<SyncResult, "conflicts" | "skipped">> {
    const before = this.#before.get(workspace);
    this.#before.delete(workspace);
    const results = await this.#each(workspace, async (session) => {
      const result = await session.sync();
      const { revision, skipped } = result;
      const changed = skipped.length > 0 ? await changedPaths(session.afs, before ?? revision, revision) : [];
      await session.prune();
      return { ...result, skipped: concerning(purged ? [purged, ...changed] : changed, skipped) };
    });
    const skipped = results.flatMap((result) => result.skipped);
    this.#out.note(...describeSkipped(skipped), ...results.flatMap(describeSyncConflicts));
    return { skipped, conflicts: results.flatMap((result) => result.conflicts) };
  }

  async list(workspace: string): Promise<{ root: string; path: string }[]> {
    return this.#attachedTo(workspace).map(({ root, path }) => ({ root, path }));
  }

  /** A folder that was tried out and thrown away does not count. */
  #attachedTo(workspace: string): Attached[] {
    if (workspace === this.#home.workspace) return [this.#home];
    return allRecords().filter(
      (other) =>
        !other.isDetached && other.db === this.#home.db && other.workspace === workspace && existsSync(other.root),
    );
  }

  async #each(workspace: string, sync: (session: FolderSession) => Promise<SyncResult>): Promise<SyncResult[]> {
    if (workspace === this.#home.workspace) return [await sync(await this.session())];
    const results: SyncResult[] = [];
    for (const other of this.#attachedTo(workspace)) {
      try {
        results.push(await sync(await this.session(other)));
      } catch (error) {
        if (!hasCode(error, "ENOENT")) throw error;
        this.#out.note(`Left ${other.root} as it is: ${error.reason}.`);
      }
    }
    return results;
  }

  async close(): Promise<void> {
    for (const session of this.#sessions.values()) await (await session).close();
  }
}

/** What was left out all along is no news after each command. */
function concerning(changed: readonly string[], skipped: readonly Skipped[]): Skipped[] {
  const exact = new Set(changed);
  const above = new Set(changed.flatMap((path) => [...ancestors(path)]));
  return skipped.filter(({ path }) => above.has(path) || [path, ...ancestors(path)].some((each) => exact.has(each)));
}

async function changedPaths(afs: AgentFS, from: number, to: number): Promise<string[]> {
  try {
    return (await afs.history.diff(from, to)).files.flatMap(({ path, from }) => (from ? [path, from] : path));
  } catch (error) {
    if (hasCode(error, "EPRUNED")) return ["/"];
    throw error;
  }
}

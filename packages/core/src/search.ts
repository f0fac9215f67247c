// Search is loaded on first use, so a program that never searches pays only for its tables' definitions.
import { AgentFSError, type Reader } from "@agentfs/db";
import { checkInteger, checkName, checkOptions, getOne, scanAll } from "@agentfs/db/internal";
import type { Embedding } from "@agentfs/search";
import { owners } from "@agentfs/search/tables/internal";
import type { Upkeep, WorkspaceRow } from "@agentfs/workspace/internal";

let loaded: Promise<typeof import("@agentfs/search/internal")> | undefined;

export function loadSearch() {
  loaded ??= import("@agentfs/search/internal");
  return loaded;
}

export function checkEmbedding(embedding: Embedding | undefined): void {
  if (embedding === undefined) return;
  checkOptions(embedding, "search", ["embed", "model", "timeoutMs"]);
  if (typeof embedding.embed !== "function") throw new AgentFSError("EINVAL", "search.embed must be a function");
  checkName(embedding.model, "search.model");
  if (embedding.timeoutMs !== undefined) checkInteger(embedding.timeoutMs, "search.timeoutMs", 1, 2 ** 31 - 1);
}

/**
 * Call it after rows of files have been deleted. It takes their words and vectors out of the search index. It always
 * looks at the workspaces that were purged or deleted, and `suspects` picks the others that may have lost rows.
 */
export async function sweepSearch(upkeep: Upkeep, suspects: (workspace: number) => boolean = () => false) {
  const all = await scanAll(upkeep.db, owners, { prefix: [upkeep.family] });
  if (all.length > 0) await (await loadSearch()).sweepIndex(upkeep, all, suspects);
}

/** What the index of a workspace's own files takes. */
export async function searchBytes(db: Reader, { family, id }: WorkspaceRow): Promise<number> {
  return (await getOne(db, owners, [family, id])) ? (await loadSearch()).indexBytes(db, family, id) : 0;
}

import { type AgentFS, AgentFSError, type ErrorCode, type Layers, type SyncResult } from "agentfs";
import type { ToolkitSummary } from "agentfs/toolkit";
import { z } from "zod";

export interface ConsoleFolders {
  /** Saves what has changed in the workspace's folders. It is called before the workspace is shown or changed. */
  save(workspace: string): Promise<void>;
  /** Writes a change to them, and gives what did not get there. */
  write(workspace: string): Promise<Pick<SyncResult, "conflicts" | "skipped">>;
  /** The workspace's folders on the host, each with the path in the workspace that it stands for. */
  list?(workspace: string): Promise<{ root: string; path: string }[]>;
}

export interface Settings {
  readonly afs: AgentFS;
  readonly readOnly: boolean;
  readonly capabilities: ToolkitSummary | undefined;
  readonly folders?: ConsoleFolders;
}

/** The agent to which the console's own changes are attributed. */
const AGENT = "console";

export const count = z.number().int().nonnegative();

export function parse<T>(schema: z.ZodType<T>, given: unknown): T {
  const { success, data, error } = schema.safeParse(given);
  if (success) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join(".") || "the request"}: ${message}`);
  throw new AgentFSError("EINVAL", faults.join("; "));
}

/** No handle is kept between requests, since a workspace may be deleted, and its name used again. */
export async function inWorkspace<T>(
  home: AgentFS,
  { workspace = home.workspace, writes = false }: { workspace?: string; writes?: boolean },
  work: (afs: AgentFS) => Promise<T>,
): Promise<T> {
  if (workspace === home.workspace && !writes) return work(home);
  await using afs = await home.workspaces.open(workspace, { agent: AGENT });
  return await work(afs);
}

export async function layersAt(afs: AgentFS, ref: string | undefined): Promise<Layers> {
  return ref === undefined ? afs : afs.history.at(ref);
}

/** One row more than a page is read, which tells whether another page follows. */
export async function pageOf<T>(size: number, read: (limit: number) => Promise<T[]>) {
  const rows = await read(size + 1);
  return { rows: rows.slice(0, size), more: rows.length > size };
}

/** A page of a list that is already whole. */
export function sliceOf<T>(all: readonly T[], offset: number, size: number) {
  return { rows: all.slice(offset, offset + size), offset, size, total: all.length };
}

/** For `catch`: gives nothing in place of an error with one of these codes. */
export function unless(...codes: ErrorCode[]) {
  return (error: unknown): undefined => {
    if (error instanceof AgentFSError && codes.includes(error.code)) return undefined;
    throw error;
  };
}

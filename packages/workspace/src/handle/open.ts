import { type AgentDB, AgentFSError, type Durability, type Schema } from "@agentfs/db";
import { checkFlags, checkInteger, checkName, checkOptions, hasCode, openForReading } from "@agentfs/db/internal";
import { ensureWorkspace, findWorkspace, requireWorkspace } from "../catalog/catalog.js";
import type { Quota } from "../commit/quota.js";
import { workspaceSchema } from "../rows/tables.js";
import { Engine } from "./engine.js";
import { Lifetime } from "./lifetime.js";
import { Session, type SessionSettings } from "./session.js";

export interface WorkspaceOptions {
  /** Tags revisions and calls, and is the default key namespace. Default `"default"`. */
  readonly agent?: string;
  /** Default `"main"`. */
  readonly workspace?: string;
  /** Refuses every write with `EROFS`, and creates nothing. */
  readonly readOnly?: boolean;
  /** With `false`, a missing workspace gives `ENOENT` and is not created. */
  readonly create?: boolean;
  readonly durability?: Durability;
}

export const WORKSPACE_OPTIONS = ["agent", "workspace", "readOnly", "create", "durability"] as const;

export function settingsOf(options: WorkspaceOptions & { quota?: Quota }): SessionSettings {
  const { agent = "default", workspace = "main", readOnly = false, durability = "full", quota } = options;
  checkName(workspace, "a workspace name");
  checkFlags({ readOnly, create: options.create });
  if (durability !== "full" && durability !== "relaxed") {
    throw new AgentFSError("EINVAL", 'durability must be "full" or "relaxed"');
  }
  if (quota !== undefined) {
    checkOptions(quota, "quota", ["maxBytes", "maxFiles", "maxStoredBytes"]);
    for (const [name, limit] of Object.entries(quota)) if (limit !== undefined) checkInteger(limit, `quota.${name}`);
  }
  return { agent: checkName(agent, "an agent name"), readOnly, durability, quota: quota && { ...quota } };
}

/** Opens the workspace on its own tables and those of `schemas`. Read through `engine.db`, which may not be `db`. */
export async function openSession(
  db: AgentDB,
  schemas: readonly Schema[],
  options: WorkspaceOptions & { quota?: Quota },
  beforeCreating?: (name: string) => Promise<void>,
): Promise<Session> {
  const settings = settingsOf(options);
  if (typeof db?.migrate !== "function") throw new AgentFSError("EINVAL", "db must be an AgentDB");
  const { workspace = "main" } = options;
  const usable = await prepareTables(db, schemas, options);
  const mayCreate = !settings.readOnly && options.create !== false;
  let row = await (mayCreate ? findWorkspace(usable, workspace) : requireWorkspace(usable, workspace));
  if (!row) await beforeCreating?.(workspace);
  row ??= await ensureWorkspace(usable, workspace);
  return new Session(await Engine.acquire(usable, row), new Lifetime(), settings);
}

/** Migrates, or for a read-only handle gives a database that reads an older format as it lies. */
async function prepareTables(db: AgentDB, schemas: readonly Schema[], { readOnly, create }: WorkspaceOptions) {
  if (readOnly) return openForReading(db, [workspaceSchema, ...schemas]);
  if (create === false) {
    // Only an absent layer is an obstacle here: an older one is migrated below, and a newer one refused.
    await db.migrate([workspaceSchema], { readOnly: true }).catch((error) => {
      if (!hasCode(error, "EFORMAT")) throw error;
    });
  }
  await db.migrate([workspaceSchema, ...schemas]);
  return db;
}

/** Waits for running operations. The database stays open. */
export function closeSession(session: Session, finish?: () => Promise<void>): Promise<void> {
  return session.lifetime.close(async () => {
    try {
      await finish?.();
    } finally {
      session.engine.release();
    }
  });
}

export interface Closable extends AsyncDisposable {
  /** Waits for running operations. Later ones give `ECLOSED`. */
  close(): Promise<void>;
}

export function closable<T extends object>(layer: T, session: Session): T & Closable {
  const close = () => closeSession(session);
  return Object.assign(layer, { close, [Symbol.asyncDispose]: close });
}

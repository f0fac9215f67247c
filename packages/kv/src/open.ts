import type { AgentDB } from "@agentfs/db";
import { checkName, checkOptions } from "@agentfs/db/internal";
import type { Closable, WorkspaceOptions } from "@agentfs/workspace";
import { closable, openSession, WORKSPACE_OPTIONS } from "@agentfs/workspace/internal";
import { KeyValue } from "./key-value.js";
import { kvSchema } from "./tables.js";

export interface KvOptions extends WorkspaceOptions {
  /** Default: the agent's name. */
  readonly namespace?: string;
}

/** Opens the key-value store alone. Closing it leaves `db` open. */
export async function openKv(db: AgentDB, options: KvOptions = {}): Promise<KeyValue & Closable> {
  checkOptions(options, "the options of openKv", [...WORKSPACE_OPTIONS, "namespace"]);
  if (options.namespace !== undefined) checkName(options.namespace, "a namespace");
  const session = await openSession(db, [kvSchema], options);
  return closable(new KeyValue(session, options.namespace ?? session.settings.agent), session);
}

// The hooks' part of attach, status, detach and undo.
import { rmSync } from "node:fs";
import { isDatabaseFile } from "@agentfs/host";
import type { AgentFS } from "agentfs";
import { type Attached, readRecord } from "../attached/record.js";
import { hasKey } from "../encryption.js";
import { UNCLEAR } from "../hooks/books.js";
import type { Client } from "../hooks/clients/client.js";
import { CLIENTS } from "../hooks/clients/index.js";
import { fieldsOf } from "../hooks/events.js";
import { describeUnclear } from "../hooks/health.js";
import { noteFile } from "../hooks/notes.js";
import { checkSettings, faultOf, install, installedClients, mentionsUs, uninstall } from "../hooks/settings/install.js";

/** Those that were asked for, and those whose hooks are there already and may name another copy of agentfs. */
export function clientsToHook(attached: Attached, asked: readonly Client[]): Client[] {
  const present = installedClients(attached).filter((client) => mentionsUs(attached.root, client));
  const clients = CLIENTS.filter((client) => asked.includes(client) || present.includes(client));
  for (const client of clients) checkSettings(attached.root, client);
  return clients;
}

/** Calls that were left open in another workspace, or before a `detach`, have no claim to what has changed since. */
export function forgetCallsElsewhere(attached: Attached): void {
  const earlier = readRecord(attached.state);
  if (earlier?.db === attached.db && earlier.workspace === attached.workspace && !earlier.isDetached) return;
  rmSync(noteFile(attached, "journal"), { force: true });
}

/** Gives what to tell the user. */
export async function addHooks(attached: Attached, clients: readonly Client[]): Promise<string[]> {
  const lines: string[] = [];
  for (const client of clients) {
    const { name, file, advice } = client;
    const isNew = await install(attached, client);
    lines.push(isNew ? `Added hooks for ${name} to ${file}. ${advice}` : `The hooks for ${name} are in ${file}.`);
    const fault = faultOf(attached, client);
    if (fault) lines.push(`They will not fire: ${fault}.`);
  }
  if (clients.length > 0 && hasKey() && isDatabaseFile(attached.db)) {
    lines.push("The key is stored nowhere, so start the agent with AGENTFS_KEY set.");
  }
  rmSync(noteFile(attached, "failure"), { force: true });
  return lines;
}

/** Gives the files that they were in. */
export async function removeHooks(attached: Attached): Promise<string[]> {
  const files: string[] = [];
  for (const client of CLIENTS) if (await uninstall(attached, client)) files.push(client.file);
  return files;
}

/** What undoing a run leaves, because it may be the user's. */
export async function unclearOf(afs: AgentFS, run: string): Promise<string[]> {
  const calls = await afs.tools.recent({ name: UNCLEAR });
  const concerns = (params: unknown) => [fieldsOf(params).runs].flat().includes(run);
  return calls.filter(({ params }) => concerns(params)).map(({ id }) => describeUnclear(id));
}

import { AgentFS } from "agentfs";
import { loadToolkit } from "agentfs/internal";
import type { Toolkit, ToolkitOptions, ToolkitSummary } from "agentfs/toolkit";
import type { Access, Context } from "./context.js";
import { storesOf } from "./settings.js";

export function namesFiles({ filesystem, mounts }: ToolkitOptions): boolean {
  return Boolean(filesystem || mounts);
}

/** The configured tools, or else the file tools over the workspace. */
export async function openKit(context: Context, config: ToolkitOptions, access: Access): Promise<Toolkit> {
  const { openToolkit } = await loadToolkit();
  // Calls on host folders have no store to be recorded in, and go to the workspace.
  const own = storesOf(config).length === 0 ? await context.open(access) : undefined;
  const options = namesFiles(config) ? { ...config, recorder: own } : { vision: true, ...config, filesystem: own };
  const kit = await openToolkit(options, (store) =>
    AgentFS.open({ ...store, create: access === "create" || store.db === ":memory:" }),
  );
  return context.keep(kit);
}

/** A summary depends on the settings alone, so each store has a stand-in, and no database is opened or created. */
export async function summarize(context: Context): Promise<ToolkitSummary> {
  const { config, place } = await context.settings();
  const { openToolkit } = await loadToolkit();
  const standIn = ({ workspace }: { workspace?: string }) => AgentFS.open({ db: ":memory:", workspace });
  const options = namesFiles(config)
    ? config
    : { vision: true, ...config, filesystem: context.keep(await standIn(place)) };
  const kit = await openToolkit(options, standIn);
  const summary = kit.summary();
  await kit.close();
  return summary;
}

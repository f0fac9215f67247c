import type { WorkspaceInfo } from "agentfs";
import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { reading, writing } from "./define.js";
import { count, sliceOf } from "./endpoint.js";

const PAGE_ROWS = 50;
const WATCHED_CALLS = 5;

/** Asked as the page loads. A folder that cannot be saved is no reason to keep someone from looking. */
export const session = reading({}, async ({ settings: { afs, readOnly, capabilities, folders } }) => {
  await folders?.save(afs.workspace).catch(() => {});
  return { home: afs.workspace, readOnly, capabilities };
});

/**
 * Asked every second: when the answer changes, the page reads again what it shows.
 * Calls and runs make no revision, so they are watched apart from it.
 */
export const pulse = reading({}, async ({ afs }) => {
  const { tools, runs } = afs;
  const latest = [...(await tools.recent(WATCHED_CALLS)), ...(await runs.list({ limit: WATCHED_CALLS }))];
  const running = await tools.timeline({ status: "pending", bucketMs: 2 ** 36 });
  return {
    ...(await new Inspector(afs).head()),
    calls: [...latest.map(({ id, status }) => id + status), ...running.map(({ pending }) => pending)].join(),
  };
});

export const workspaces = reading(
  { offset: count.default(0), name: z.string().default("") },
  async ({ afs }, { offset, name }) => {
    const all = new Map((await afs.workspaces.list()).map((each) => [each.name, each]));
    const eldest = (name: string): WorkspaceInfo | undefined => {
      const info = all.get(name);
      return info?.parent ? eldest(info.parent) : info;
    };
    // The family of a fork whose parent was deleted cannot be told from here, so the merge itself is left to say.
    const mayBeRelated = (name: string) => {
      const [ours, theirs] = [eldest(afs.workspace), eldest(name)];
      return ours === theirs || ours?.forkedAt !== null || theirs?.forkedAt !== null;
    };
    const found = [...all.values()].filter((each) => each.name.toLowerCase().includes(name.toLowerCase()));
    const page = sliceOf(found, offset, PAGE_ROWS);
    const rows = page.rows.map((each) => ({
      ...each,
      mergeable: each.name !== afs.workspace && mayBeRelated(each.name),
    }));
    return { ...page, rows };
  },
);

export const snapshots = reading({ offset: count.default(0) }, async ({ afs }, { offset }) =>
  sliceOf((await afs.history.snapshots()).toReversed(), offset, PAGE_ROWS),
);

export const snapshot = writing({ name: z.string() }, async ({ afs, settings }, { name }) => {
  await settings.folders?.save(afs.workspace);
  return afs.history.snapshot(name);
});

export const dropSnapshot = writing({ name: z.string() }, async ({ afs }, { name }) => {
  await afs.history.dropSnapshot(name);
  return { name };
});

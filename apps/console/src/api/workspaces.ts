import { z } from "zod";
import { count, reading, sliceOf, writing } from "./endpoint.js";

const PAGE_ROWS = 50;
const WATCHED_CALLS = 5;

export const session = reading({}, async ({ settings: { afs, readOnly, capabilities } }) => ({
  home: afs.workspace,
  readOnly,
  capabilities,
}));

/**
 * Asked every second: when the answer changes, the page reads again what it shows.
 * Calls make no revision, so they are watched apart from it.
 */
export const pulse = reading({}, async ({ afs: { history, tools } }) => {
  const latest = await tools.recent(WATCHED_CALLS);
  const running = await tools.timeline({ status: "pending", bucketMs: 2 ** 36 });
  return {
    revision: await history.head(),
    calls: [...latest.map(({ id, status }) => id + status), ...running.map(({ pending }) => pending)].join(),
  };
});

export const workspaces = reading({ offset: count.default(0) }, async ({ afs }, { offset }) =>
  sliceOf(await afs.workspaces.list(), offset, PAGE_ROWS),
);

export const snapshots = reading({ offset: count.default(0) }, async ({ afs }, { offset }) =>
  sliceOf((await afs.history.snapshots()).toReversed(), offset, PAGE_ROWS),
);

export const snapshot = writing({ name: z.string() }, ({ afs }, { name }) => afs.history.snapshot(name));

import { AgentFSError } from "@agentfs/db";
import { backends } from "@agentfs/test-servers";
import { expect, it, onTestFinished, vi } from "vitest";
import { freshDatabase, observed } from "./database.js";

/** Watchers on one connection, two to a workspace, and a writer to the last workspace on another. */
async function watching(count) {
  const { db, open } = await freshDatabase(backends[0]);
  const site = { reads: 0, error: undefined };
  const shared = observed(db, () => {
    site.reads++;
    if (site.error) throw site.error;
  });
  const handles = [];
  for (let i = 0; i < count / 2; i++) handles.push(await open({ db: shared, workspace: `w${i}` }));
  const writer = await open({ workspace: handles.at(-1).workspace });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const steps = handles.flatMap(({ history }) => [history.watch().next(), history.watch().next()]);
  // Each reads its head twice before it waits.
  for (site.reads = 0; site.reads < 2 * count; ) await new Promise(setImmediate);
  await new Promise(setImmediate);
  return { site, handles, writer, steps };
}

it("idle watchers share one read, hear within 100 ms, and leave no timer", async () => {
  const { site, handles, writer, steps } = await watching(40);
  site.reads = 0;
  await vi.advanceTimersByTimeAsync(1000);
  expect(site.reads).toBeLessThanOrEqual(20);
  await writer.kv.set("news", 1);
  await vi.advanceTimersByTimeAsync(100);
  expect(await Promise.all(steps.slice(-2))).toMatchObject([{ value: { revision: 1 } }, { value: { revision: 1 } }]);
  await Promise.all(handles.map((handle) => handle.close()));
  expect([(await steps[0]).done, vi.getTimerCount()]).toEqual([true, 0]);
});

it("gives every idle watcher the error of a read that fails", async () => {
  const { site, steps } = await watching(4);
  const settled = Promise.allSettled(steps);
  site.error = new AgentFSError("EUNAVAILABLE", "gone");
  await vi.advanceTimersByTimeAsync(100);
  site.error = undefined;
  expect((await settled).map(({ reason }) => reason.code)).toEqual(steps.map(() => "EUNAVAILABLE"));
});

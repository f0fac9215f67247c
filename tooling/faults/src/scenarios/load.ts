import assert from "node:assert/strict";
import { AgentFS } from "agentfs";
import { audit } from "../audit.js";
import { connect } from "../connect.js";
import { type Orders, withCrew } from "../crew.js";
import { mixedCrew, type Scenario, type Settings, type Site, withDatabase } from "../scenario.js";
import { prepared } from "../verify.js";

/** Increments, appends, edits, transactions and crossing renames. With nothing broken, none may fail. */
export async function runLoad(urls: readonly string[], { seed, quick, timed }: Settings): Promise<string> {
  const place = await prepared(urls[0] as string, "load");
  const crew = mixedCrew(8, seed, { ...place, count: quick ? 15 : 250 });
  const spread = crew.map((orders, i): Orders => ({ ...orders, url: urls[i % urls.length] as string }));
  const attempts = await withCrew(spread, async (writers) => {
    await Promise.all(writers.map((writer) => writer.finished()));
  });
  return audit(urls, place.workspace, attempts, { timed });
}

export function load(site: Site): Scenario {
  return {
    name: `${site.name}: 8 processes on one workspace`,
    run: (settings) => withDatabase(site, (url) => runLoad([url], settings)),
  };
}

export function manyWorkspaces(site: Site): Scenario {
  return {
    name: `${site.name}: many workspaces on one pool`,
    run: ({ quick }) =>
      withDatabase(site, async (url) => {
        const db = await connect(url);
        const count = quick ? 50 : 1000;
        const started = performance.now();
        await (await AgentFS.open({ db })).close();
        const names = Array.from({ length: count }, (_, i) => `tenant-${i}`);
        const handles = await Promise.all(names.map((workspace) => AgentFS.open({ db, workspace })));
        await Promise.all(handles.map((afs) => afs.track("write", {}, () => afs.fs.appendFile("/own", afs.workspace))));
        const seconds = ((performance.now() - started) / 1000).toFixed(1);
        for (const afs of handles) {
          assert.equal(await afs.fs.readFile("/own", "utf8"), afs.workspace);
          assert.deepEqual([(await afs.tools.recent()).length, (await afs.check()).ok], [1, true]);
          await afs.close();
        }
        await db.close();
        return `${count} opened and written at once, in ${seconds} s`;
      }),
  };
}

import assert from "node:assert/strict";
import type { AgentFS, Layers } from "@agentfs/core";
import { assertClean, collect } from "./helpers.js";
import type { HandleOptions, TestCase, TestDatabase } from "./test-case.js";

/** Where a case plays. Wherever that is, the case cannot tell it from an ordinary workspace. */
export interface Scene extends Layers {
  readonly afs: AgentFS;
  /** Another handle on the same files and keys. */
  open(options?: HandleOptions): Promise<AgentFS>;
  /** The same, with a connection of its own. */
  apart(options?: HandleOptions): Promise<AgentFS>;
}

export interface SceneCase {
  readonly name: string;
  /** What the case starts from. In a fork it is inherited, not written. */
  readonly given?: Readonly<Record<string, string>> | ((layers: Layers) => Promise<unknown>);
  readonly run: (scene: Scene) => Promise<void>;
}

interface Stage {
  readonly options: HandleOptions;
  /** Whatever lies outside the scene, which the case must leave as it is. */
  readonly outside: () => Promise<unknown>;
}

type Place = (database: TestDatabase, given: (afs: AgentFS) => Promise<void>) => Promise<Stage>;

export const inWorkspace: Place = async (database, given) => {
  await given(await database.open());
  return { options: {}, outside: async () => undefined };
};

/** Under the names that cases use most, so that a leak from a parent or from outside a mount point shows. */
async function writeDecoys({ fs, kv }: Layers): Promise<void> {
  for (const path of ["/a", "/b", "/d/k", "/d/decoy", "/keep/decoy"]) await fs.writeFile(path, "decoy");
  await fs.appendFile("/a", " with an extent");
  for (const key of ["k", "decoy"]) await kv.set(key, "decoy");
}

async function clear({ fs, kv }: Layers): Promise<void> {
  for (const { name } of await fs.readdir("/")) await fs.remove(`/${name}`);
  for (const key of await kv.scan()) await kv.delete(key);
}

async function stateOf({ fs, kv }: Layers, except?: string): Promise<unknown> {
  const entries = (await collect(fs.walk("/"))).filter(({ path }) => !except || !path.startsWith(except));
  return [entries, except ? [] : await collect(kv.entries())];
}

/** The case's start is made in the last parent. Each parent then deletes all it has, and writes other things. */
export function inFork(depth: 1 | 2): Place {
  return async (database, given) => {
    const parents = [await database.open()];
    let last = parents[0] as AgentFS;
    await last.transaction(writeDecoys);
    if (depth === 2) {
      last = await last.fork(database.unique("middle"));
      await last.close();
      last = await database.open({ workspace: last.workspace });
      parents.push(last);
    }
    await last.transaction(clear);
    await given(last);
    const workspace = database.unique("fork");
    await (await last.fork(workspace)).close();
    for (const parent of parents) await parent.transaction((layers) => clear(layers).then(() => writeDecoys(layers)));
    return { options: { workspace }, outside: () => Promise.all(parents.map((parent) => stateOf(parent))) };
  };
}

export const inMountPoint: Place = async (database, given) => {
  const whole = await database.open();
  await whole.transaction(async (layers) => {
    await writeDecoys(layers);
    for (const key of await layers.kv.scan()) await layers.kv.delete(key);
    await layers.fs.writeFile("/agents/a", "decoy");
  });
  const options = { mountPoint: "/agents/one" };
  await given(await database.open(options));
  return { options, outside: () => stateOf(whole, options.mountPoint) };
};

export function staged(place: Place, cases: readonly SceneCase[]): TestCase[] {
  return cases.map(({ name, given = {}, run }) => ({
    name,
    async run(database) {
      const { options, outside } = await place(database, (afs) =>
        afs.transaction(async (layers) => {
          if (typeof given === "function") await given(layers);
          else for (const [path, text] of Object.entries(given)) await layers.fs.writeFile(path, text);
        }),
      );
      const open = (more?: HandleOptions) => database.open({ ...options, ...more });
      const afs = await open();
      const before = await outside();
      await run({ afs, fs: afs.fs, kv: afs.kv, open, apart: (more) => open({ ...more, connection: "own" }) });
      assert.deepEqual(await outside(), before, "something outside the handle's reach has changed");
      await assertClean(afs);
    },
  }));
}

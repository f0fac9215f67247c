import assert from "node:assert/strict";
import { hasGalera, LoopbackProxy, startGalera } from "@agentfs/test-servers";
import type { AgentDB, AgentFS } from "agentfs";
import { mysql } from "agentfs/mysql";
import { createPool } from "mysql2";
import { type BuildName, load } from "../builds.js";
import { each, interleave, summary, table, verdict } from "../measure.js";
import { onServers } from "../places.js";
import { text } from "../text.js";

const FOLDER = "/a/b/c";
const FILE = `${FOLDER}/read`;
const EDITED = `${FOLDER}/edited`;
let made = 0;

interface Client {
  readonly afs: AgentFS;
  call(tool: string, input: object): Promise<void>;
  edits: number;
}

const newPath = () => `${FOLDER}/new/${made++}`;
const mark = (edits: number) => `<edit ${edits}>`;

const OPERATIONS: [name: string, target: number, run: (client: Client) => Promise<unknown>][] = [
  ["Read 2 KiB", 1, async ({ afs }) => assert.ok(text(0).equals(await afs.fs.readFile(FILE)))],
  ["Create 2 KiB", 1, ({ afs }) => afs.fs.writeFile(newPath(), text(made))],
  ["`kv.increment`", 1, ({ afs }) => afs.kv.increment("count")],
  ["`track` of nothing", 2, ({ afs }) => afs.track("nothing", {}, () => {})],
  ["`read_file`", 3, ({ call }) => call("read_file", { path: FILE })],
  ["`ls`", 3, ({ call }) => call("ls", { path: FOLDER })],
  ["`write_file`", 3, ({ call }) => call("write_file", { path: newPath(), content: String(text(made)) })],
  [
    "`edit_file`",
    4,
    (c) => c.call("edit_file", { path: EDITED, old_string: mark(c.edits), new_string: mark(++c.edits) }),
  ],
];

/** A handle and a toolkit on a workspace of their own, behind a proxy. */
async function connect(build: BuildName, url: string, adapterFor: (url: string) => string | AgentDB = String) {
  const { AgentFS, createToolkit } = await load(build);
  const proxy = await LoopbackProxy.start(url);
  const afs = await AgentFS.open({ db: adapterFor(proxy.url) });
  await afs.fs.writeFile(FILE, text(0));
  await afs.fs.writeFile(EDITED, `${text(++made)}${mark(0)}`);
  const kit = await createToolkit({
    filesystem: { type: "sandbox", executor: "just-bash", store: afs },
    limits: { callsPerTurn: null },
  });
  const turn = kit.turn({ trust: "agent" });
  const call = async (tool: string, input: object) => assert.ok(!(await turn.call(tool, input)).isError);
  const close = () => kit.close().then(() => afs.close().then(() => proxy.close()));
  return { afs, call, edits: 0, proxy, [Symbol.asyncDispose]: close };
}

type Connected = Awaited<ReturnType<typeof connect>>;

export async function roundTrips(): Promise<void> {
  const times = ["Trips", "With 1 ms a trip"];
  const row = table("Server", "Operation", ...times, ...times.map((name) => `${name}, last release`), "Target");

  async function measure(name: string, clients: Connected[], hasTargets: boolean) {
    for (const [label, target, run] of OPERATIONS) {
      const trips: number[] = [];
      for (const client of clients) {
        await each(3, () => run(client));
        Object.assign(client.proxy, { trips: 0, delayMs: 1 });
      }
      const [rounds, count] = [5, 8];
      const samples = await interleave(
        rounds,
        clients.map((client) => () => each(count, () => run(client))),
      );
      for (const { proxy } of clients) trips.push(proxy.trips / (rounds * count));
      const cells = [0, 1].flatMap((i) => (samples[i] ? [trips[i] as number, summary(samples[i])] : ["", ""]));
      row(name, label, ...cells, hasTargets ? verdict(`${target}`, (trips[0] as number) <= target) : "");
    }
  }

  await onServers(async (name, newDatabase) => {
    await using ours = await connect("agentfs", await newDatabase());
    await using released = await connect("last release", await newDatabase());
    await measure(name, [ours, released], true);
    if (name !== "mysql") return;
    let pool: ReturnType<typeof createPool> | undefined;
    using _pool = { [Symbol.dispose]: () => pool?.end(() => {}) };
    await using lent = await connect("agentfs", await newDatabase(), (url) => {
      pool = createPool(url);
      return mysql(pool);
    });
    await measure("mysql, a lent pool", [lent], false);
  });

  const nodes = hasGalera() ? await startGalera(3) : [];
  try {
    if (!nodes[0]) return;
    await using client = await connect("agentfs", (await nodes[0].createDatabase()).url);
    await measure("galera", [client], false);
  } finally {
    for (const node of nodes) await node.stop();
  }
}

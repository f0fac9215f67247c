// One of the processes of the section `rivals`. It says when it is ready, and writes for as long as it is then told to.
import type { AgentFS } from "agentfs";
import { type BuildName, load } from "./builds.js";
import { timed } from "./measure.js";

export interface Tally {
  readonly writes: number;
  readonly longestMs: number;
}

/** Each makes the file one byte longer. */
const WRITES = {
  Appends: ({ fs }: AgentFS, path: string) => fs.appendFile(path, "x"),
  "`update` of one file": ({ fs }: AgentFS, path: string) => fs.update(path, (old) => `${old}x`),
};

export interface Order {
  readonly kind: keyof typeof WRITES;
  readonly path: string;
  readonly ms: number;
}

const [build, db] = process.argv.slice(2) as [BuildName, string];
const afs = await (await load(build)).AgentFS.open({ db });
await afs.fs.writeFile(`/ready/${process.pid}`, "");
process.once("disconnect", () => void afs.close());
process.on("message", async ({ kind, path, ms }: Order) => {
  const tally = { writes: 0, longestMs: 0 };
  for (const end = performance.now() + ms; performance.now() < end; tally.writes++) {
    tally.longestMs = Math.max(tally.longestMs, await timed(() => WRITES[kind](afs, path)));
  }
  process.send?.(tally);
});
process.send?.("ready");

import assert from "node:assert/strict";
import { AgentFS } from "agentfs";
import { each, interleave, median, summary, table, timed, times, verdict } from "../measure.js";
import { onBackends } from "../places.js";
import { text } from "../text.js";

let made = 0;
const ROUNDS = 11;

export async function writers(): Promise<void> {
  const row = table("Time a create", "1 writer", "64 writers", "Gain", "Target");
  await onBackends(async (name, url) => {
    await using afs = await AgentFS.open({ db: url });
    const crowd = (size: number, count: number) => async (round: number) => {
      const write = (writer: number) =>
        each(count, (i) => afs.fs.writeFile(`/w/${size}/${writer}/${round}-${i}`, text(made++)));
      return (
        (await timed(() => Promise.all(Array.from({ length: size }, (_, writer) => write(writer))))) / (size * count)
      );
    };
    const [one = [], many = []] = await interleave(ROUNDS, [crowd(1, 300), crowd(64, 30)]);
    assert.equal((await afs.usage()).files, ROUNDS * (300 + 64 * 30));
    const gain = median(one) / median(many);
    row(name, summary(one), summary(many), times(gain), verdict("6×", gain >= 6));
  });
}

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { AgentFS } from "agentfs";
import { interleave, median, summary, table, timed, times, verdict } from "../measure.js";
import { folder, realTree } from "../places.js";

const SEARCHES = [
  { label: "Literal", pattern: "AbortController", flags: "-F", options: {} },
  { label: "Ignoring case", pattern: "abortcontroller", flags: "-Fi", options: { ignoreCase: true } },
  { label: "Regular expression", pattern: "new [A-Z][a-z]+Controller", flags: "-E", options: { regex: true } },
];

export async function grep(): Promise<void> {
  const { top, files } = realTree((_, bytes) => bytes >= 50e6);
  await using afs = await AgentFS.open({ db: join(folder(), "agent.db") });
  await afs.importDirectory(top, "/");
  const row = table(`50 MB in ${files.length} files`, "agentfs on SQLite", "`grep -r`", "Ratio", "Target");
  for (const { label, pattern, flags, options } of SEARCHES) {
    const found = { ours: 0, theirs: 0 };
    const ours = async () => {
      found.ours = 0;
      for await (const _ of afs.fs.grep(pattern, options)) found.ours++;
    };
    const theirs = () => {
      const output = execFileSync("grep", ["-rn", flags, pattern, top], {
        maxBuffer: 1 << 28,
        env: { ...process.env, LC_ALL: "C" },
      });
      found.theirs = output.toString("latin1").split("\n").length - 1;
    };
    const [a = [], b = []] = await interleave(7, [() => timed(ours), () => timed(theirs)]);
    assert.equal(found.ours, found.theirs);
    const ratio = median(a) / median(b);
    row(label, summary(a), summary(b), times(ratio), verdict("3×", ratio <= 3));
  }
}

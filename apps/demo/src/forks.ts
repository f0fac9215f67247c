import type { AgentFS } from "agentfs";
import type { Subject } from "./mistake.js";
import { heading, say, table } from "./print.js";
import { runWithTools } from "./tools.js";

/** Three ways to mark a file as reviewed. */
const ATTEMPTS: Record<string, (subject: Subject) => [tool: string, input: object]> = {
  inline: ({ path, last }) => ["edit_file", { path, old_string: last, new_string: `${last} (reviewed)` }],
  beside: ({ path }) => ["write_file", { path: `${path}.review`, content: "reviewed\nby an agent\n" }],
  rewrite: ({ path }) => ["write_file", { path, content: "reviewed\n", overwrite: true }],
};

export async function showForks(afs: AgentFS, subject: Subject): Promise<void> {
  heading("Three forks try a change side by side, and one is merged");
  const base = await afs.history.head();
  const results = await Promise.all(
    Object.entries(ATTEMPTS).map(async ([label, attempt]) => {
      await using fork = await afs.fork(`${afs.workspace}/${label}`);
      await runWithTools(fork, `Mark ${subject.path} as reviewed.`, (call) => call(...attempt(subject)));
      const lines = (await fork.history.patch(base)).match(/^[+-](?!\+\+ |-- )/gm)?.length ?? 0;
      return { name: fork.workspace, lines };
    }),
  );
  table(results.map(({ name, lines }) => [name, `${lines} lines changed`]));

  const { name } = results.reduce((best, next) => (next.lines < best.lines ? next : best));
  const { revision, files } = await afs.track("merge", { fork: name }, () => afs.merge(name));
  say(`Merged ${name} as revision ${revision}: ${files.map(({ path, change }) => `${path} ${change}`).join(", ")}.`);
}

import type { AgentFS } from "agentfs";
import { heading, say } from "./print.js";
import { INDEX, runWithTools, TREE } from "./tools.js";

/** A text file, and two lines that each occur in it once. */
export interface Subject {
  readonly path: string;
  readonly first: string;
  readonly last: string;
}

const DAMAGE = "OOPS: a careless agent overwrote this line";

/** From the imported tree if it has such a file, and else the agents' index. */
export async function pickSubject(afs: AgentFS): Promise<Subject> {
  const subjectAt = async (path: string) => {
    const text = await afs.fs.readFile(path, "utf8");
    const once = (line: string) => line.trim().length > 5 && text.indexOf(line) === text.lastIndexOf(line);
    const [first, ...rest] = /[\0\ufffd\ufeff]/.test(text) ? [] : text.split(/\r?\n/).filter(once);
    const last = rest.at(-1);
    return first && last ? { path, first, last } : undefined;
  };
  for await (const { path, type, size } of afs.fs.walk(TREE)) {
    const subject = type === "file" && size < 50_000 && (await subjectAt(path));
    if (subject) return subject;
  }
  return (await subjectAt(INDEX)) as Subject;
}

async function editAs(afs: AgentFS, agent: string, request: string, input: object): Promise<void> {
  await using handle = await afs.workspaces.open(afs.workspace, { agent });
  await runWithTools(handle, request, (call) => call("edit_file", input));
}

export async function showUndo(afs: AgentFS, { path, first, last }: Subject, keepMistake: boolean): Promise<void> {
  heading("A bad call is found by blame, and undone");
  const later = `${last} (checked)`;
  await editAs(afs, "careless", "Tidy the first line.", { path, old_string: first, new_string: DAMAGE });
  await editAs(afs, "editor", "Check the last line.", { path, old_string: last, new_string: later });
  say(`Two agents have edited ${path}, one after the other.`);

  const bad = (await afs.history.blame(path)).find(({ text }) => text.includes(DAMAGE));
  const id = bad?.callId;
  if (!id) throw new Error("blame did not find the damage");
  say(
    `Line ${bad.line} reads "${bad.text}". Blame: call ${id.slice(-8)} of ${bad.agent}, in revision ${bad.revision}.`,
  );
  if (keepMistake) return say("It is left for you to undo.");

  await afs.track("undo", { call: id }, () => afs.history.undo(id));
  const text = await afs.fs.readFile(path, "utf8");
  say(`After undo, the line is ${text.includes(first) ? "back" : "STILL DAMAGED"}.`);
  say(`The later edit is ${text.includes(later) ? "kept" : "LOST"}.`);
}

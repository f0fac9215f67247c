import type { AgentFS } from "agentfs";
import { heading, say } from "./print.js";
import { INDEX, runWithTools } from "./tools.js";

const REQUEST = "Get the reports ready to publish, with the file sizes as a table.";

/** A run of which most is wanted and one part is not, which is what a review is for. */
export async function showReview(home: AgentFS): Promise<void> {
  heading("An agent does more than it was asked");
  await using afs = await home.workspaces.open(home.workspace, { agent: "publisher" });
  await runWithTools(afs, REQUEST, async (call) => {
    const sizes = [...(await afs.fs.readFile("/reports/counter.md", "utf8")).matchAll(/^- (.+): (\d+) bytes$/gm)];
    const rows = sizes.slice(0, 4).map(([, kind = "", size]) => `"${kind.replaceAll('"', '""')}",${size}\n`);
    await call("write_file", { path: "/reports/sizes.csv", content: `kind,bytes\n${rows.join("")}` });
    const edit = (old_string: string, new_string: string) => call("edit_file", { path: INDEX, old_string, new_string });
    await edit(" kinds", " kinds, listed by size in sizes.csv");
    await edit("in the first page of imports", "are imported");
    // Models slip like this, and try again.
    await edit("- reader: pending", "- reader: done").catch(() => edit("looked into", "read the start of"));
    await call("write_file", { path: "/reports/reader.md", content: "# To be written\n", overwrite: true });
    return "Added sizes.csv and tidied the reports.";
  });
  const [run] = await afs.runs.list({ limit: 1 });
  const { files } = await afs.history.diff({ run: run?.id ?? "" });
  say(`It was asked: ${REQUEST}`);
  say(`Its run changed ${files.map(({ path }) => path).join(", ")}.`);
  say("It overwrote reader.md. In the console, review the run and undo just that file.");
}

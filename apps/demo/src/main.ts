import { spawn } from "node:child_process";
import { once } from "node:events";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { AgentFS } from "agentfs";
import { ANALYSTS } from "./analysts.js";
import { showForks } from "./forks.js";
import { pickSubject, showUndo } from "./mistake.js";
import { loadModel } from "./model.js";
import { heading, printWorkspace, say, table } from "./print.js";
import { showReview } from "./review.js";
import { INDEX, TREE } from "./tools.js";

const DEFAULT_DB = ".agentfs/demo.db";
const LEFT_OUT = /(^|\/)(node_modules|dist|\.git|\.turbo|\.agentfs)$/;
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Each run takes a workspace of its own, so it never touches what a database already holds. */
async function openFreshWorkspace(db: string): Promise<AgentFS> {
  if (db === ":memory:")
    throw new Error("the agents are separate processes, so they cannot share a database in memory");
  for (let run = 1; ; run++) {
    const afs = await AgentFS.open({ db, workspace: run === 1 ? "demo" : `demo-${run}`, agent: "lead" });
    if ((await afs.history.head()) === 0) return afs;
    await afs.close();
  }
}

async function runAgents(afs: AgentFS, db: string): Promise<void> {
  heading("Three agents analyse it, each in a process of its own");
  const agents = Object.keys(ANALYSTS);
  const index = `# Reports\n\n${agents.map((agent) => `- ${agent}: pending\n`).join("")}`;
  await afs.track("plan", { agents }, () => afs.fs.writeFile(INDEX, index));
  const env = { ...process.env, DATABASE_URL: db };
  const children = agents.map((agent) =>
    spawn(process.execPath, [here("agent.js"), afs.workspace, agent], { env, stdio: "inherit" }),
  );
  const endings = await Promise.all(children.map((child) => once(child, "exit")));
  if (endings.some(([status]) => status !== 0)) throw new Error("an agent failed");

  const progress = [];
  for await (const { key, value } of afs.kv.namespace("progress").entries()) progress.push([key, value]);
  table(progress);
  say(`They all edited ${INDEX}:`);
  for (const line of (await afs.fs.readFile(INDEX, "utf8")).split("\n")) if (line.startsWith("-")) say(line);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { "keep-mistake": { type: "boolean" }, model: { type: "string" } },
    allowPositionals: true,
  });
  // A package script runs at the repository's root, and INIT_CWD is where the user was.
  const directory = resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? here("../../../packages"));
  const db = process.env.DATABASE_URL || DEFAULT_DB;
  const runModel = values.model && (await loadModel(resolve(process.env.INIT_CWD ?? ".", values.model)));
  await using afs = await openFreshWorkspace(db);
  console.log("The agents of this demo are scripted: they call the real tools, and no model.");
  if (runModel) console.log(`The last one is not: the model in ${values.model} drives it.`);

  heading(`Importing ${directory} into the workspace "${afs.workspace}"`);
  const filter = (path: string) => !LEFT_OUT.test(path);
  const imported = await afs.track("import", { directory }, () => afs.importDirectory(directory, TREE, { filter }));
  say(`${imported.files} files of ${imported.bytes} bytes, in ${imported.directories} folders`);

  await runAgents(afs, db);
  const subject = await pickSubject(afs);
  await showUndo(afs, subject, values["keep-mistake"] === true);
  await showForks(afs, subject);
  await showReview(afs);
  if (runModel) await runModel(afs);
  await printWorkspace(afs);

  const { ok, problems } = await afs.check();
  if (!ok) throw new Error(`check() found problems: ${JSON.stringify(problems)}`);
  heading("check() is clean. To look around in a browser, run");
  // The URL may hold a password, so it is not printed.
  const location = db === DEFAULT_DB ? db : '"$DATABASE_URL"';
  say(`node ${relative(".", here("../../cli/dist/main.js"))} console --db ${location} --workspace ${afs.workspace}`);
}

await main().catch((error: Error) => {
  console.error(`demo: ${error.message}`);
  process.exitCode = 1;
});

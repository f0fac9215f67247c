import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { backends } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { expect, it, onTestFinished } from "vitest";

function folder() {
  const path = mkdtempSync(join(tmpdir(), "agentfs-demo-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

async function run(program, { args = [], url = "", cwd = folder() } = {}) {
  const script = fileURLToPath(new URL(`../dist/${program}.js`, import.meta.url));
  const env = { PATH: process.env.PATH, DATABASE_URL: url };
  return (await promisify(execFile)(process.execPath, [script, ...args], { cwd, env })).stdout;
}

const EXAMPLES = {
  sqlite: /Run 1\n.*totalCalls: 1/s,
  postgres: /^(task \d by agent \w+\n){9}$/,
  mysql: /published: true 1\nafter undo: false undefined/,
};

it.each(backends.filter(({ shared }) => shared))("the demo and its example run on $name", async (backend) => {
  const { url, drop } = await backend.create();
  onTestFinished(drop);
  const output = await run("main", { url });
  expect(output).toMatch(
    /scripted.*counter +done.*Blame: call \w+ of careless.*line is back.*edit is kept.*Merged demo\/inline/s,
  );
  expect(output).toMatch(
    /== Files.*== Runs.*== Timeline.*== Statistics.*console --db "\$DATABASE_URL" --workspace demo\n$/s,
  );

  await using afs = await AgentFS.open({ db: url, workspace: "demo", readOnly: true });
  const [last, ...earlier] = await afs.runs.list();
  expect([last.agent, earlier.length]).toEqual(["publisher", 5]);
  const at = { before: last.id };
  const authors = (await afs.history.blame("/reports/README.md", { at })).map(({ agent }) => agent);
  expect(authors).toEqual(["lead", "lead", "counter", "mapper", "reader"]);
  expect(await afs.fs.readFile("/reports/mapper.md", "utf8")).toContain("@agentfs/db");
  expect(await run(`examples/${backend.adapter}`, { url })).toMatch(EXAMPLES[backend.adapter]);
});

it("the demo takes a directory with no text in it, twice over, and names one that is missing", async () => {
  const [cwd, tree] = [folder(), folder()];
  expect(await run("main", { cwd, args: [tree] })).toMatch(/0 files.*line is back.*--db .agentfs\/demo.db/s);
  writeFileSync(join(tree, "binary"), Buffer.alloc(100));
  expect(await run("main", { cwd, args: [tree, "--keep-mistake"] })).toMatch(/left for you.*--workspace demo-2/s);
  await expect(run("main", { cwd, args: ["missing"] })).rejects.toMatchObject({
    stderr: expect.stringMatching(/^demo: ENOENT.*\n$/),
  });
});

it("a model that is supplied drives one more agent", async () => {
  const [cwd, tree] = [folder(), folder()];
  const model = fileURLToPath(new URL("scripted-model.js", import.meta.url));
  expect(await run("main", { cwd, args: [tree, "--model", model] })).toMatch(/It called: ls, write_file\n +Reported\./);
  await using afs = await AgentFS.open({ db: join(cwd, ".agentfs/demo.db"), workspace: "demo", readOnly: true });
  expect(await afs.history.blame("/reports/model.md")).toMatchObject([{ agent: "model", callId: expect.any(String) }]);

  writeFileSync(join(cwd, "none.mjs"), "export const model = 1;");
  await expect(run("main", { cwd, args: ["--model", "none.mjs"] })).rejects.toThrow("must be an AI SDK model");
  await expect(run("main", { cwd, args: ["--model", "missing.mjs"] })).rejects.toThrow("could not be loaded");
});

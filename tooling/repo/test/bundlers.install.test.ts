import { spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { freePort } from "@agentfs/test-servers";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { installBuilt } from "../dist/project.js";
import { run } from "../dist/run.js";
import { ROOT, readManifest } from "../dist/workspace.js";
import { expectFiles, folderWith } from "./fixture.js";

const { exports, peerDependencies } = readManifest(ROOT);
const SUBPATHS = Object.keys(exports)
  .filter((subpath) => subpath !== "./package.json")
  .map((subpath) => `agentfs${subpath.slice(1)}`);

/** The one peer that a subpath cannot be loaded without. */
const FRAMEWORKS = {
  "agentfs/ai-sdk": "ai",
  "agentfs/langgraph": "@langchain/langgraph-checkpoint",
  "agentfs/mastra": "@mastra/core",
  "agentfs/openai-agents": "@openai/agents",
};

/** What docs/deploying.md gives esbuild for an ES module. Any bundle that holds a CommonJS library needs it. */
const REQUIRE =
  'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';
const QUIET = { NEXT_TELEMETRY_DISABLED: "1", MASTRA_TELEMETRY_DISABLED: "1" };

const project = realpathSync(mkdtempSync(join(tmpdir(), "agentfs-bundlers-")));
const node = (cwd, ...args) => run(cwd, process.execPath, args, QUIET);

beforeAll(() => installBuilt(project, ["esbuild@0.28", "next@16", "react@19", "react-dom@19"]), 600_000);
afterAll(() => rmSync(project, { recursive: true, force: true }));

function write(path, text) {
  mkdirSync(dirname(join(project, path)), { recursive: true });
  writeFileSync(join(project, path), text);
}

/** Lends the project this checkout's copy of a peer, until the test ends. */
function lend(peer, from, modules = join(project, "node_modules")) {
  const link = join(modules, peer);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(realpathSync(join(ROOT, "packages", from, "node_modules", peer)), link);
  onTestFinished(() => rmSync(link, { force: true }));
}

/** Gives the bundle's path, in a folder from which the project's packages cannot be found. */
async function esbuild(contents, format, external = []) {
  const outfile = join(folderWith(), format === "esm" ? "bundle.mjs" : "bundle.cjs");
  const { warnings } = await createRequire(`${project}/`)("esbuild").build({
    stdin: { contents, resolveDir: project },
    bundle: true,
    platform: "node",
    banner: format === "esm" ? { js: REQUIRE } : {},
    logLevel: "silent",
    format,
    external,
    outfile,
  });
  expect(warnings.filter(({ location }) => location?.file.includes("node_modules/agentfs"))).toEqual([]);
  return outfile;
}

it("the packages as built here install as the root package, with no optional peer", () => {
  expectFiles(project);
  // Next.js brings sharp along.
  rmSync(join(project, "node_modules/sharp"), { recursive: true, force: true });
  expect(Object.keys(peerDependencies).filter((name) => existsSync(join(project, "node_modules", name)))).toEqual([]);
});

it.each(SUBPATHS)("%s gives the same names to require and in a bundle of either format", async (subpath) => {
  if (FRAMEWORKS[subpath]) lend(FRAMEWORKS[subpath], "integrations");
  const print = "console.log(Object.keys(all).sort().join())";
  const names = await node(project, "--input-type=commonjs", "-e", `const all = require("${subpath}"); ${print}`);
  expect(names).toMatch(/^\w/);
  for (const format of ["esm", "cjs"]) {
    const bundle = await esbuild(`import * as all from "${subpath}"; ${print}`, format);
    expect(await node(dirname(bundle), bundle)).toBe(names);
  }
});

it.each(["esm", "cjs"])("a bundle as %s runs tools, and finds a peer beside it", async (format) => {
  const program = `import { createToolkit } from "agentfs/toolkit";
    createToolkit({ filesystem: { type: "sandbox", executor: "just-bash" } }).then(async (kit) => {
      const turn = kit.turn({ trust: "agent" });
      await turn.call("write_file", { path: "/a.txt", content: "pear\\napple\\n" });
      console.log((await turn.call("execute", { command: "sort a.txt" })).text);
      console.log((await turn.call("grep", { pattern: "appl" })).text);
      await kit.close();
    }, (error) => console.log(error.message));`;
  const bundle = await esbuild(program, format, ["better-sqlite3"]);
  const modules = join(dirname(bundle), "node_modules");
  lend("better-sqlite3", "db-sqlite", modules);
  expect(await node(dirname(bundle), bundle)).toContain('just-bash is not installed; run "npm install just-bash"');
  lend("just-bash", "sandbox", modules);
  expect(await node(dirname(bundle), bundle)).toMatch(/apple\npear.*a\.txt.*apple/s);
});

it("a Next.js route builds with no warning, and answers from its standalone output", { timeout: 600_000 }, async () => {
  await run(project, "npm", [
    "install",
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    "--ignore-scripts",
    `just-bash@${peerDependencies["just-bash"]}`,
  ]);
  write("next.config.js", 'export default { output: "standalone", serverExternalPackages: ["just-bash"] };');
  write(
    "app/api/agent/route.js",
    `import "just-bash";
    import { AgentFS } from "agentfs";
    import { createToolkit } from "agentfs/toolkit";
    ${SUBPATHS.filter((name) => !FRAMEWORKS[name])
      .map((name, i) => `import * as m${i} from "${name}"; globalThis.m${i} = m${i};`)
      .join("\n")}

    export async function POST(request) {
      const afs = await AgentFS.open({ db: process.env.DATABASE_URL });
      const kit = await createToolkit({ filesystem: { type: "sandbox", store: afs, executor: "just-bash" } });
      const { text } = await kit.turn({ trust: "agent" }).call("execute", await request.json());
      const calls = await afs.tools.recent();
      await kit.close();
      await afs.close();
      return Response.json({ text, calls: calls.length });
    }`,
  );
  const built = await run(
    project,
    "sh",
    ["-c", '"$0" node_modules/next/dist/bin/next build 2>&1', process.execPath],
    QUIET,
  );
  expect(built).not.toMatch(/warning|not found/i);

  // As a host deploys it: only the files that the build traced.
  const deployed = folderWith();
  cpSync(join(project, ".next/standalone"), deployed, { recursive: true, verbatimSymlinks: true });
  expect(existsSync(join(deployed, "staging"))).toBe(false);
  const port = await freePort();
  const env = { ...process.env, ...QUIET, HOSTNAME: "127.0.0.1", PORT: port, DATABASE_URL: join(deployed, "agent.db") };
  const server = spawn(process.execPath, ["server.js"], { cwd: deployed, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void server.kill("SIGKILL"));
  for await (const text of server.stdout.iterator({ destroyOnReturn: false })) if (/Ready/.test(text)) break;

  const execute = (command) =>
    fetch(`http://127.0.0.1:${port}/api/agent`, { method: "POST", body: JSON.stringify({ command }) }).then((answer) =>
      answer.json(),
    );
  await execute("echo kept > a.txt");
  expect(await execute("cat a.txt")).toEqual({ text: "Exit code: 0\n\nstdout:\nkept\n", calls: 2 });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { contents, mcpClient, put, shell } from "./helpers.js";
import { project } from "./hooked.js";

const KEY = `raw:${"7e".repeat(32)}`;
const env = { AGENTFS_KEY: KEY };

/** The files under `top` that hold any of the words. */
const showing = (top, ...words) =>
  Object.entries(contents(top)).flatMap(([path, text]) => (words.some((word) => text.includes(word)) ? path : []));

it("commands, MCP and the console work on an encrypted file, and say what is wrong with a key", async () => {
  const { cwd, ok, json, fails, serve } = await shell();
  await ok("write /zebrafinch.txt", { env, input: "zebrafinch" });
  await ok("backup copy.db", { env });
  expect(await ok("cat /zebrafinch.txt --db copy.db", { env })).toBe("zebrafinch");
  expect(await json("workspaces", { env })).toMatchObject([{ name: "main" }]);

  const request = await mcpClient(serve("mcp", { env }));
  const read = await request("tools/call", { name: "read_file", arguments: { path: "/zebrafinch.txt" } });
  expect(read.content[0].text).toContain("zebrafinch");
  expect(await serve("console", { env }).line()).toMatch(/^http:\/\/127/);
  expect(showing(cwd, "zebrafinch", "agentfs_format", KEY)).toEqual([]);

  expect(await fails("ls")).toMatch(/encrypted, and no key was given.*\n.*AGENTFS_KEY/);
  const wrong = await fails("ls --json", { env: { AGENTFS_KEY: "not-the-key" } });
  expect([JSON.parse(wrong).error.code, wrong.includes("not-the-key")]).toEqual(["EACCES", false]);
  expect(await fails("write /a --db new.db", { env: { AGENTFS_KEY: "" } })).toMatch(/must not be empty.*\n.*Unset it/);
});

it("keeps the key from a command that it runs, and out of the record", async () => {
  const { cwd, ok, serve } = await shell();
  expect(await ok(["run", "env"], { env })).not.toContain(KEY);
  await ok(["run", `echo ${KEY}`], { env });
  const timeline = await ok("timeline --json", { env });
  expect([timeline.includes("echo [Redacted]"), timeline.includes(KEY)]).toEqual([true, false]);
  expect(await ok("runs --json", { env })).not.toContain(KEY);

  put(cwd, { "agentfs.yaml": "filesystem: { type: disk, baseDirectory: files, allowExecute: true }\n" });
  const request = await mcpClient(serve("mcp --trust creator", { env: { ...env, OTHER: "inherited" } }));
  const { content } = await request("tools/call", { name: "execute", arguments: { command: "env" } });
  expect([content[0].text.includes("OTHER=inherited"), content[0].text.includes(KEY)]).toEqual([true, false]);
});

it("transfer encrypts a plain file, changes a key and drops it", async () => {
  const { cwd, ok, fails, run } = await shell();
  await ok("write /zebrafinch --db plain.db", { input: "kept" });
  expect(await fails("write /b --db plain.db", { env })).toMatch(/not encrypted; transfer/);
  expect(await fails("transfer plain.db --as copy --db plain.db", { env })).toMatch(/not encrypted/);
  await ok("fork draft --db plain.db");
  expect((await run("transfer first.db --db plain.db", { env })).err).toContain("1 other workspace: draft.");
  await ok("transfer second.db --db first.db", { env: { ...env, AGENTFS_TARGET_KEY: "second" } });
  await ok("transfer open.db --db second.db", { env: { AGENTFS_KEY: "second", AGENTFS_TARGET_KEY: "" } });
  expect(showing(cwd, "zebrafinch").sort()).toEqual(["open.db", "plain.db"]);
  expect(await ok("cat /zebrafinch --db open.db")).toBe("kept");
});

it("hooks record into an encrypted file, and status tells of one that had no key", async () => {
  const { top, root, run, ok } = project({ "a.txt": "zebrafinch" });
  const variables = env;
  expect((await run("attach --hooks claude", { variables })).err).toContain("start the agent with AGENTFS_KEY");
  const hook = (hook_event_name, fields, options = { variables }) => {
    const event = { hook_event_name, session_id: "s", tool_name: "Bash", tool_use_id: "1", ...fields };
    return ok("hook claude", { ...options, input: JSON.stringify(event) });
  };
  await hook("UserPromptSubmit", { prompt: "Go" });
  await hook("PreToolUse", { tool_input: { command: "printenv" } });
  put(root, { "a.txt": "changed" });
  await hook("PostToolUse", { tool_input: { command: "printenv" }, tool_response: { stdout: `got ${KEY}` } });
  await hook("Stop", {});
  expect(await ok("timeline --json", { variables })).toContain("got [Redacted]");
  await ok("undo --run last", { variables });
  expect(readFileSync(join(root, "a.txt"), "utf8")).toBe("zebrafinch");
  expect(showing(top, "zebrafinch", KEY)).toEqual(["project/a.txt"]);

  await hook("UserPromptSubmit", { prompt: "Again" }, {});
  expect(await ok("status", { variables })).toMatch(/1 hook failed.*no key was given/);
});

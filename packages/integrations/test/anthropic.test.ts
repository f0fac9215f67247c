import Anthropic from "@anthropic-ai/sdk";
import { betaMemoryTool } from "@anthropic-ai/sdk/helpers/beta/memory";
import { describe, expect, it } from "vitest";
import { createMemoryHandlers, createMemoryTool, createTextEditorTool, createTools } from "../dist/anthropic/index.js";
import * as t from "./helpers.js";

/** Runs the SDK's own loop, against a `fetch` that answers from the script. Gives the tool results that were sent. */
async function drive(tool, steps, others = []) {
  let calls = 0;
  const sent = [];
  const use = ({ name = tool.name, ...input }) => ({ type: "tool_use", id: `call-${++calls}`, name, input });
  const replies = [...steps.map((step) => step.map(use)), [{ type: "text", text: "ok" }]];
  const fetch = async (_, { body }) => {
    sent.push(JSON.parse(body).messages.at(-1));
    const content = replies.shift();
    const stop_reason = replies.length > 0 ? "tool_use" : "end_turn";
    return Response.json({ id: "m", type: "message", role: "assistant", content, stop_reason, usage: {} });
  };
  const messages = [{ role: "user", content: "Go." }];
  const client = new Anthropic({ apiKey: "none", fetch });
  await client.beta.messages.toolRunner({ model: "scripted", max_tokens: 100, messages, tools: [tool, ...others] });
  return sent.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result");
}

describe.each(t.stores)("on $name", (store) => {
  describe.each([
    ["the text editor", createTextEditorTool, "call-2"],
    ["the memory tool", createMemoryTool, "call-2"],
    ["the memory handlers", (turn) => betaMemoryTool(createMemoryHandlers(turn)), null],
  ])("with %s", (_, create, externalId) => {
    it("a loop writes, edits, looks, fails and searches, and is blamed and undone", async () => {
      const { afs, kit } = await t.open(store);
      const turn = kit.turn({ trust: "agent" });
      const [tool, path] = [create(turn), "/memories/plan.md"];
      const steps = [
        [{ command: "create", path, file_text: "title\nTBD\n" }],
        [{ command: "str_replace", path, old_str: "TBD", new_str: "done" }],
        [{ command: "view", path: "/memories" }],
        [{ command: "view", path, view_range: [2, -1] }],
        [{ command: "str_replace", path, old_str: "absent", new_str: "x" }],
        [{ name: "grep", pattern: "done" }],
      ];
      const results = await drive(tool, steps, createTools(turn));
      expect(results.slice(2)).toMatchObject([
        { content: `${path}\t11 bytes` },
        { content: "     2\tdone" },
        { is_error: true, content: expect.stringContaining("old_str was not found") },
        { content: `${path}:2:done` },
      ]);
      const { name } = tool;
      await t.expectBlameAndUndo(afs, { path, write: { name }, edit: { name, externalId }, failed: { name } });
    });

    it("ten parallel edits land", async () => {
      const { afs, kit } = await t.open(store);
      const path = "/memories/tasks.md";
      await afs.fs.writeFile(path, t.tasks("open"));
      const edit = (n) => ({ command: "str_replace", path, old_str: `${n}: open`, new_str: `${n}: done` });
      await drive(create(kit.turn({ trust: "agent" })), [t.TEN.map(edit)]);
      await t.expectTenEdits(afs, path);
    });
  });
});

it.each([
  ["", 0, "x\n"],
  ["a\nb\n", 0, "x\na\nb\n"],
  ["a\nb\n", 2, "a\nb\nx\n"],
  ["a\r\nb\r\n", 1, "a\r\nx\r\nb\r\n"],
  ["a\r\nb", 2, "a\r\nb\r\nx"],
])("inserts into %j after line %i", async (before, insert_line, after) => {
  const { afs, kit } = await t.open();
  const { run } = createTextEditorTool(kit.turn({ trust: "agent" }));
  await afs.fs.writeFile("/a", before);
  await expect(run({ command: "insert", path: "a", insert_line: 3, insert_text: "x" })).rejects.toThrow("The file has");
  await run({ command: "insert", path: "a", insert_line, insert_text: "x\n" });
  expect(await afs.fs.readFile("/a", "utf8")).toBe(after);
});

it("pages a long file, and lists two levels", async () => {
  const { afs, kit } = await t.open(undefined, { limits: { pageLines: 2 } });
  const { run } = createTextEditorTool(kit.turn({ trust: "public" }));
  await afs.fs.writeFile("/a/b/c.txt", "1\n2\n3\n");
  const view = (path, view_range) => run({ command: "view", path, view_range });
  expect(await view("/a/b/c.txt")).toBe("     1\t1\n     2\t2\n\n[Continue with view_range [3, -1].]");
  expect(await view("/a/b/c.txt", [1, 1])).toBe("     1\t1");
  expect(await view("/")).toBe("/a/\n/a/b/");
  await expect(view("/a/b/c.txt", [4, -1])).rejects.toThrow("ends before line 4");
  await expect(run({ command: "delete", path: "/a" })).rejects.toThrow("no such command");
  await expect(run({ command: "view" })).rejects.toThrow("path: is required");
});

it("memory starts empty, and stays in its directory", async () => {
  const { afs, kit } = await t.open();
  const { run } = createMemoryTool(kit.turn({ trust: "creator" }));
  expect(await run({ command: "view", path: "/memories" })).toContain("empty");
  for (const path of ["/a.md", "/memories/../a.md", "/memories2/a.md", "/memories"]) {
    await expect(run({ command: "create", path, file_text: "x" })).rejects.toMatchObject({ code: "EACCES" });
  }
  await run({ command: "create", path: "/memories/a.md", file_text: "x" });
  await expect(run({ command: "rename", old_path: "/memories/a.md", new_path: "/a.md" })).rejects.toThrow("kept under");
  await expect(run({ command: "delete", path: "/memories/" })).rejects.toThrow("must stay");
  await run({ command: "rename", old_path: "/memories/a.md", new_path: "/memories/old/a.md" });
  await run({ command: "delete", path: "/memories/old" });
  expect(await afs.fs.readdir("/memories")).toEqual([]);
});

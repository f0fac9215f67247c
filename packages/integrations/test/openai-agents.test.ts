import "./no-telemetry.js";
import { Agent, applyPatchTool, Runner, setTracingDisabled } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { describe, expect, it } from "vitest";
import { createEditor, createPatchTool, createSession, createTools } from "../dist/openai-agents/index.js";
import * as t from "./helpers.js";

setTracingDisabled(true);

/** A call is `[tool, input]`, or an operation of apply_patch. Gives what the model was last sent. */
async function drive(tools, steps, options) {
  let calls = 0;
  const itemOf = (call, callId = `call-${++calls}`) =>
    Array.isArray(call)
      ? functionCall(...call, { callId })
      : { type: "apply_patch_call", callId, status: "completed", operation: call };
  const model = new ScriptedModel([...steps.map((step) => step.map((call) => itemOf(call))), [assistantMessage("ok")]]);
  await new Runner({ tracingDisabled: true }).run(new Agent({ name: "a", model, tools }), "Go.", options);
  return model.lastCall.request.input;
}

const outputsIn = (input) => input.filter((item) => "output" in item);
const update = (path, from, to, more) => ({ type: "update_file", path, diff: `@@\n-${from}\n+${to}\n`, ...more });

describe.each(t.stores)("on $name", (store) => {
  it("a loop writes, edits, searches and fails, and is blamed and undone", async () => {
    const { afs, kit } = await t.open(store);
    const input = await drive(createTools(kit.turn({ trust: "agent" })), [
      [["write_file", { path: "/plan.md", content: "title\nTBD\n" }]],
      [["edit_file", { path: "/plan.md", old_string: "TBD", new_string: "done" }]],
      [["grep", { pattern: "done" }]],
      [["read_file", { path: "/missing.md" }]],
    ]);
    const texts = outputsIn(input).map(({ output }) => output.text);
    expect(texts.slice(2)).toEqual(["/plan.md:2:done", expect.stringMatching(/^Error: .*does not exist/)]);
    await t.expectBlameAndUndo(afs, {
      write: { name: "write_file", externalId: "call-1" },
      edit: { name: "edit_file", externalId: "call-2" },
      failed: { name: "read_file" },
    });
  });

  it("so does one that patches", async () => {
    const { afs, kit } = await t.open(store);
    const input = await drive(
      [createPatchTool(kit.turn({ trust: "agent" }))],
      [
        [{ type: "create_file", path: "plan.md", diff: "+title\n+TBD\n+" }],
        [update("plan.md", "TBD", "done")],
        [update("plan.md", "absent", "x")],
      ],
    );
    expect(outputsIn(input).map(({ status }) => status)).toEqual(["completed", "completed", "failed"]);
    await t.expectBlameAndUndo(afs, {
      write: { name: "apply_patch", externalId: "call-1" },
      edit: { name: "apply_patch", externalId: "call-2" },
      failed: { externalId: "call-3" },
    });
  });

  it("ten parallel edits land, as tool calls of one run and as patches of ten", async () => {
    const { afs, kit } = await t.open(store);
    await afs.fs.writeFile("/tasks.md", t.tasks("open"));
    const turn = kit.turn({ trust: "agent" });
    const edit = (n) => ["edit_file", { path: "/tasks.md", old_string: `${n}: open`, new_string: `${n}: done` }];
    await drive(createTools(turn), [t.TEN.map(edit)]);
    await t.expectTenEdits(afs);

    await afs.fs.writeFile("/tasks.md", t.tasks("open"));
    const tools = [applyPatchTool({ editor: createEditor(turn) })];
    await Promise.all(t.TEN.map((n) => drive(tools, [[update("tasks.md", `task ${n}: open`, `task ${n}: done`)]])));
    await t.expectTenEdits(afs);
  });

  it("a session carries a conversation from run to run", async () => {
    const afs = await t.openStore(store);
    await drive([], [], { session: createSession(afs, "chat") });
    const input = await drive([], [], { session: createSession(afs, "chat") });
    expect(input.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
  });

  it("a session keeps order, bytes, large items and parallel writers, apart from its neighbours", async () => {
    const afs = await t.openStore(store);
    const [session, neighbour] = [createSession(afs, "a"), createSession(afs, "a/b")];
    const said = (content) => ({ role: "user", content });
    await neighbour.addItems([said("other")]);
    await Promise.all(t.TEN.map((n) => session.addItems([said(`${n}`), said(`${n}`)])));
    const pairs = (await session.getItems()).map(({ content }) => content).join("");
    expect(pairs).toMatch(/^((\d)\2){10}$/);
    const large = { text: "雪".repeat(1_500_000), data: new Uint8Array(t.PNG) };
    await session.addItems([said("last"), large]);
    expect(await session.getItems(2)).toEqual([said("last"), large]);
    expect(await session.getItems(0)).toEqual([]);
    expect(await session.popItem()).toEqual(large);
    expect(await session.getItems(1)).toEqual([said("last")]);
    await session.clearSession();
    expect([await session.getItems(), await session.popItem()]).toEqual([[], undefined]);
    expect(await neighbour.getItems()).toEqual([said("other")]);
  });
});

it("a patch keeps line endings, moves and deletes within its trust, and changes nothing if it fails", async () => {
  const { afs, kit } = await t.open();
  const [agent, creator] = ["agent", "creator"].map((trust) => createEditor(kit.turn({ trust })));
  await afs.fs.writeFile("/a.txt", "one\r\ntwo\r\n");
  const move = update("a.txt", "two", "2", { moveTo: "b.txt" });
  expect(await agent.updateFile(move)).toMatchObject({ status: "failed" });
  expect(await agent.createFile({ type: "create_file", path: "a.txt", diff: "+x" })).toMatchObject({
    status: "failed",
  });
  expect(await afs.history.head()).toBe(1);
  await creator.updateFile(move);
  expect(await afs.fs.readFile("/b.txt", "utf8")).toBe("one\r\n2\r\n");
  await creator.deleteFile({ type: "delete_file", path: "b.txt" });
  expect(await afs.fs.readdir("/")).toEqual([]);
});

it("an image reaches the model as an image", async () => {
  const { afs, kit } = await t.open(undefined, { vision: true });
  await afs.fs.writeFile("/a.png", t.PNG);
  const input = await drive(createTools(kit.turn({ trust: "public" })), [[["read_image", { image: "/a.png" }]]]);
  const image = `data:image/png;base64,${t.PNG.toString("base64")}`;
  expect(outputsIn(input)[0].output[1]).toMatchObject({ type: "input_image", image });
});

it("takes a move to another spelling of the same path for a plain update", async () => {
  const { afs, kit } = await t.open();
  await afs.fs.writeFile("/a", "one\n");
  const operation = { type: "update_file", path: "a", moveTo: "./a", diff: "@@\n-one\n+two\n" };
  expect(await createEditor(kit.turn({ trust: "agent" })).updateFile(operation)).toMatchObject({ status: "completed" });
  expect(await afs.fs.readFile("/a", "utf8")).toBe("two\n");
});

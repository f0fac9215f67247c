import { describe, expect, it } from "vitest";
import { databases, mcpClient, shell } from "./helpers.js";

describe.each(databases)("search on $name", (backend) => {
  it("gives one line for each file, best first, and 1 if there is none", async () => {
    const { ok, json, run, fails } = await shell(backend);
    expect(await fails("search turtle")).toMatch(/agentfs init/);
    await ok("write /notes/dana.md", { input: "# Dana\nHas allergies.\nNo \x1b[31mThai restaurants.\n" });
    await ok(["write", "/notes/lunch.txt", "A restaurant."]);
    expect(await ok("search allergy restaurant")).toMatch(
      /^\/notes\/dana.md:2:Has allergies. No .*Thai restaurants.\n\/notes\/lunch.txt:1:A restaurant.\n$/,
    );
    expect(await json("search restaurant --path /notes --glob !*.md -n 5 --rebuild")).toEqual([
      { path: "/notes/lunch.txt", line: 1, snippet: "A restaurant.", score: expect.any(Number) },
    ]);
    expect(await run("search turtle")).toMatchObject({ code: 1, out: "", err: "" });
    expect(await fails("search turtle --path /missing")).toMatch(/missing.*ENOENT/);
  });
});

it("offers search_files over MCP, with --search", async () => {
  const { ok, serve } = await shell();
  await ok(["write", "/a.md", "Two turtles"]);
  const request = await mcpClient(serve("mcp --search --trust public"));
  const { tools } = await request("tools/list");
  expect(tools.find(({ name }) => name === "search_files").annotations.readOnlyHint).toBe(true);
  const { content } = await request("tools/call", { name: "search_files", arguments: { query: "turtle" } });
  expect(JSON.parse(content[0].text)).toEqual([{ path: "/a.md", line: 1, snippet: "Two turtles" }]);
});

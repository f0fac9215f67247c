import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { expect, it, onTestFinished } from "vitest";
import { createMcpServer } from "../dist/mcp/index.js";
import * as t from "./helpers.js";

/** MCP offers every tool of the toolkit, and those for keys and history. */
async function toolsOf(options) {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await createMcpServer(await t.openKit(options), { trust: "creator" }).connect(theirs);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(ours);
  onTestFinished(() => client.close());
  return (await client.listTools()).tools;
}

/** Wording is free to change. */
const show = (schema) =>
  JSON.stringify(schema, (key, value) => (key === "description" && typeof value === "string" ? undefined : value));

function describeTool({ name, inputSchema: { properties, required = [] } }) {
  const lines = Object.keys(properties).map(
    (key) => `  ${key}${required.includes(key) ? "" : "?"}: ${show(properties[key])}\n`,
  );
  return `${name}\n${lines.sort().join("")}`;
}

it("the tools and their inputs are the recorded ones", async () => {
  const store = await t.openStore();
  const tools = [
    ...(await toolsOf({ filesystem: { baseDirectory: await t.tempFolder(), allowExecute: true }, vision: true })),
    ...(await toolsOf({ mounts: [{ name: "a", store, writable: true, deletable: true }], search: true })),
  ];
  await expect(tools.map(describeTool).sort().join("")).toMatchFileSnapshot("../api.txt");
});

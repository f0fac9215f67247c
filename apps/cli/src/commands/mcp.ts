import { once } from "node:events";
import { serveStdio } from "agentfs/mcp";
import type { Trust } from "agentfs/toolkit";
import type { Context } from "../context.js";
import { openKit } from "../kit.js";

export async function mcp(context: Context, { trust }: { trust: Trust }) {
  const { config } = await context.settings("all");
  const kit = await openKit(context, config, trust === "public" ? "change" : "create");
  const server = context.keep(serveStdio(kit, { trust }));
  if (process.stdin.isTTY)
    context.out.note("This is for an MCP client to start, and now waits for one. Stop with Ctrl-C.");
  await Promise.race([server.closed, once(context.signal, "abort")]);
}

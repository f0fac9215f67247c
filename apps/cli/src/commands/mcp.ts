import { once } from "node:events";
import { isDatabaseFile } from "@agentfs/host";
import { serveStdio } from "agentfs/mcp";
import type { Trust } from "agentfs/toolkit";
import type { Context } from "../context.js";
import { hasCode, withHint } from "../failure.js";
import { openKit } from "../kit.js";

export async function mcp(context: Context, { trust, search }: { trust: Trust; search?: boolean }) {
  const { config, place } = await context.settings("all");
  const kit = await openKit(
    context,
    search ? { ...config, search } : config,
    trust === "public" ? "change" : "create",
  ).catch((error) => {
    if (!isDatabaseFile(place.db) || !hasCode(error, "EACCES", "EPERM", "EROFS", "ENOTDIR")) throw error;
    throw withHint(
      error,
      `It was started in ${process.cwd()}, and an MCP host may start it anywhere.`,
      "Give a whole path in the host's settings: --db for a database, or --config for a project's agentfs.yaml.",
    );
  });
  const aroundCall = async <T>(call: () => Promise<T>) => {
    await context.folders?.save(place.workspace);
    const result = await call();
    await context.folders?.write(place.workspace);
    return result;
  };
  const server = context.keep(serveStdio(kit, { trust, aroundCall }));
  if (process.stdin.isTTY)
    context.out.note("This is for an MCP client to start, and now waits for one. Stop with Ctrl-C.");
  await Promise.race([server.closed, once(context.signal, "abort")]);
}

import { LoopbackProxy } from "@agentfs/test-servers";
import { onTestFinished } from "vitest";

export async function startProxy(serverUrl) {
  const proxy = await LoopbackProxy.start(serverUrl);
  onTestFinished(() => proxy.close());
  return proxy;
}

import { AsyncLocalStorage } from "node:async_hooks";
import type { CallOptions } from "@agentfs/toolkit";

interface ToolRequest {
  readonly toolCall: { readonly id?: string };
  readonly runtime?: { readonly signal?: AbortSignal };
}

const scope = new AsyncLocalStorage<CallOptions>();

/** Middleware. A backend is told nothing of the call it serves; with this it has the model's id and the run's signal. */
export const callIds = {
  name: "AgentFSCallIds",
  wrapToolCall<Request extends ToolRequest, Result>(request: Request, handler: (request: Request) => Result): Result {
    return scope.run({ externalId: request.toolCall.id, signal: request.runtime?.signal }, () => handler(request));
  },
};

export function currentCall(): CallOptions {
  return scope.getStore() ?? {};
}

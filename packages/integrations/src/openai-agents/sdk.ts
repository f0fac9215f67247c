import { loadPeer } from "@agentfs/sandbox/internal";

export const agents: typeof import("@openai/agents") = await loadPeer("@openai/agents", () => import("@openai/agents"));

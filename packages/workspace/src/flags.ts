import { AgentFSError } from "@agentfs/db";

/** Refuses a switch such as `"false"`, which would otherwise count as true. */
export function checkFlags(flags: Readonly<Record<string, unknown>>): void {
  for (const name in flags) {
    if (flags[name] === undefined || typeof flags[name] === "boolean") continue;
    throw new AgentFSError("EINVAL", `${name} must be true or false`);
  }
}

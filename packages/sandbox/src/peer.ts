import { AgentFSError } from "@agentfs/db";

/** Loads an optional peer, or says how to get it. */
export async function loadPeer<T>(name: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === "ERR_MODULE_NOT_FOUND" ? "is not installed" : `could not be loaded (${message})`;
    throw new AgentFSError("ENOTSUP", `${name} ${reason}; run "npm install ${name}"`, { cause });
  }
}

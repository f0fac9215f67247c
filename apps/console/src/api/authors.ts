import type { AgentFS } from "agentfs";

interface Attributed {
  readonly agent: string | null;
  readonly callId: string | null;
}

export interface Author extends Attributed {
  readonly tool?: string;
}

/** Adds the name of each one's tool, and looks each call up once. */
export async function withTools<T extends Attributed>(afs: AgentFS, rows: readonly T[]): Promise<(T & Author)[]> {
  const tools = new Map<string | null, string | undefined>();
  for (const { callId } of rows) {
    if (callId !== null && !tools.has(callId)) tools.set(callId, (await afs.tools.get(callId))?.name);
  }
  return rows.map((row) => ({ ...row, tool: tools.get(row.callId) }));
}

/** Each once, in the order in which they first appear. */
export function authorsOf(afs: AgentFS, rows: readonly Attributed[], limit: number): Promise<Author[]> {
  const distinct = new Map(rows.map(({ agent, callId }) => [callId ?? agent, { agent, callId }]));
  return withTools(afs, [...distinct.values()].slice(0, limit));
}

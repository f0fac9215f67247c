// How the packages above this one read and write many keys at once.
import { volumeOf } from "@agentfs/fs/internal";
import { getMany, KeyBatch } from "@agentfs/kv/internal";
import type { AgentFS } from "./agent-fs.js";

export type { KeyBatch };

export function readKeys<T>(afs: AgentFS, namespace: string, keys: readonly string[]): Promise<(T | undefined)[]> {
  const { session } = volumeOf(afs.fs);
  return session.lifetime.run({ operation: "kv.get" }, () =>
    session.read({}, (view) => getMany<T>(view, namespace, keys)),
  );
}

/** `change` may be run again, and under the lock, so it calls no user code and changes nothing but its batch. */
export function changeKeys(afs: AgentFS, change: (batch: KeyBatch) => Promise<void>): Promise<void> {
  const { session } = volumeOf(afs.fs);
  return session.lifetime.run({ operation: "kv.set" }, () => session.write({}, (draft) => change(new KeyBatch(draft))));
}

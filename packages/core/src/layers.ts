import { FileSystem, type Volume } from "@agentfs/fs/internal";
import { KeyValue } from "@agentfs/kv/internal";

/** The files and keys of a transaction, or of a past state. */
export interface Layers {
  readonly fs: FileSystem;
  readonly kv: KeyValue;
}

export function layersOf({ session, mount }: Volume): Layers {
  return { fs: new FileSystem({ session, mount }), kv: new KeyValue(session, session.settings.agent) };
}

// Many keys at once, for the integrations that keep their own records among a workspace's keys.
import { checkName } from "@agentfs/db/internal";
import type { Draft, View } from "@agentfs/workspace/internal";
import { listRows, unexpired } from "./rows.js";
import { MAX_KEY_BYTES, store } from "./tables.js";
import { decode, encode } from "./value.js";

export async function getMany<T>(view: View, namespace: string, keys: readonly string[]): Promise<(T | undefined)[]> {
  const rows = await view.getMany(
    store,
    keys.map((key) => [namespace, key]),
  );
  return (await unexpired(view, rows)).map((row) => row && (decode(row) as T));
}

/** Its changes make one revision, where a transaction makes one for each. */
export class KeyBatch {
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  getMany<T>(namespace: string, keys: readonly string[]): Promise<(T | undefined)[]> {
    return getMany(this.#draft, namespace, keys);
  }

  set(namespace: string, key: string, value: unknown): void {
    checkName(key, "a key", MAX_KEY_BYTES);
    this.#draft.put(store, { namespace, key, expires_at: null, ...encode(value) });
  }

  async deleteUnder(namespace: string, prefix: string): Promise<void> {
    for await (const rows of listRows(this.#draft.base, namespace, prefix)) {
      for (const { key } of rows) this.#draft.delete(store, [namespace, key]);
      await this.#draft.spill();
    }
  }
}

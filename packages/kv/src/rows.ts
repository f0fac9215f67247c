import { compareKeys } from "@agentfs/db";
import { firstOf, type KeyRange, type Stamped, type View } from "@agentfs/workspace/internal";
import { type KeyRow, store } from "./tables.js";

const BYTES_PER_READ = 8 << 20;

/** Drops what has expired. The clock is asked only if a row has a deadline. */
export async function unexpired<R extends Pick<KeyRow, "expires_at">>(view: View, rows: (R | undefined)[]) {
  if (!rows.some((row) => row?.expires_at != null)) return rows;
  const now = await view.now();
  return rows.map((row) => (row?.expires_at != null && row.expires_at <= now ? undefined : row));
}

export async function liveRow(view: View, namespace: string, key: string): Promise<Stamped<KeyRow> | undefined> {
  const row = await view.get(store, [namespace, key]);
  return row?.expires_at == null ? row : (await unexpired(view, [row]))[0];
}

/** The unexpired rows whose keys start with `prefix`, without their values. */
export async function* listRows(view: View, namespace: string, prefix: string, page?: Pick<KeyRange, "gt" | "limit">) {
  const range = prefixRange(namespace, prefix);
  const later = page?.gt && compareKeys(page.gt, [prefix]) >= 0 && { gt: page.gt, gte: undefined };
  for await (const rows of view.scanPages(store, { ...range, limit: page?.limit ?? 500, ...later }, true)) {
    yield (await unexpired(view, rows)).filter((row) => row !== undefined);
  }
}

/** Skips from one namespace to the next, so the cost follows their number and not that of the keys. */
export async function listNamespaces(view: View): Promise<string[]> {
  const names: string[] = [];
  for (;;) {
    const range = { prefix: [], gt: names.length > 0 ? names.slice(-1) : undefined, limit: 16 };
    const [row] = await firstOf(view.scanPages(store, range, true), 1);
    if (!row) break;
    names.push(row.namespace);
  }
  const live: string[] = [];
  for (const name of names) if ((await firstOf(listRows(view, name, "", { limit: 16 }), 1)).length > 0) live.push(name);
  return live;
}

/** Reads the values of listed rows, a bounded number of bytes at a time. */
export async function* withValues(view: View, listed: readonly Stamped<KeyRow>[]): AsyncGenerator<Stamped<KeyRow>> {
  for (let next = 0; next < listed.length; ) {
    const keys = [];
    for (let bytes = 0; next < listed.length && bytes < BYTES_PER_READ; next++) {
      const { namespace, key, size } = listed[next] as KeyRow;
      keys.push([namespace, key]);
      bytes += size;
    }
    for (const row of await view.getMany(store, keys)) if (row) yield row;
  }
}

function prefixRange(namespace: string, prefix: string): Omit<KeyRange, "limit"> {
  const points = Array.from(prefix, (character) => character.codePointAt(0) as number);
  while (points.at(-1) === 0x10ffff) points.pop();
  const last = points.pop();
  const end = last === undefined ? undefined : String.fromCodePoint(...points, last === 0xd7ff ? 0xe000 : last + 1);
  return { prefix: [namespace], gte: [prefix], lt: end === undefined ? undefined : [end] };
}

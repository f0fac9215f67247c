import { isUpToDate } from "agentfs/internal";
import type { Context } from "../context.js";
import { hasCode } from "../failure.js";

interface Options {
  readonly path?: string;
  readonly glob?: string[];
  readonly limit?: number;
  readonly rebuild?: boolean;
}

/** A search stores its index where it can. It only reads files, so it neither migrates a database nor needs to write. */
async function openToIndex(context: Context) {
  if (!(await isUpToDate((await context.settings()).place.db))) return context.open("read");
  return context.open("change").catch((error) => {
    if (!hasCode(error, "EROFS", "EACCES", "EPERM")) throw error;
    return context.open("read");
  });
}

export async function search(context: Context, query: string[], { rebuild, ...options }: Options) {
  const { out } = context;
  const afs = await (rebuild ? context.open("change") : openToIndex(context));
  if (rebuild) await afs.dropSearchIndex();
  const hits = await afs.search(query.join(" "), { path: context.here, ...options });
  for (const warning of hits.warnings) out.note(warning);
  await out.list(hits, ({ path, line, snippet }) =>
    out.write(`${out.cell([path, "cyan"])}:${line}:${out.content(snippet.replace(/\s+/g, " "))}\n`),
  );
  if (hits.length === 0) process.exitCode = 1;
}

import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { databaseFrom, isDatabaseFile } from "@agentfs/host";
import { AgentFS } from "agentfs";
import { bucketAt, loadSqlite } from "agentfs/internal";
import type { Context } from "../context.js";
import { allowRekeying } from "../encryption.js";
import { hasCode, withHint } from "../failure.js";
import { count, size } from "../terminal/format.js";
import { copyTurso } from "../turso.js";

interface Options {
  readonly as?: string;
  readonly history: boolean;
  readonly calls: boolean;
  readonly content?: string;
}

const SNIFFED_BYTES = 1 << 18;
const NAMED_OTHERS = 5;

export async function transfer(context: Context, target: string, { as, history, calls, content }: Options) {
  const { out } = context;
  const { db } = (await context.settings()).place;
  const destination = databaseFrom(".", target);
  // SQLite would leave files beside a stranger's database just by opening it, so its schema is first sought as text.
  const starts = isDatabaseFile(db) ? await Promise.all([db, `${db}-wal`].map(startOf)) : [];
  allowRekeying({ file: db, isPlain: starts[0]?.indexOf("SQLite format 3\0") === 0 }, destination);
  const converted = starts.some((start) => start?.includes("fs_config"))
    ? await convert(context, db, calls)
    : undefined;
  const afs = converted?.afs ?? (await context.open("read"));
  out.progress(`Copying ${afs.workspace}`);
  const bucket = content === undefined ? undefined : await bucketAt(content);
  const copied = await afs
    .transfer(destination, { workspace: as, history: history && !converted, calls, content: bucket })
    .catch((error) => {
      throw hasCode(error, "EEXIST") ? withHint(error, "Give the copy another name with --as.") : error;
    });
  const others = (await afs.workspaces.list()).map(({ name }) => name).filter((name) => name !== afs.workspace);
  const report = converted?.report;
  await out.result({ ...copied, ...report }, () => {
    const rest = report ? `, ${count(report.keys, "key")} and ${count(report.calls, "call")}` : "";
    out.note(...(report?.skipped ?? []).map(({ what, reason }) => `Skipped ${what}: ${reason}`));
    out.note(
      `Copied ${count(copied.files, "file")} (${size(copied.bytes)})${rest} to the workspace ${copied.workspace}.`,
    );
    if (others.length > 0 && destination !== db) {
      const names = `${others.slice(0, NAMED_OTHERS).join(", ")}${others.length > NAMED_OTHERS ? ", …" : ""}`;
      out.note(`The source has ${count(others.length, "other workspace")}: ${names}. Copy each with --workspace.`);
    }
  });
}

async function startOf(path: string): Promise<Buffer | undefined> {
  const file = await open(path).catch(() => undefined);
  const start = await file?.read(Buffer.alloc(SNIFFED_BYTES)).catch(() => undefined);
  await file?.close();
  return start?.buffer;
}

/** A temporary workspace with all that a Turso file holds. Copying it on then gives the target all of it, or none. */
async function convert(context: Context, path: string, calls: boolean) {
  const { workspace, agent } = (await context.settings()).place;
  const { out, signal } = context;
  const scratch = await mkdtemp(join(tmpdir(), "agentfs-"));
  context.keep({ close: () => rm(scratch, { recursive: true, force: true }) });
  const source = (await loadSqlite()).TursoFile.open(path, scratch);
  if (!source) return undefined;
  try {
    if (source.isOverlay)
      out.note("This file is an overlay: it holds, and gives, only what differs from its base folder.");
    const afs = context.keep(
      await AgentFS.open({
        db: join(scratch, "staged.db"),
        workspace,
        agent,
        durability: "relaxed",
        content: undefined,
      }),
    );
    const report = await copyTurso(source, afs, {
      calls,
      onProgress(what) {
        signal.throwIfAborted();
        out.progress(`Reading ${what}`);
      },
    });
    return { afs, report };
  } finally {
    source.close();
  }
}

import { stat } from "node:fs/promises";
import type { Context } from "../context.js";
import { count, size } from "../terminal/format.js";

export async function check(context: Context) {
  const { out } = context;
  const afs = await context.open("read");
  out.progress(`Checking ${afs.workspace}`);
  const { ok, problems } = await afs.check();
  if (!ok) process.exitCode = 1;
  await out.result({ ok, problems }, async () => {
    await out.table(problems.map(({ kind, path, message }) => [[kind, "red"], path ?? "-", message]));
    out.note(`Found ${ok ? "no problems" : count(problems.length, "problem")} in ${afs.workspace}.`);
  });
}

export async function backup(context: Context, path: string) {
  const { out } = context;
  const afs = await context.open("read");
  out.progress(`Copying to ${path}`);
  await afs.backup(path);
  const { size: bytes } = await stat(path);
  await out.result({ path, bytes }, () => out.note(`Copied the database to ${path} (${size(bytes)}).`));
}

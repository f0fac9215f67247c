import { workspacesIn } from "agentfs/internal";
import type { Context } from "../context.js";
import { UsageError } from "../failure.js";
import { optionalRef } from "../refs.js";
import { moment, shellWord } from "../terminal/format.js";
import type { Cell } from "../terminal/output.js";

export async function snapshot(context: Context, name: string | undefined, options: { at?: string; delete?: boolean }) {
  const { out } = context;
  if (name === undefined) {
    if (options.delete || options.at !== undefined) throw new UsageError("give the snapshot's name");
    const all = await (await context.open("read")).history.snapshots();
    const rows = all.map((each) => [each.name, each.revision, moment(each.at)]);
    return out.result(all, () =>
      rows.length > 0
        ? out.table(rows, { head: ["NAME", "REV", "TIME"], right: [1] })
        : out.note("No snapshots. Make one with `agentfs snapshot <name>`."),
    );
  }
  const afs = await context.open("change");
  if (options.delete) {
    await afs.history.dropSnapshot(name);
    return out.result({ name, deleted: true }, () => out.note(`Dropped the snapshot ${name}.`));
  }
  const made = await afs.history.snapshot(name, { at: await optionalRef(afs, options.at) });
  await out.result(made, () => out.note(`The snapshot ${name} is revision ${made.revision}.`));
}

export async function fork(context: Context, name: string, options: { at?: string }) {
  const { out } = context;
  const afs = await context.open("change");
  const made = context.keep(await afs.fork(name, { at: await optionalRef(afs, options.at) }));
  const revision = await made.history.head();
  await out.result({ name, parent: afs.workspace, revision }, () =>
    out.note(`Forked ${afs.workspace} at revision ${revision}. Work in the fork with --workspace ${shellWord(name)}`),
  );
}

export async function list(context: Context) {
  const { out } = context;
  const { place } = await context.settings();
  const all = await workspacesIn(place.db);
  const rows = all.map(({ name, revision, parent, forkedAt, createdAt }): Cell[] => [
    [name, name === place.workspace ? "green" : undefined],
    revision,
    moment(createdAt),
    forkedAt === null ? "-" : `${parent ?? "(deleted)"} at ${forkedAt}`,
  ]);
  await out.result(all, () => out.table(rows, { head: ["NAME", "REV", "CREATED", "FORK OF"], right: [1] }));
}

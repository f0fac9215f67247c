import { AgentFSError } from "@agentfs/db";
import { getOne } from "@agentfs/db/internal";
import { withPayloads } from "@agentfs/recorder/internal";
import { readChanges, revisionRow } from "@agentfs/workspace/internal";
import { digestOf, entryOf } from "../chain/hash.js";
import type { EntryRow } from "../chain/tables.js";
import { RevisionChanges } from "../facts/changes.js";
import type { Fact } from "../facts/fact.js";
import { LEDGERS } from "../facts/ledgers.js";
import { revisionFact } from "../facts/revisions.js";
import { listedVersions, type VersionRef } from "../facts/versions.js";
import type { Scope } from "../scope.js";
import { problemWith } from "../verify/findings.js";
import { diffOf } from "./diff.js";
import type { RecordLine } from "./format.js";

/** Makes the lines of an export from entries, with what is left of their records. */
export class EntryOpener {
  readonly #scope: Scope;
  readonly #floor: number;
  /** The entries of one revision come together, so only the latest is kept. */
  #revision?: { number: number; refs: Map<string, VersionRef>; changes: RevisionChanges };

  constructor(scope: Scope, floor: number) {
    this.#scope = scope;
    this.#floor = floor;
  }

  async lineOf(entry: EntryRow, sealedAt: number): Promise<RecordLine> {
    const { kind, salt } = entry;
    const isRow = kind === "row";
    const detailSalt = isRow && entry.revision <= this.#floor ? null : entry.detail_salt;
    const change = isRow && detailSalt ? await this.#changeOf(entry) : undefined;
    const fact = !isRow && salt ? await this.#factOf(entry) : undefined;
    const shown = (value: object | undefined, digest: string | null, its: string) => {
      if (value && digestOf(value, its) === digest) return value;
      throw new AgentFSError("EIO", problemWith("altered", entry, "is not as it was sealed; run audit.verify").message);
    };
    return {
      type: kind,
      sealedAt,
      ...(!isRow && salt && { record: shown(fact?.body, entry.digest, salt), salt }),
      ...(detailSalt && {
        detail: shown((change ?? fact)?.detail, entry.detail_digest, detailSalt),
        detailSalt,
      }),
      ...(change?.bytes && { diff: diffOf(...change.bytes) }),
      entry: entryOf(entry),
    };
  }

  async #factOf({ kind, subject, revision }: EntryRow): Promise<Fact | undefined> {
    const { db, id } = this.#scope.engine;
    const ledger = LEDGERS.find((each) => each.kind === kind);
    if (!ledger) {
      const row = await revisionRow(db, { workspace: id, revision });
      return row && revisionFact(row);
    }
    const row = await getOne(db, ledger.table, [subject?.split(" ")[1] as string, this.#scope.name]);
    return row && (await ledger.factsOf(db, await withPayloads(db, ledger.table, [row])))[0];
  }

  async #changeOf({ subject, revision }: EntryRow) {
    if (this.#revision?.number !== revision) this.#revision = await this.#load(revision);
    const ref = this.#revision.refs.get(subject as string);
    return ref && this.#revision.changes.of(ref);
  }

  /** A subject may be cut short, so its key is found in the revision's list of changes. */
  async #load(number: number) {
    const { engine } = this.#scope;
    const row = await revisionRow(engine.db, { workspace: engine.id, revision: number });
    const refs = new Map<string, VersionRef>();
    for await (const list of row ? readChanges(engine.db, row) : []) {
      for (const ref of listedVersions([list], number)) refs.set(ref.subject, ref);
    }
    return {
      number,
      refs,
      changes: await RevisionChanges.open(engine.db, engine.lineageAt(number), [...refs.values()]),
    };
  }
}

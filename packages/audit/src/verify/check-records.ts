import type { Table } from "@agentfs/db";
import { scanPages } from "@agentfs/db/internal";
import { ContentHashes } from "@agentfs/fs/internal";
import { TABLES } from "@agentfs/history/internal";
import { withPayloads } from "@agentfs/recorder/internal";
import { changeParts, ERASED_SOURCE, revisions, type StoredRow } from "@agentfs/workspace/internal";
import { entriesOf } from "../chain/chain.js";
import { digestOf } from "../chain/hash.js";
import type { EntryRow } from "../chain/tables.js";
import type { Fact } from "../facts/fact.js";
import { type Ledger, RECORDS_PER_READ } from "../facts/ledgers.js";
import { partFact, revisionFact } from "../facts/revisions.js";
import { rowsPerRead, versionFacts } from "../facts/versions.js";
import type { Scope } from "../scope.js";
import { type Findings, Mark, problemWith } from "./findings.js";
import type { Horizon } from "./horizon.js";

/** A stored record, and what is known of it beyond its fact. */
interface Stored {
  readonly fact: Fact;
  /** Whether it looks as a purge of its detail would have left it. */
  readonly isBlank?: boolean;
  /** For a version of a row, the revision that replaced it; `Infinity` for a current one. */
  readonly until?: number;
  /** Whether the seal that is being verified should have covered it. */
  readonly wasDue?: boolean;
}

/** Compares each stored record with its entry. A record is read before its entry, which an erasure changes along with it. */
export class RecordChecker {
  readonly #scope: Scope;
  readonly #horizon: Horizon;
  readonly #findings: Findings;

  constructor(scope: Scope, horizon: Horizon, findings: Findings) {
    this.#scope = scope;
    this.#horizon = horizon;
    this.#findings = findings;
  }

  async checkLedger(ledger: Ledger): Promise<void> {
    const { db } = this.#scope.engine;
    const range = { index: "by_time", prefix: [this.#scope.name], limit: RECORDS_PER_READ };
    for await (const page of scanPages(db, ledger.table, range)) {
      // A record whose payload is damaged stays packed, and so differs from what was sealed.
      const rows = await withPayloads(db, ledger.table, page, (row) => row);
      const facts = await ledger.factsOf(db, rows);
      await this.#check(
        rows.map((row, i) => ({
          fact: facts[i] as Fact,
          isBlank: ledger.payload.every((column) => row[column] === null),
          wasDue: this.#horizon.shouldCover(ledger, row),
        })),
      );
    }
  }

  async checkRevisions(): Promise<void> {
    const { db, id, family } = this.#scope.engine;
    const prefix = [id];
    for await (const rows of scanPages(db, revisions, { prefix, limit: 100 })) {
      const isBlank = rows.map(
        ({ changes, cause }) => changes === null || cause?.includes(JSON.stringify(ERASED_SOURCE)),
      );
      await this.#check(rows.map((row, i) => ({ fact: revisionFact(row), isBlank: isBlank[i] })));
    }
    for await (const rows of scanPages(db, changeParts, { prefix, limit: 32 })) {
      await this.#check(rows.map((row) => ({ fact: partFact(row) })));
    }
    const contents = new ContentHashes(db, family);
    for (const table of TABLES) {
      // Current rows first: a write moves them to history, and never back.
      for (const stored of [table.current, table.history] as Table<StoredRow>[]) {
        for await (const rows of scanPages(db, stored, { prefix, limit: rowsPerRead(table) })) {
          const facts = await versionFacts(table, rows, contents);
          await this.#check(
            facts.map((fact, i) => ({ fact, until: (rows[i]?.until as number | undefined) ?? Infinity })),
          );
        }
      }
    }
  }

  async #check(records: readonly Stored[]): Promise<void> {
    const { db, id } = this.#scope.engine;
    const found = await entriesOf(
      db,
      id,
      records.map(({ fact }) => fact),
    );
    for (const [i, { own, nextRevision }] of found.entries()) {
      const record = records[i] as Stored;
      const entry = own.findLast(({ digest }) => digest !== null);
      if (this.#isInserted(record, entry)) {
        this.#findings.report(problemWith("inserted", record.fact, "was not there when its time was sealed"));
      }
      // An entry that is newer than the verification may be of a newer state than the one that was read.
      if (!entry || entry.seq > this.#findings.size) continue;
      this.#findings.mark(entry.seq, Mark.found);
      const fault = faultOf(record, entry) ?? this.#faultOfEnd(record, nextRevision);
      if (fault) this.#findings.report(problemWith("altered", entry, fault), entry.seq);
    }
  }

  #isInserted({ fact, wasDue }: Stored, entry: EntryRow | undefined): boolean {
    if (fact.kind === "revision" || fact.kind === "row") return !entry && fact.revision <= this.#horizon.sealedTo;
    return wasDue === true && (entry?.seq ?? Infinity) > this.#horizon.size;
  }

  #faultOfEnd({ until }: Stored, sealedUntil = Infinity): string | undefined {
    const { sealedTo } = this.#horizon;
    if (until === undefined || until === sealedUntil || Math.min(until, sealedUntil) > sealedTo) return undefined;
    return "holds for other revisions than it did when it was sealed";
  }
}

function faultOf({ fact, isBlank }: Stored, entry: EntryRow): string | undefined {
  if (entry.salt === null) return "is stored, though the log has it as erased";
  if (digestOf(fact.body, entry.salt) !== entry.digest) return "has changed since it was sealed";
  // The detail of a row is made from other rows, each of which is checked by itself.
  if (!fact.detail) return undefined;
  if (entry.detail_salt === null) return isBlank ? undefined : "has been filled in since it was purged";
  return digestOf(fact.detail, entry.detail_salt) === entry.detail_digest
    ? undefined
    : "has changed since it was sealed";
}

/*
 * Adds records to a chain, beside writers, other sealers and erasures, and holds no lock while it reads.
 *
 * Whatever changes a sealed record, or might have, adds a block. So a batch is read against the chain's last block, and
 * is added only if that is still the last:
 *
 *   sealer    sees block 7, reads call A                       block 7 is not the last: reads A again, adds block 9
 *   purge                     empties A, adds block 8
 */
import type { AgentDB } from "@agentfs/db";
import { commitIdempotent, getOne } from "@agentfs/db/internal";
import { adjustCount, heads, liveHead, lockIfCounted } from "@agentfs/workspace/internal";
import { append, entriesOf, lastBlock, lockChain, type NewEntry, type Subject } from "../chain/chain.js";
import { type BlockRow, chains } from "../chain/tables.js";
import { type Fact, salted } from "../facts/fact.js";

export class Sealer {
  readonly #db: AgentDB;
  readonly #workspace: number;

  /** From here on, erasures leave a record. One that began earlier has been committed by then. */
  static async start(db: AgentDB, workspace: number): Promise<Sealer> {
    if (!(await getOne(db, chains, [workspace]))?.in_use) {
      await commitIdempotent(db, async (tx) => {
        const { row } = await lockChain(tx, workspace);
        liveHead(await getOne(tx, heads, [workspace]));
        await tx.put(chains, [{ ...row, in_use: 1 }]);
      });
    }
    return new Sealer(db, workspace);
  }

  private constructor(db: AgentDB, workspace: number) {
    this.#db = db;
    this.#workspace = workspace;
  }

  /**
   * Seals those of the candidates that are not yet sealed, and gives how many of them were unsealed at first.
   * `read` gives the facts of those that are still stored, a few at a time. `sealedTo` is a revision that the candidates complete.
   */
  async add<S extends Subject>(
    candidates: readonly S[],
    read: (unsealed: readonly S[]) => AsyncIterable<readonly Fact[]>,
    sealedTo: () => Promise<number> = async () => 0,
  ): Promise<number> {
    let unsealed = [...new Map(candidates.map((each) => [`${each.revision} ${each.subject}`, each])).values()];
    let missing: number | undefined;
    for (;;) {
      const last = await lastBlock(this.#db, this.#workspace);
      const found = await entriesOf(this.#db, this.#workspace, unsealed);
      unsealed = unsealed.filter((_, i) => found[i]?.own.length === 0);
      missing ??= unsealed.length;
      const added: NewEntry[] = [];
      for await (const facts of read(unsealed)) added.push(...facts.map(salted));
      const revision = await sealedTo();
      if (added.length === 0 && revision <= (last?.revision ?? 0)) return missing;
      if (await this.appendAfter(last, added, revision)) return missing;
    }
  }

  /** Gives the new last block, or nothing if another came first. No quota refuses it, or filling a workspace would stop its audit. */
  appendAfter(expected: BlockRow | undefined, added: readonly NewEntry[], sealedTo = 0) {
    const workspace = this.#workspace;
    return commitIdempotent(this.#db, async (tx) => {
      // Whoever locks both takes the head first.
      const counted = await lockIfCounted(tx, workspace);
      const { now } = await lockChain(tx, workspace);
      liveHead(await getOne(tx, heads, [workspace]));
      const last = await lastBlock(tx, workspace);
      if (last?.hash !== expected?.hash) return undefined;
      const grown = await append(tx, { workspace, last, now }, added, sealedTo);
      if (counted) await adjustCount(tx, counted, grown.bytes);
      return grown.last;
    });
  }
}

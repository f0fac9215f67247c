import type { BatonRequest, HeldBaton } from "@agentfs/db/internal";
import type { Connection, Driver } from "./driver.js";
import { toFailure } from "./failure.js";
import { planScan } from "./plan-scan.js";
import { answerWithin } from "./retry.js";
import type { SqlTables } from "./sql-table.js";

/** The server ends a wait by itself. One that is silent for this much longer is not worth a statement's whole timeout. */
const GRACE_MS = 1000;

/** Runs `work` once a connection is free for it. */
type Admit = (work: () => Promise<void>) => Promise<void>;

/** A `BatonQueue`. Each baton takes a connection beside the one on which its holder commits, so half the pool is spared. */
export class Batons {
  readonly #driver: Driver;
  readonly #tables: SqlTables;
  readonly #admit: Admit;
  #free: number;
  #isDeclined = false;

  /** A lent pool's size is not known, nor who else needs it. */
  static suit({ maxConnections }: Driver): boolean {
    return maxConnections >= 2 && Number.isFinite(maxConnections);
  }

  constructor(driver: Driver, tables: SqlTables, admit: Admit) {
    this.#driver = driver;
    this.#tables = tables;
    this.#admit = admit;
    this.#free = Math.floor(driver.maxConnections / 2);
  }

  async take(request: BatonRequest): Promise<HeldBaton | undefined> {
    if (this.#free === 0 || this.#isDeclined) return undefined;
    this.#free--;
    return new Promise((give) => {
      const end = () => {
        this.#free++;
        give(undefined);
      };
      // If the database is at fault, the commit that follows finds out.
      this.#admit(async () => {
        const connection = await this.#driver.connect();
        await this.#hold(connection, request, give).then(
          () => connection.release(true),
          (error) => {
            const { retry, spoilsConnection } = toFailure(this.#driver, error);
            // Such as for lack of a privilege.
            this.#isDeclined ||= !retry && !spoilsConnection;
            // Closing it frees its locks.
            return connection.release(false);
          },
        );
      }).then(end, end);
    });
  }

  async #hold(connection: Connection, { id, ms, ...request }: BatonRequest, give: (held: HeldBaton) => void) {
    const table = this.#tables.of(request.table);
    const plans = request.scans.map((scan) => planScan(this.#tables.of(scan.table), [scan.range], scan.columns));
    const reads = plans.flatMap(({ statements }) => statements);
    const coming = connection.takeBaton?.({ table: table.compile(table.id), id, ms, reads });
    const results = coming && (await answerWithin(ms + GRACE_MS, coming));
    this.#isDeclined ||= results === "declined";
    if (Array.isArray(results)) {
      const rows = plans.flatMap((plan, i) => plan.finish(results.slice(i, i + 1)));
      await new Promise<void>((pass) => give({ rows, pass }));
    }
    await connection.passBaton?.();
  }
}

import type { AgentDB, Row, Table } from "@agentfs/db";
import { commitIdempotent } from "@agentfs/db/internal";
import { ContentCopier } from "@agentfs/fs/internal";
import type { Engine } from "@agentfs/workspace/internal";

const BYTES_PER_COMMIT = 4 << 20;

/** Writes rows into a new workspace of another database, with the content that they point to, in bounded commits. */
export class RowCopier {
  readonly workspace: number;
  readonly #target: AgentDB;
  readonly #content: ContentCopier;
  #waiting = new Map<Table, Row[]>();
  #bytes = 0;

  constructor(source: Engine, target: AgentDB, workspace: number) {
    this.#content = new ContentCopier(source, {
      db: target,
      family: workspace,
      put: (table, rows) => this.put(table, rows),
      flush: () => this.flush(),
    });
    this.#target = target;
    this.workspace = workspace;
  }

  async add(table: Table, rows: readonly Readonly<Row>[]): Promise<void> {
    await this.put(
      table,
      rows.map((row) => ({ ...row, workspace: this.workspace })),
    );
    await this.#content.copyFor(table, rows);
  }

  async put(table: Table, rows: readonly Row[]): Promise<void> {
    for (const row of rows) {
      const waiting = this.#waiting.get(table) ?? [];
      this.#waiting.set(table, waiting);
      waiting.push(row);
      for (const value of Object.values(row)) this.#bytes += typeof value === "number" || !value ? 32 : value.length;
      if (this.#bytes >= BYTES_PER_COMMIT) await this.flush();
    }
  }

  async flush(): Promise<void> {
    const writes = [...this.#waiting].map(([table, put]) => ({ table, put }));
    this.#waiting = new Map();
    this.#bytes = 0;
    await commitIdempotent(this.#target, (tx) => tx.batch(writes));
  }
}

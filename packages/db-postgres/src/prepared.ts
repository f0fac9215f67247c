/*
 * Planning a guarded batch takes PostgreSQL longer than running it, so a connection keeps those that it has sent.
 *
 * It does so only once the server that answers has proved to be the process that it logged in to. A pooler makes up
 * that process id, and may give each transaction another session. And it keeps them only briefly: a plan that was made
 * for an empty table reads all of it, however it has grown since.
 */
import { randomUUID } from "node:crypto";
import type { Client, PoolClient } from "pg";

const KEPT_MS = 5000;
const MAX_STATEMENTS = 32;
/** A longer one has many rows, and is unlikely to come again with just as many. */
const MAX_TEXT_LENGTH = 16_000;

/** pg's types leave these out. */
type Session = Client & {
  readonly processID?: number;
  readonly connection: { readonly parsedStatements?: Record<string, string> };
};

export class PreparedStatements {
  readonly #session: Session;
  /** By text. */
  readonly #names = new Map<string, string>();
  #isDirect = false;
  #keptUntil = 0;

  constructor(client: PoolClient) {
    this.#session = client as PoolClient & Session;
  }

  /** As the login gave it. */
  get processId(): number | undefined {
    return this.#session.processID;
  }

  answeredBy(processId: number): void {
    this.#isDirect = processId === this.processId;
  }

  /** Call it just before `text` is sent, with no other statement under way. */
  nameFor(text: string): string | undefined {
    if (!this.#isDirect) return undefined;
    if (performance.now() > this.#keptUntil) this.#closeAll();
    const fits = this.#names.size < MAX_STATEMENTS && text.length <= MAX_TEXT_LENGTH;
    if (fits && !this.#names.has(text)) this.#names.set(text, `agentfs_${randomUUID()}`);
    return this.#names.get(text);
  }

  /** The messages go ahead of the next statement, in its round trip. */
  #closeAll(): void {
    const { connection } = this.#session;
    for (const name of this.#names.values()) {
      connection.close({ type: "S", name }, false);
      // No name is used again, so this only frees memory.
      delete connection.parsedStatements?.[name];
    }
    this.#names.clear();
    this.#keptUntil = performance.now() + KEPT_MS;
  }
}

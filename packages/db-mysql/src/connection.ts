import type { Socket } from "node:net";
import type { GuardedOutcome } from "@agentfs/db";
import {
  answerWithin,
  type BatonWait,
  type Connection,
  type GuardedBatch,
  type Result,
  type ServerSettings,
  type Statement,
} from "@agentfs/db-kysely/internal";
import type { PoolConnection, QueryOptions } from "mysql2";
import { guardedStatements, isMiss, TRIAL_MISS } from "./guarded.js";
import { inline } from "./literals.js";
import { describeSession, LIST_VARIABLES, type Session, watchFor } from "./session.js";

/** A lent pool may have been told to shape and convert rows in its own way. */
const UNCONVERTED: Partial<QueryOptions> = { nestTables: false, typeCast: (field) => field.buffer() };

const SESSIONS = new WeakMap<PoolConnection, Session>();
const STOP_AT_MISS = new WeakSet<PoolConnection>();
const VARIABLES = new WeakMap<PoolConnection, ReadonlyMap<string, string>>();

function socketOf(client: PoolConnection): Socket {
  return (client as unknown as { stream: Socket }).stream;
}

/** Our own connections are set up once and take many statements a trip. Lent ones go back as they came. */
export class MysqlConnection implements Connection {
  lost: unknown;
  readonly #client: PoolConnection;
  readonly #settings: ServerSettings;
  readonly #lent: boolean;
  #session: Session | undefined;

  constructor(client: PoolConnection, settings: ServerSettings, lent: boolean) {
    this.#client = client;
    this.#settings = settings;
    this.#lent = lent;
    this.#session = SESSIONS.get(client);
    client.on("error", this.#onError);
    if (!lent) socketOf(client).ref();
  }

  async setUp(): Promise<void> {
    if (this.#session) return;
    const session = describeSession(VARIABLES.get(this.#client) ?? (await this.#readVariables()), this.#settings);
    if (this.#lent) await this.#send([session.borrow]);
    else await this.#adopt(session);
    this.#session = session;
    if (!this.#lent) SESSIONS.set(this.#client, session);
  }

  async #adopt({ adopt, galera }: Session): Promise<void> {
    try {
      await this.#send(galera ? [adopt] : [adopt, ...TRIAL_MISS]);
    } catch (error) {
      if (!isMiss(error)) throw error;
      STOP_AT_MISS.add(this.#client);
    }
  }

  run(statements: readonly Statement[]): Promise<Result[]> {
    return this.#send(statements.map(inline));
  }

  /** Whether a commit is synced is the server's choice alone, so durability has no say here. */
  async begin(): Promise<void> {
    await this.#send([...this.#own("watch"), "start transaction"]);
  }

  async commit(): Promise<void> {
    await this.#send(["commit", ...this.#own("unwatch")]);
  }

  async rollback(): Promise<void> {
    await this.#send(["rollback", ...this.#own("unwatch")]);
  }

  /** Not a lent connection, nor one to Galera: their statements go one at a time. */
  get takesGuards(): boolean {
    return STOP_AT_MISS.has(this.#client);
  }

  async commitIf(batch: GuardedBatch): Promise<GuardedOutcome> {
    if (!this.takesGuards) return { status: "declined" };
    const work = [...this.#own("watch"), "start transaction", ...guardedStatements(batch)];
    try {
      const results = await this.#send([...work, "commit", ...this.#own("unwatch")]);
      return { status: "applied", now: Number(results[work.length - 1]?.[0]?.[0]) };
    } catch (error) {
      if (!isMiss(error)) throw error;
      // Closing the connection rolls back too, and no failure here casts doubt on the miss.
      await this.rollback().catch(this.#onError);
      return { status: "missed" };
    }
  }

  /** A lock's name is the whole server's, and has at most 64 characters. */
  async takeBaton({ table, id, ms, reads }: BatonWait) {
    if (!this.takesGuards) return "declined";
    const seconds = Math.ceil(ms / 1000);
    const sql = "select get_lock(concat('agentfs ', crc32(concat(database(), ?)), ' ', ?), ?)";
    const statements = [{ sql, values: [table, id, seconds] }, ...reads];
    const [, taken, ...results] = await this.#send([watchFor(seconds), ...statements.map(inline)]);
    return Number(taken?.[0]?.[0]) === 1 ? results : "missed";
  }

  async passBaton(): Promise<void> {
    await this.#send(["do release_all_locks()", ...this.#own("unwatch")]);
  }

  async release(reusable: boolean): Promise<void> {
    const client = this.#client;
    if (reusable && !this.lost && (!this.#lent || (await this.#giveBack()))) {
      client.off("error", this.#onError);
      if (!this.#lent) socketOf(client).unref();
      client.release();
    } else {
      client.destroy();
      // mysql2 only half closes the socket, which a silent server would keep open.
      socketOf(client).destroy();
    }
  }

  async #readVariables(): Promise<ReadonlyMap<string, string>> {
    const listed = (await this.#send([LIST_VARIABLES])).flat();
    const variables = new Map(listed.map(([name, value]) => [String(name), String(value)]));
    VARIABLES.set(this.#client, variables);
    return variables;
  }

  #own(step: "watch" | "unwatch"): string[] {
    return this.#lent || !this.#session ? [] : [this.#session[step]];
  }

  async #giveBack(): Promise<boolean> {
    if (!this.#session) return false;
    return this.#send([this.#session.giveBack]).then(
      () => true,
      () => false,
    );
  }

  async #send(statements: readonly string[]): Promise<Result[]> {
    if (statements.length > 1 && !this.#lent && !this.#session?.galera) {
      return ((await this.#query(statements.join("; "))) as unknown[]).map(rows);
    }
    const results: Result[] = [];
    for (const sql of statements) results.push(rows(await this.#query(sql)));
    return results;
  }

  #query(sql: string): Promise<unknown> {
    if (this.lost) throw this.lost;
    const answer = new Promise((resolve, reject) => {
      const options = { sql, rowsAsArray: true, ...(this.#lent ? UNCONVERTED : {}) };
      this.#client.query(options, (error, result) => (error ? reject(error) : resolve(result)));
    });
    return answerWithin(this.#settings.timeouts.statementMs, answer);
  }

  readonly #onError = (error: unknown) => {
    this.lost ??= error;
  };
}

function rows(result: unknown): Result {
  return Array.isArray(result) ? result : [];
}

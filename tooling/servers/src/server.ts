import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { createServerDatabase, type TestDatabase } from "./databases.js";
import { giveToServerUser, serverUser, signalFamily, temporaryFolder } from "./host.js";
import { freePort } from "./ports.js";
import { requireProgram, type ServerKind } from "./programs.js";
import { RECIPES } from "./recipes.js";

export interface ServerOptions {
  /** Keeps the data on disk, with the server's own crash safety and replication defaults. */
  readonly durable?: boolean;
  /** Added to the server's command line, where they override what came before. */
  readonly args?: readonly string[] | ((server: Server) => readonly string[]);
  /** Files such as certificates to put in `server.directory`, readable only by the server. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** Fills `server.dataDirectory` in place of the usual empty cluster, for a standby. */
  readonly initialize?: (server: Server) => Promise<unknown>;
}

const START_TIMEOUT_MS = 120_000;
const LOG_CHARACTERS = 20_000;
/** A killed server's port and shared memory can outlast it by a moment. */
const STILL_HELD = /already in use|still in use/i;
const START_ATTEMPTS = 10;

/** A throwaway database server on loopback. It ends, and its data goes, with the process that started it. */
export class Server {
  readonly kind: ServerKind;
  readonly port: number;
  /** A superuser's URL, with no password. */
  readonly url: string;
  readonly directory: string;
  readonly dataDirectory: string;
  readonly #options: ServerOptions;
  #child: ChildProcess | undefined;
  #log = "";

  private constructor(kind: ServerKind, port: number, options: ServerOptions) {
    this.kind = kind;
    this.port = port;
    this.url = RECIPES[kind].url(port);
    this.directory = temporaryFolder(kind, options.durable ?? false);
    this.dataDirectory = join(this.directory, "data");
    this.#options = options;
    giveToServerUser(this.directory);
    process.once("exit", this.#discard);
  }

  static async start(kind: ServerKind, options: ServerOptions = {}): Promise<Server> {
    const server = new Server(kind, await freePort(), options);
    try {
      for (const [name, content] of Object.entries(options.files ?? {})) server.writeFile(name, content);
      await (options.initialize?.(server) ?? server.run(...RECIPES[kind].initialize(server)));
      await server.restart();
      return server;
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  /** Undefined while the server is down. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** The end of what the server has printed since it last started. */
  get log(): string {
    return this.#log;
  }

  createDatabase(): Promise<TestDatabase> {
    return createServerDatabase(this.url);
  }

  /** Writes a file under `directory` that only the server can read, and gives its path. */
  writeFile(name: string, content: string | Uint8Array): string {
    const path = join(this.directory, name);
    writeFileSync(path, content, { mode: 0o600 });
    giveToServerUser(path);
    return path;
  }

  /** Runs one of the server's programs, such as `pg_basebackup`, as the server's user. Gives its output. */
  async run(program: string, args: readonly string[]): Promise<string> {
    return (await promisify(execFile)(requireProgram(this.kind, program), args, this.#spawnOptions())).stdout;
  }

  /** The server keeps its connections open and answers nothing, until `resume`. */
  pause(): void {
    if (this.pid) signalFamily(this.pid, "SIGSTOP");
  }

  resume(): void {
    if (this.pid) signalFamily(this.pid, "SIGCONT");
  }

  /** SIGKILL, as in a crash. The data stays. */
  async kill(): Promise<void> {
    const child = this.#child;
    if (!child?.pid) return;
    signalFamily(child.pid, "SIGKILL");
    await once(child, "exit");
  }

  /** Starts again on the same port and data, after a `kill` if it is running. `args` replace those of the options. */
  async restart(args = this.#options.args ?? []): Promise<void> {
    await this.kill();
    for (let attempt = 1; !(await this.#launch(typeof args === "function" ? args(this) : args)); attempt++) {
      if (attempt === START_ATTEMPTS || !STILL_HELD.test(this.#log)) {
        throw new Error(`${this.kind} did not start:\n${this.#log}`);
      }
      await sleep(200);
    }
  }

  /** Copies the data as a snapshot of the disk would. Gives the function that puts it back, and restarts the server. */
  async backUp(): Promise<() => Promise<void>> {
    const copy = join(this.directory, "backup");
    this.pause();
    await promisify(execFile)("cp", ["-a", this.dataDirectory, copy]).finally(() => this.resume());
    return async () => {
      await this.kill();
      await rm(this.dataDirectory, { recursive: true, maxRetries: 5 });
      await rename(copy, this.dataDirectory);
      await this.restart();
    };
  }

  /** Ends the server and removes its data. */
  async stop(): Promise<void> {
    const child = this.#child;
    if (child) {
      this.resume();
      child.kill(RECIPES[this.kind].stopSignal);
      await once(child, "exit");
    }
    process.off("exit", this.#discard);
    this.#discard();
  }

  readonly #discard = () => {
    if (this.pid) signalFamily(this.pid, "SIGKILL");
    rmSync(this.directory, { recursive: true, force: true, maxRetries: 5 });
    // Node resolves no links in a module's path for as long as its last `stat` was of a socket.
    statSync("/");
  };

  #spawnOptions() {
    return { cwd: this.directory, env: { ...process.env, HOME: this.directory, LC_ALL: "C" }, ...serverUser() };
  }

  /** Whether the server came up. */
  #launch(extra: readonly string[]): Promise<boolean> {
    const recipe = RECIPES[this.kind];
    const args = [...recipe.args(this), ...(this.#options.durable ? [] : recipe.unsafeArgs), ...extra];
    const child = spawn(requireProgram(this.kind), args, {
      ...this.#spawnOptions(),
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#child = child;
    this.#log = "";
    const forget = () => {
      if (this.#child === child) this.#child = undefined;
    };
    const timer = setTimeout(() => child.kill("SIGKILL"), START_TIMEOUT_MS);
    return new Promise<boolean>((resolve, reject) => {
      child.stderr.setEncoding("utf8").on("data", (text: string) => {
        this.#log = (this.#log + text).slice(-LOG_CHARACTERS);
        if (recipe.ready.test(this.#log)) resolve(true);
      });
      child.once("exit", forget).once("close", () => resolve(false));
      child.once("error", forget).once("error", reject);
    }).finally(() => clearTimeout(timer));
  }
}

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** `during` passes the statement on and cuts at once, so the server may or may not act on it. */
export type CutPoint = "before" | "during" | "after";

/** The statement as each adapter sends it, and not `synchronous_commit` or `autocommit`. */
export const COMMIT = /commit(\0|;|$)/;

/** A `batchIf` that writes to a table whose name has `table` in it, as each adapter sends it. */
export const batchInto = (table: string) => new RegExp(`agentfs_(held|now).*(insert into|update) \\S*${table}`, "s");

const PARSE = /P.{4}(agentfs_[\da-f-]{36})\0([^\0]*)/gs;
const BIND = /B.{4}\0(agentfs_[\da-f-]{36})/gs;

/** Reads what one client sends. It spells out each statement that PostgreSQL has prepared, of which only the name comes. */
function statementReader(): (data: Buffer) => string {
  const texts = new Map<string | undefined, string | undefined>();
  return (data) => {
    const sent = data.toString("latin1");
    for (const [, name, text] of sent.matchAll(PARSE)) texts.set(name, text);
    return sent.replace(BIND, (_, name) => texts.get(name) ?? name);
  };
}

/** Stands on loopback between clients and a test server, to count round trips, slow them and break them. */
export class LoopbackProxy {
  url = "";
  trips = 0;
  cuts = 0;
  /** Passes nothing on, and keeps the connections open. */
  silent = false;
  /** Added to each round trip. */
  delayMs = 0;
  /** Where new connections go. */
  port: number;
  readonly #host: string;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer({ noDelay: true }, (client) => this.#serve(client));
  #trap: { when: CutPoint; pattern: RegExp } | undefined;

  static async start(serverUrl: string): Promise<LoopbackProxy> {
    const proxy = new LoopbackProxy(new URL(serverUrl));
    await once(proxy.#server.listen(0, "127.0.0.1"), "listening");
    proxy.url = atPort(serverUrl, (proxy.#server.address() as AddressInfo).port);
    return proxy;
  }

  private constructor({ hostname, port }: URL) {
    this.#host = hostname;
    this.port = Number(port);
  }

  /** Cuts the next connection to send `pattern`: before the server hears it, while it does, or in place of the answer. */
  cut(when: CutPoint, pattern: RegExp): void {
    this.#trap = { when, pattern };
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #serve(client: Socket): void {
    const upstream = connect({ host: this.#host, port: this.port, noDelay: true });
    const read = statementReader();
    let answered = true;
    let doomed = false;
    let sent = Promise.resolve();
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      this.#sockets.add(socket);
      socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket) && other.end());
    }
    client.on("data", (data) => {
      const starts = answered;
      if (starts) this.trips++;
      answered = false;
      const text = read(data);
      const when = this.#trap?.pattern.test(text) ? this.#trap.when : undefined;
      if (when) {
        this.#trap = undefined;
        this.cuts++;
        doomed = true;
      }
      if (when !== "before" && !this.silent) {
        if (this.delayMs === 0) upstream.write(data);
        else sent = sent.then(() => (starts ? delay(this.delayMs) : undefined)).then(() => void upstream.write(data));
      }
      if (when === "before" || when === "during") client.destroy();
    });
    upstream.on("data", (data) => {
      answered = true;
      if (doomed) client.destroy();
      else if (!this.silent) client.write(data);
    });
  }
}

const NEVER_SIGNALLED = new Int32Array(new SharedArrayBuffer(4));
let nap: Promise<void> | undefined;

/** A timer can be off by a millisecond, which is as much as the delay itself. Short naps spare the core that a spin would take. */
async function delay(ms: number): Promise<void> {
  const end = performance.now() + ms;
  while (performance.now() < end) {
    nap ??= new Promise(setImmediate).then(() => {
      nap = undefined;
      Atomics.wait(NEVER_SIGNALLED, 0, 0, 0.05);
    });
    await nap;
  }
}

/** The same database behind another loopback port. */
export function atPort(url: string, port: number): string {
  return Object.assign(new URL(url), { hostname: "127.0.0.1", port }).href;
}

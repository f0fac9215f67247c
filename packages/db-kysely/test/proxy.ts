import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Stands on loopback between a client and a test server, to count round trips and to break them. */
export async function startProxy(serverUrl: string) {
  const target = new URL(serverUrl);
  const sockets = new Set();
  let trap: { pattern: RegExp; when: "before" | "after" } | undefined;
  const proxy = {
    url: "",
    trips: 0,
    silent: false,
    /** Cuts the next connection to send `pattern`: before the server hears it, or in place of the answer. */
    cut(when, pattern) {
      trap = { when, pattern };
    },
  };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    let answered = true;
    let doomed = false;
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => other.end());
    }
    client.on("data", (data) => {
      if (answered) proxy.trips++;
      answered = false;
      if (trap?.pattern.test(data.toString("latin1"))) {
        const { when } = trap;
        trap = undefined;
        if (when === "before") return client.destroy();
        doomed = true;
      }
      if (!proxy.silent) upstream.write(data);
    });
    upstream.on("data", (data) => {
      answered = true;
      if (doomed) client.destroy();
      else if (!proxy.silent) client.write(data);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  proxy.url = Object.assign(new URL(serverUrl), { hostname: "127.0.0.1", port: server.address().port }).href;
  return proxy;
}

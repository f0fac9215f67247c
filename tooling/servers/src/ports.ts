import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the ports that a system hands out by itself, to outgoing connections and to listeners on port 0. */
const RANGE = [20_000, 32_000] as const;
const ATTEMPTS = 100;

/**
 * A loopback port that stays free until its server binds it, and while that server is down. The process holds the UDP
 * port of the same number for as long as it lives, which keeps other test processes from choosing this one.
 */
export async function freePort(): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    const port = randomInt(...RANGE);
    const claim = createSocket("udp4").unref();
    try {
      await once(claim.bind(port, "127.0.0.1"), "listening");
      const listener = createServer().listen(port, "127.0.0.1");
      await once(listener, "listening");
      await once(listener.close(), "close");
      return port;
    } catch (error) {
      claim.close();
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE" || attempt === ATTEMPTS) throw error;
    }
  }
}

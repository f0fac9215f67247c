import { AgentFSError } from "@agentfs/db";
import type { ServerOptions } from "@agentfs/db-kysely";
import { parseServerUrl, type ServerSettings, takeTls } from "@agentfs/db-kysely/internal";
import type { PoolConfig } from "pg";

const IDLE_CONNECTION_MS = 30_000;

/** pg parses the URL, less its TLS parameters: it would let those override the options. */
export function poolConfig(
  url: string,
  options: ServerOptions,
  settings: ServerSettings,
): { config: PoolConfig; secrets: string[] } {
  const { base, host, password, parameters } = parseServerUrl(url, ["postgres", "postgresql"]);
  if (parameters.has("binary")) throw binaryRefused();
  const tls = takeTls(parameters, options.tls);
  const config: PoolConfig = {
    connectionString: parameters.size > 0 ? `${base}?${parameters}` : base,
    ssl: tls && {
      ...tls.options,
      // Without `host`, Node checks the certificate of a server at an IP address against "localhost".
      ...(tls.verifyHost ? { host: parameters.get("host") ?? host } : { checkServerIdentity: () => undefined }),
    },
    max: settings.maxConnections,
    connectionTimeoutMillis: settings.timeouts.connectMs,
    idleTimeoutMillis: IDLE_CONNECTION_MS,
    allowExitOnIdle: true,
    keepAlive: true,
    fallback_application_name: "agentfs",
  };
  return { config, secrets: [password, ...parameters.getAll("password")] };
}

export function binaryRefused(): AgentFSError {
  return new AgentFSError("EINVAL", "pg's binary option corrupts bytes: leave it unset");
}

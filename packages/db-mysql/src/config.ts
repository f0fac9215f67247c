import { connect, isIP } from "node:net";
import { AgentFSError } from "@agentfs/db";
import type { ServerOptions } from "@agentfs/db-kysely";
import { parseServerUrl, type ServerSettings, takeTls } from "@agentfs/db-kysely/internal";
import type { PoolOptions } from "mysql2";

/** `charset` is accepted for the sake of URLs shared with an application. Nothing here depends on it. */
const PARAMETERS = ["socket", "socketPath", "allowPublicKeyRetrieval", "charset"];

/** mysql2 is not given the URL: it would ignore `sslmode` and connect in plain text. */
export function poolConfig(
  url: string,
  options: ServerOptions,
  settings: ServerSettings,
): { config: PoolOptions; secrets: string[] } {
  const { user, password, host, port = 3306, database, parameters } = parseServerUrl(url, ["mysql", "mariadb"]);
  const tls = takeTls(parameters, options.tls);
  if (!database) throw new AgentFSError("EINVAL", "the URL must name a database");
  if ([...parameters.keys()].some((name) => !PARAMETERS.includes(name))) {
    const known = ["sslmode", "sslrootcert", "sslcert", "sslkey", ...PARAMETERS].join(", ");
    throw new AgentFSError("EINVAL", `the URL has a parameter other than ${known}`);
  }
  const socketPath = parameters.get("socket") ?? parameters.get("socketPath") ?? undefined;
  const verifiesAddress = tls !== false && tls?.verifyHost && isIP(host) && !socketPath;
  const config: PoolOptions = {
    user,
    password,
    host,
    port,
    database,
    socketPath,
    ssl: tls ? { ...tls.options, verifyIdentity: tls.verifyHost } : undefined,
    stream: verifiesAddress ? () => connectToAddress(host, port) : undefined,
    allowPublicKeyRetrieval: parameters.get("allowPublicKeyRetrieval") === "true" || undefined,
    connectionLimit: settings.maxConnections,
    connectTimeout: settings.timeouts.connectMs,
    multipleStatements: true,
    flags: ["-LOCAL_FILES"],
    trace: false,
  };
  return { config, secrets: [password] };
}

/** mysql2 tells Node no host for an IP address, so the certificate would be checked against "localhost". */
function connectToAddress(host: string, port: number) {
  return Object.assign(connect({ host, port, noDelay: true, keepAlive: true }), { _host: host });
}

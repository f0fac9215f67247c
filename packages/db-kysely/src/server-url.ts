import { AgentFSError } from "@agentfs/db";

export interface ServerUrl {
  /** The URL up to its parameters. */
  readonly base: string;
  readonly user: string;
  readonly password: string;
  readonly host: string;
  readonly port: number | undefined;
  readonly database: string;
  readonly parameters: URLSearchParams;
}

/** `new URL()` would refuse `user@/database`, which is how a Unix socket is asked for. */
const SHAPE =
  /^(([a-z\d]+):\/\/(?:([^/?#]*)@)?(\[[\da-f:.]+\]|[^/?#:@[\]\s]*)(?::(\d{1,5}))?(?:\/([^?#@]*))?)(?:\?([^#]*))?$/i;

/** No error quotes the URL: in a malformed one, any part may be a piece of the password. */
export function parseServerUrl(url: string, schemes: readonly string[]): ServerUrl {
  const invalid = () => {
    const form = `${schemes[0]}://user:password@host:port/database`;
    return new AgentFSError("EINVAL", `the URL must read ${form}, with any of / ? # @ % in a part percent-encoded`);
  };
  const [, base, scheme = "", credentials = "", host = "", port, database = "", query = ""] = SHAPE.exec(url) ?? [];
  const parameters = new URLSearchParams(query);
  const spilled = query.split("&").some((pair) => pair.includes("@") && !/^(user|password)=/.test(pair));
  if (!base || !schemes.includes(scheme.toLowerCase()) || Number(port) > 65_535 || spilled) throw invalid();
  const [user = "", ...password] = credentials.split(":");
  try {
    return {
      base,
      user: decodeURIComponent(user),
      password: decodeURIComponent(password.join(":")),
      host: decodeURIComponent(host.replace(/^\[|\]$/g, "")),
      port: port === undefined ? undefined : Number(port),
      database: decodeURIComponent(database),
      parameters,
    };
  } catch {
    throw invalid();
  }
}

import { readFileSync } from "node:fs";
import { AgentFSError } from "@agentfs/db";
import { checkOptions } from "@agentfs/db/internal";

/** Certificates and keys are PEM contents, not paths. */
export interface TlsOptions {
  /** The authority to trust in place of Node's own list. */
  readonly ca?: string | Uint8Array;
  readonly cert?: string | Uint8Array;
  readonly key?: string | Uint8Array;
  readonly passphrase?: string;
  /** `false` encrypts without checking who the server is. */
  readonly rejectUnauthorized?: boolean;
}

export interface Tls {
  readonly options: { ca?: string; cert?: string; key?: string; passphrase?: string; rejectUnauthorized: boolean };
  readonly verifyHost: boolean;
}

type Mode = "off" | "encrypt" | "verify-ca" | "verify-full";

/** PostgreSQL's and MySQL's words. Those that would allow plain text as a fallback insist on TLS here. */
const MODES: Record<Mode, readonly string[]> = {
  off: ["disable", "disabled", "false", "0"],
  encrypt: ["allow", "prefer", "preferred", "require", "required", "no-verify", "accept-invalid-certs"],
  "verify-ca": ["verify-ca"],
  "verify-full": ["verify-full", "verify-identity", "strict", "true", "1", '{"rejectunauthorized":true}'],
};

const MODE_PARAMETERS = ["sslmode", "ssl", "tls", "sslaccept", "usessl"];
const FILE_PARAMETERS = new Map<string, "ca" | "cert" | "key">([
  ["sslrootcert", "ca"],
  ["sslca", "ca"],
  ["sslcert", "cert"],
  ["sslkey", "key"],
]);

/**
 * Takes the TLS parameters out of a URL's `parameters`, and joins them with the `tls` option.
 * Gives `undefined` if neither says anything.
 */
export function takeTls(
  parameters: URLSearchParams,
  option: boolean | TlsOptions | undefined,
): Tls | false | undefined {
  const { mode, files } = takeParameters(parameters);
  const hasFiles = Object.keys(files).length > 0;
  if (mode === undefined && option === undefined && !hasFiles) return undefined;
  if (mode === "off" || option === false) {
    if (option || (mode === undefined ? hasFiles : mode !== "off")) {
      throw new AgentFSError("EINVAL", "the URL and the tls option disagree on whether to use TLS");
    }
    return false;
  }
  const given = option === true || option === undefined ? {} : option;
  checkOptions(given, "tls", ["ca", "cert", "key", "passphrase", "rejectUnauthorized"]);
  for (const name of ["ca", "cert", "key"] as const) {
    const pem = given[name];
    if (pem === undefined) continue;
    files[name] = typeof pem === "string" || pem instanceof Uint8Array ? Buffer.from(pem).toString() : "";
    if (!files[name].includes("-----BEGIN")) throw new AgentFSError("EINVAL", `tls.${name} must be PEM, not a path`);
  }
  const encryptOnly = mode === "encrypt" && option === undefined;
  const rejectUnauthorized = given.rejectUnauthorized !== false && !(encryptOnly && files.ca === undefined);
  return {
    options: { ...files, passphrase: given.passphrase, rejectUnauthorized },
    verifyHost: rejectUnauthorized && !encryptOnly && mode !== "verify-ca",
  };
}

function takeParameters(parameters: URLSearchParams) {
  const files: { ca?: string; cert?: string; key?: string } = {};
  let mode: Mode | undefined;
  for (const [name, value] of [...parameters]) {
    const plain = name.toLowerCase().replace(/[-_]/g, "");
    const file = FILE_PARAMETERS.get(plain);
    if (file) {
      if (file !== "ca" || value !== "system") files[file] = readPem(name, value);
    } else if (MODE_PARAMETERS.includes(plain)) {
      const word = value.toLowerCase().replaceAll("_", "-");
      const named = (Object.keys(MODES) as Mode[]).find((one) => MODES[one].includes(word));
      if (!named || (mode && mode !== named)) {
        throw new AgentFSError("EINVAL", "set sslmode in the URL once, to disable, require, verify-ca or verify-full");
      }
      mode = named;
    } else if (/ssl|tls/.test(plain) && plain !== "sslnegotiation") {
      const known = "sslmode, sslrootcert, sslcert and sslkey";
      throw new AgentFSError("EINVAL", `the URL has a TLS parameter other than ${known}`);
    } else continue;
    parameters.delete(name);
  }
  return { mode, files };
}

function readPem(parameter: string, path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (cause) {
    throw new AgentFSError("EINVAL", `cannot read the file that ${parameter} names in the URL`, { cause });
  }
}

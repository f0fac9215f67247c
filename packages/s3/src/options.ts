import { AgentFSError } from "@agentfs/db";
import { checkFlags, checkInteger, checkName, checkOptions, checkString } from "@agentfs/db/internal";

export interface S3Credentials {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string;
}

export interface S3Options {
  /** The name of a bucket that exists. */
  readonly bucket: string;
  /** The folder for the objects. Default: the top of the bucket. */
  readonly prefix?: string;
  /** For a service other than Amazon's. Default: `AWS_ENDPOINT_URL_S3`, or else `AWS_ENDPOINT_URL`. */
  readonly endpoint?: string;
  /** Default: `AWS_REGION`, or else `AWS_DEFAULT_REGION`, or else `us-east-1`. */
  readonly region?: string;
  /**
   * A function is asked for each request, so the providers of the AWS SDK fit.
   * Default: `AWS_ACCESS_KEY_ID`, `AWS_SECRET_ACCESS_KEY` and `AWS_SESSION_TOKEN`.
   */
  readonly credentials?: S3Credentials | (() => S3Credentials | Promise<S3Credentials>);
  /** Whether the bucket is named in the path, and not in the host. Default: with an `endpoint`, or a dot in its name. */
  readonly forcePathStyle?: boolean;
  /** Shorter content stays in the database. Default 1 MiB. */
  readonly minBytes?: number;
}

export interface Settings {
  /** As `s3://bucket/prefix/`. */
  readonly location: string;
  /** An object's name follows it. */
  readonly url: string;
  readonly region: string;
  readonly minBytes: number;
  credentials(): Promise<S3Credentials>;
}

const OPTIONS = ["bucket", "prefix", "endpoint", "region", "credentials", "forcePathStyle", "minBytes"];
const MAX_PREFIX_BYTES = 300;

const variable = (name: string) => process.env[name]?.trim() || undefined;

export function settingsOf(given: S3Options | string): Settings {
  const options = typeof given === "string" ? parseLocation(given) : given;
  checkOptions(options, "the options of s3", OPTIONS);
  const { minBytes = 1 << 20, endpoint = variable("AWS_ENDPOINT_URL_S3") ?? variable("AWS_ENDPOINT_URL") } = options;
  const { bucket, region = variable("AWS_REGION") ?? variable("AWS_DEFAULT_REGION") ?? "us-east-1" } = options;
  if (!/^[a-z\d][\w.-]*$/i.test(checkName(bucket, "bucket", 63))) {
    throw new AgentFSError("EINVAL", "bucket must be a bucket's name alone; a folder in it goes in prefix");
  }
  if (!/^[\w-]+$/.test(checkName(region, "region")))
    throw new AgentFSError("EINVAL", "region must be a name such as eu-west-1");
  checkFlags({ forcePathStyle: options.forcePathStyle });
  const { forcePathStyle = endpoint !== undefined || bucket.includes(".") } = options;
  const folders = checkString(options.prefix ?? "", "prefix", MAX_PREFIX_BYTES)
    .split("/")
    .filter(Boolean);
  if (folders.some((name) => name === "." || name === "..")) {
    throw new AgentFSError("EINVAL", 'prefix must not have "." or ".." as a folder');
  }
  const url = parseEndpoint(endpoint ?? `https://s3.${region}.amazonaws.com${region.startsWith("cn-") ? ".cn" : ""}`);
  const host = forcePathStyle ? url.host : `${bucket}.${url.host}`;
  const path = [...(forcePathStyle ? [bucket] : []), ...folders].map((name) => `/${encodeURIComponent(name)}`).join("");
  return {
    location: `s3://${[bucket, ...folders].join("/")}/`,
    url: `${url.protocol}//${host}${url.pathname.replace(/\/+$/, "")}${path}/`,
    region,
    minBytes: checkInteger(minBytes, "minBytes", 2 << 10, 64 << 20),
    credentials: credentialsOf(options),
  };
}

function parseLocation(location: string): S3Options {
  const [, bucket, prefix] = /^s3:\/\/([^/]+)(.*)$/i.exec(location.trim()) ?? [];
  if (!bucket) throw new AgentFSError("EINVAL", "a bucket's location must be written as s3://bucket/prefix");
  return { bucket, prefix };
}

/** The endpoint is not repeated in an error, since it may hold a password. */
function parseEndpoint(endpoint: string): URL {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search) return url;
  throw new AgentFSError("EINVAL", "endpoint must be a URL that begins with https:// or http://, with no keys in it");
}

function credentialsOf({ credentials }: S3Options): Settings["credentials"] {
  if (typeof credentials === "function") return async () => checkCredentials(await credentials());
  const fixed = checkCredentials(
    credentials ?? {
      accessKeyId: variable("AWS_ACCESS_KEY_ID"),
      secretAccessKey: variable("AWS_SECRET_ACCESS_KEY"),
      sessionToken: variable("AWS_SESSION_TOKEN"),
    },
  );
  return async () => fixed;
}

function checkCredentials(given: Partial<S3Credentials> | undefined): S3Credentials {
  const { accessKeyId, secretAccessKey, sessionToken } = given ?? {};
  if (typeof accessKeyId === "string" && typeof secretAccessKey === "string" && accessKeyId && secretAccessKey) {
    return {
      accessKeyId: accessKeyId.trim(),
      secretAccessKey: secretAccessKey.trim(),
      sessionToken: sessionToken?.trim(),
    };
  }
  const advice =
    "give credentials: { accessKeyId, secretAccessKey }, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
  throw new AgentFSError("EINVAL", `the bucket needs keys; ${advice}`);
}

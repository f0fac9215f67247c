import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentFSError } from "@agentfs/db";
import type { Bucket } from "@agentfs/fs";
import { AwsV4Signer } from "aws4fetch";
import { type S3Options, type Settings, settingsOf } from "./options.js";

const TRIES = 5;
const FIRST_PAUSE_MS = 100;
const REQUEST_TIMEOUT_MS = 60_000;

interface Answer {
  readonly status: number;
  readonly body: Buffer;
  /** What the service calls its refusal, such as `NoSuchKey`. */
  readonly code: string | undefined;
}

/** A bucket for the `content` option, on Amazon S3 or a service like it. A string is a location, as `s3://bucket/prefix`. */
export function s3(options: S3Options | string): Bucket {
  return new S3Bucket(settingsOf(options));
}

class S3Bucket implements Bucket {
  readonly location: string;
  readonly minBytes: number;
  readonly #settings: Settings;
  readonly #signingKeys = new Map<string, ArrayBuffer>();

  constructor(settings: Settings) {
    this.location = settings.location;
    this.minBytes = settings.minBytes;
    this.#settings = settings;
  }

  async put(name: string, data: Uint8Array): Promise<void> {
    this.#assertDone(await this.#request("PUT", name, data));
  }

  async get(name: string): Promise<Uint8Array | undefined> {
    const answer = await this.#request("GET", name);
    return answer.code === "NoSuchKey" ? undefined : this.#assertDone(answer).body;
  }

  async delete(name: string): Promise<void> {
    const answer = await this.#request("DELETE", name);
    if (answer.code !== "NoSuchKey") this.#assertDone(answer);
  }

  /** An object never changes, so each request is safe to repeat. */
  async #request(method: string, name: string, body?: Uint8Array): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      const request = await this.#sign(method, name, body);
      const answer = await send(request).catch((cause: Error) => cause);
      const failed = answer instanceof Error;
      if (!failed && answer.status < 500 && answer.status !== 429 && answer.code !== "RequestTimeout") return answer;
      if (tries === TRIES || (failed && answer.name === "TimeoutError" && tries > 1)) {
        const reason = failed ? ((answer.cause as Error | undefined) ?? answer).message : describe(answer);
        throw new AgentFSError(
          "EUNAVAILABLE",
          `${this.location} does not answer: ${reason}`,
          failed ? { cause: answer } : {},
        );
      }
      await sleep(FIRST_PAUSE_MS * 2 ** tries * Math.random());
    }
  }

  async #sign(method: string, name: string, body?: Uint8Array): Promise<RequestInit & { url: URL }> {
    const { url, region, credentials } = this.#settings;
    // With the hash, the service refuses an object that was damaged on its way.
    const headers = body && { "x-amz-content-sha256": createHash("sha256").update(body).digest("hex") };
    const request = { method, url: url + encodeURIComponent(name), headers, service: "s3", region };
    const signed = await new AwsV4Signer({ ...request, ...(await credentials()), cache: this.#signingKeys }).sign();
    return { url: signed.url, method, headers: signed.headers, body };
  }

  #assertDone(answer: Answer): Answer {
    const { status, code } = answer;
    if (status >= 200 && status < 300) return answer;
    const isMisplaced = status === 404 || status < 400 || code === "AuthorizationHeaderMalformed";
    const advice = isMisplaced ? "its name, region and endpoint" : "the keys, and what they are allowed to do";
    // Never `ENOENT`, which callers would take to mean that their file is absent.
    throw new AgentFSError(
      status === 401 || status === 403 ? "EACCES" : "EIO",
      `${this.location} refused the request with ${describe(answer)}; check ${advice}`,
    );
  }
}

async function send({ url, ...init }: RequestInit & { url: URL }): Promise<Answer> {
  const response = await fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
  const body = Buffer.from(await response.arrayBuffer());
  const code = response.ok ? undefined : /<Code>([\w.]+)<\/Code>/.exec(body.toString())?.[1];
  return { status: response.status, body, code };
}

function describe({ status, code }: Answer): string {
  return code ? `${code} (HTTP ${status})` : `HTTP ${status}`;
}

import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { available } from "./clusters.js";
import { temporaryFolder } from "./host.js";
import { freePort } from "./ports.js";

const BUCKET = "agentfs-test";
const CREDENTIALS = { accessKeyId: "made-up-id", secretAccessKey: "made-up-secret" };
const PORTS = ["master", "volume", "filer", "s3"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
const START_TIMEOUT_MS = 120_000;

/** The options of `s3()`. */
export interface BucketOptions {
  readonly bucket: string;
  readonly prefix: string;
  readonly endpoint: string;
  readonly region: string;
  readonly credentials: typeof CREDENTIALS;
}

function findWeed(): string | undefined {
  const folders = [process.env.AGENTFS_TEST_SEAWEEDFS_BIN ?? [], process.env.PATH?.split(delimiter) ?? []].flat();
  return folders.map((folder) => join(folder, "weed")).find(existsSync);
}

export function hasObjectStore(): boolean {
  const how = "micromamba create -p DIR -c conda-forge seaweedfs, then set AGENTFS_TEST_SEAWEEDFS_BIN to DIR/bin";
  return available(findWeed(), "SeaweedFS", how);
}

/** A throwaway SeaweedFS on loopback, with one bucket. It ends, and its data goes, with the process that started it. */
export class ObjectStore {
  readonly port: number;
  readonly #directory = temporaryFolder("seaweedfs", false);
  readonly #args: string[];
  readonly #client = new AwsClient({ ...CREDENTIALS, service: "s3", region: "us-east-1", retries: 0 });
  #child?: ChildProcess;

  static async start(): Promise<ObjectStore> {
    const ports = new Map<string, number>();
    for (const name of PORTS) ports.set(name, await freePort());
    const store = new ObjectStore(ports);
    await store.restart().catch((error) => store.stop().then(() => Promise.reject(error)));
    return store;
  }

  private constructor(ports: Map<string, number>) {
    const inside = (name: string) => join(this.#directory, name);
    const identity = {
      name: "test",
      credentials: [{ accessKey: CREDENTIALS.accessKeyId, secretKey: CREDENTIALS.secretAccessKey }],
    };
    writeFileSync(inside("s3.json"), JSON.stringify({ identities: [{ ...identity, actions: ["Admin"] }] }));
    this.port = ports.get("s3.port") as number;
    this.#args = [
      ...["server", "-s3", "-ip=127.0.0.1", "-master.telemetry=false", "-master.peers=none", "-s3.port.iceberg=0"],
      ...["-volume.max=64", "-volume.minFreeSpace=0", "-master.volumeSizeLimitMB=2000"],
      ...[`-dir=${this.#directory}`, `-s3.config=${inside("s3.json")}`],
      ...[`-filer.localSocket=${inside("filer.sock")}`, `-s3.localSocket=${inside("s3.sock")}`],
      ...[...ports].map(([name, port]) => `-${name}=${port}`),
    ];
    process.once("exit", this.#discard);
  }

  /** For a folder of the bucket that nothing else uses. */
  newFolder(): BucketOptions {
    const endpoint = `http://127.0.0.1:${this.port}`;
    return { bucket: BUCKET, prefix: randomUUID(), endpoint, region: "us-east-1", credentials: CREDENTIALS };
  }

  /** The size of each object, by key, as the server itself lists them. */
  async list({ prefix }: Pick<BucketOptions, "prefix">): Promise<Map<string, number>> {
    const sizes = new Map<string, number>();
    for (let more: Record<string, string> | undefined = {}; more; ) {
      const page: string = await (
        await this.request("GET", `?${new URLSearchParams({ "list-type": "2", prefix: `${prefix}/`, ...more })}`)
      ).text();
      for (const [, key, size] of page.matchAll(/<Key>(.*?[^/])<\/Key>.*?<Size>(\d+)</gs))
        sizes.set(key as string, Number(size));
      const token = /<NextContinuationToken>(.+?)</.exec(page)?.[1];
      more = token ? { "continuation-token": token } : undefined;
    }
    return sizes;
  }

  /** `rest` follows the bucket in the URL. Any answer but a success is an error. */
  async request(method: string, rest: string, body?: string): Promise<Response> {
    const response = await this.#client.fetch(`http://127.0.0.1:${this.port}/${BUCKET}${rest}`, { method, body });
    if (!response.ok) throw new Error(`${method} ${rest}: ${response.status} ${await response.text()}`);
    return response;
  }

  /** SIGKILL, as in a crash. The data stays. */
  async kill(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async restart(): Promise<void> {
    await this.kill();
    const env = { HOME: this.#directory, TMPDIR: this.#directory };
    const child = spawn(findWeed() ?? "weed", this.#args, {
      cwd: this.#directory,
      env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#child = child;
    let log = "";
    child.stderr.on("data", (text) => {
      log = (log + text).slice(-10_000);
    });
    for (const end = Date.now() + START_TIMEOUT_MS; child.exitCode === null && Date.now() < end; await sleep(100)) {
      if (await this.#takesObjects()) return;
    }
    throw new Error(`SeaweedFS did not start:\n${log}`);
  }

  /** A short object would be kept by the filer, and so say nothing of the volumes. */
  async #takesObjects(): Promise<boolean> {
    await this.request("PUT", "").catch(() => {});
    return this.request("PUT", "/ready", "x".repeat(4096)).then(Boolean, () => false);
  }

  async stop(): Promise<void> {
    await this.kill();
    process.off("exit", this.#discard);
    this.#discard();
  }

  readonly #discard = () => {
    this.#child?.kill("SIGKILL");
    rmSync(this.#directory, { recursive: true, force: true, maxRetries: 5 });
  };
}

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CommandExitError, NotFoundError, type Sandbox, type SandboxOpts } from "e2b";

/** Stands in for a machine of the service: its scripts really run, as the root of a local namespace. */
export class FakeMachine implements Pick<Sandbox, "setTimeout" | "kill"> {
  readonly root = mkdtempSync(join(tmpdir(), "agentfs-fake-e2b-"));
  alive = true;
  uploadedBytes = 0;
  timeoutMs?: number;

  constructor(readonly options: SandboxOpts) {
    for (const folder of ["usr", "var"]) mkdirSync(join(this.root, folder));
  }

  readonly files = {
    write: async (path: string, data: Parameters<Sandbox["files"]["writeFiles"]>[0][number]["data"]) => {
      const bytes = Buffer.from(await new Response(data).arrayBuffer());
      this.uploadedBytes += bytes.length;
      await mkdir(dirname(this.root + path), { recursive: true });
      await writeFile(this.root + path, bytes);
    },
    read: async (path: string) => new Uint8Array(await readFile(this.root + path)),
  };

  readonly commands = {
    run: (command: string, options: Parameters<Sandbox["commands"]["run"]>[1]) => {
      const system = [
        ...readdirSync("/usr").map((name) => `/usr/${name}`),
        "/bin",
        "/lib",
        "/lib64",
        "/etc/alternatives",
      ];
      const args = [
        ...["--unshare-all", "--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL", "--die-with-parent"],
        ...["--bind", `${this.root}/usr`, "/usr", "--bind", `${this.root}/var`, "/var", "--bind", "/proc", "/proc"],
        ...["--dev", "/dev", ...system.flatMap((path) => ["--ro-bind-try", path, path])],
        ...["/bin/bash", "--norc", "-c", command],
      ];
      const env = { PATH: "/usr/local/bin:/usr/sbin:/usr/bin:/bin" };
      return new Promise((resolve, reject) => {
        execFile("bwrap", args, { env, timeout: options?.timeoutMs }, (error, stdout, stderr) =>
          error
            ? reject(new CommandExitError({ exitCode: Number(error.code), stdout, stderr }))
            : resolve({ exitCode: 0, stdout, stderr }),
        );
      });
    },
  };

  async setTimeout(timeoutMs: number) {
    if (!this.alive) throw new NotFoundError("sandbox not found");
    this.timeoutMs = timeoutMs;
  }

  async kill() {
    this.alive = false;
    await rm(this.root, { recursive: true, force: true });
    return true;
  }
}

export function fakeClient() {
  const machines: FakeMachine[] = [];
  const create = async (options: SandboxOpts) => machines[machines.push(new FakeMachine(options)) - 1];
  return { machines, create };
}

import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MEMORY_FOLDER = "/dev/shm";
const MEMORY_NEEDED = 6 * 2 ** 30;

const nobodyId = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));

/** Spawn options. The servers refuse to run as root. */
export function serverUser(): { uid: number; gid: number } | undefined {
  return process.getuid?.() === 0 ? { uid: nobodyId("-u"), gid: nobodyId("-g") } : undefined;
}

export function giveToServerUser(path: string): void {
  const user = serverUser();
  if (user) chownSync(path, user.uid, user.gid);
}

/** Unless `durable`, the folder is in memory where there is room. */
export function temporaryFolder(name: string, durable: boolean): string {
  const memory = !durable && existsSync(MEMORY_FOLDER) ? statfsSync(MEMORY_FOLDER) : undefined;
  const fits = memory && memory.bavail * memory.bsize >= MEMORY_NEEDED;
  return mkdtempSync(join(fits ? MEMORY_FOLDER : tmpdir(), `agentfs-${name}-`));
}

/** Signals a process and its children. PostgreSQL's children each leave its process group, so they are looked up. */
export function signalFamily(pid: number, signal: NodeJS.Signals): void {
  const ifAlive = (action: () => void) => {
    try {
      action();
    } catch (error) {
      if (!["ESRCH", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    }
  };
  // Stopped, it starts no child while they are being listed.
  ifAlive(() => process.kill(pid, "SIGSTOP"));
  for (const id of existsSync("/proc") ? readdirSync("/proc").filter(Number) : []) {
    ifAlive(() => {
      const stat = readFileSync(`/proc/${id}/stat`, "utf8");
      const [, parent] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      if (Number(parent) === pid) process.kill(Number(id), signal);
    });
  }
  ifAlive(() => process.kill(pid, signal));
}

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const RELEASE = "80a0428";
const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));

/** Builds the last release from this repository's history, once, in the user's cache folder. */
export function releaseRoot(): string {
  const root = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "agentfs-bench", RELEASE);
  const done = join(root, ".built");
  if (existsSync(done)) return root;
  console.error(`Building the last release in ${root}`);
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  const archive = execFileSync("git", ["archive", RELEASE], { cwd: REPOSITORY, maxBuffer: 1 << 30 });
  execFileSync("tar", ["-x"], { cwd: root, input: archive });
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const pnpm = (...args: string[]) =>
    execFileSync("npx", ["-y", packageManager, ...args], { cwd: root, stdio: ["ignore", 2, 2] });
  pnpm("install", "--frozen-lockfile");
  pnpm("build", "--filter=./packages/agentfs");
  writeFileSync(done, "");
  return root;
}

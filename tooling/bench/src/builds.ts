import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./places.js";

const RELEASE = "80a0428";

export type Build = typeof import("agentfs") & typeof import("agentfs/toolkit") & typeof import("agentfs/postgres");
export const BUILDS = ["agentfs", "last release"] as const;
export type BuildName = (typeof BUILDS)[number];

/** Builds the last release from this repository's history, once, in the user's cache folder. */
function releaseRoot(): string {
  const root = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "agentfs-bench", RELEASE);
  const done = join(root, ".built");
  if (existsSync(done)) return root;
  console.error(`Building the last release in ${root}`);
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  const archive = execFileSync("git", ["archive", RELEASE], { cwd: ROOT, maxBuffer: 1 << 30 });
  execFileSync("tar", ["-x"], { cwd: root, input: archive });
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const pnpm = (...args: string[]) =>
    execFileSync("npx", ["-y", packageManager, ...args], { cwd: root, stdio: ["ignore", 2, 2] });
  pnpm("install", "--frozen-lockfile");
  pnpm("build", "--filter=./packages/agentfs");
  writeFileSync(done, "");
  return root;
}

export async function load(name: BuildName): Promise<Build> {
  const dist = join(name === "agentfs" ? ROOT : releaseRoot(), "packages/agentfs/dist");
  const module = (file: string) => import(pathToFileURL(join(dist, file)).href);
  return { ...(await module("index.js")), ...(await module("toolkit.js")), ...(await module("postgres.js")) };
}

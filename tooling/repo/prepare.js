// The root package's `prepare` and `prepack`. It may run before anything is installed, so it is plain JavaScript
// with no dependency.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const SOURCES =
  "package.json pnpm-lock.yaml pnpm-workspace.yaml turbo.json tsconfig.base.json .gitignore packages apps tooling";
const GENERATED = ["node_modules", "dist", ".turbo", ".agentfs"];
/** npm hands its own flags down in the environment. These would redirect or hollow out the build's install. */
const OUTER_FLAGS = /^npm_config_(global|location|(local_)?prefix|omit|only|production|dry_run|json|force)$/i;

function pnpm(cwd, ...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_FLAGS.test(name)));
  // Standard output belongs to `npm pack`, which prints the tarball's name there.
  const stdio = ["ignore", process.stderr, process.stderr];
  execFileSync("npx", ["-y", packageManager, ...args], { cwd, env, stdio, shell: process.platform === "win32" });
}

function filesUnder(folder, wanted) {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => wanted(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path, (name) => !GENERATED.includes(name)) : [path];
    });
}

/** Builds from the lockfile in a temporary workspace, and so leaves alone whatever npm has installed here. */
function bundleInCopy() {
  const files = filesUnder(".", (name) => SOURCES.split(" ").includes(name));
  const hash = createHash("sha256");
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  // One `npm pack` or git install runs this script twice.
  const stamp = join(root, "dist/.sources");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;

  const copy = mkdtempSync(join(tmpdir(), "agentfs-build-"));
  try {
    for (const file of files) cpSync(join(root, file), join(copy, file));
    pnpm(copy, "install", "--frozen-lockfile", "--ignore-scripts", "--prod=false");
    pnpm(copy, "run", "bundle");
    rmSync(join(root, "dist"), { recursive: true, force: true });
    cpSync(join(copy, "dist"), join(root, "dist"), { recursive: true });
    writeFileSync(stamp, digest);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

// The folder tells a workspace apart. The user agent cannot: npm keeps that of a pnpm script that started it.
if (!existsSync(join(root, "node_modules/.pnpm"))) bundleInCopy();
else if (process.argv[2] === "--pack") pnpm(root, "run", "bundle");

import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { findCircles } from "./circles.js";
import { findSpecifiers, splitSpecifier } from "./specifiers.js";
import { allDependencies, listFiles, type Package, readPackages, runtimeDependencies } from "./workspace.js";

const inPackages = (...names: string[]) => names.map((name) => `packages/${name}`);

const LAYERS = inPackages("db", "tree", "workspace", "fs", "kv", "recorder");
const CORE = [...LAYERS, ...inPackages("host", "history", "audit", "search", "core")];
const TOOLKIT = [...CORE, ...inPackages("sandbox", "toolkit")];
const ADAPTER_BASE = inPackages("db", "db-kysely");
const ADAPTERS = inPackages("db-kysely", "db-sqlite", "db-postgres", "db-mysql");

/** The package table: which of our packages each may import. */
const MAY_IMPORT: Record<string, readonly string[]> = {
  "packages/db": [],
  "packages/db-kysely": inPackages("db"),
  "packages/db-sqlite": ADAPTER_BASE,
  "packages/db-postgres": ADAPTER_BASE,
  "packages/db-mysql": ADAPTER_BASE,
  "packages/workspace": inPackages("db"),
  "packages/tree": inPackages("db"),
  "packages/host": inPackages("db", "tree"),
  "packages/fs": inPackages("db", "tree", "workspace"),
  "packages/s3": inPackages("db", "fs"),
  "packages/kv": inPackages("db", "workspace"),
  "packages/recorder": inPackages("db"),
  "packages/history": LAYERS,
  "packages/audit": [...LAYERS, "packages/history"],
  "packages/search": inPackages("db", "tree", "workspace", "fs"),
  "packages/core": [...LAYERS, ...inPackages("host", "history", "audit", "search")],
  "packages/conformance": CORE,
  "packages/sandbox": CORE,
  "packages/toolkit": [...CORE, "packages/sandbox"],
  "packages/integrations": TOOLKIT,
  "packages/agentfs": [...TOOLKIT, ...ADAPTERS, ...inPackages("s3", "integrations")],
  "apps/demo": inPackages("agentfs"),
  "apps/console": inPackages("agentfs", "tree"),
  // `agentfs console` starts the console.
  "apps/cli": [...inPackages("agentfs", "tree", "host"), "apps/console"],
};

/** The libraries that only some packages may use. Any other is open to all. */
const RESERVED_FOR: Record<string, readonly string[]> = {
  kysely: ADAPTERS,
  // The command's hook is built with the adapter in it.
  "better-sqlite3": [...inPackages("db-sqlite"), "apps/cli"],
  pg: inPackages("db-postgres"),
  mysql2: inPackages("db-mysql"),
};

/** What is built on `core` reaches a workspace through the public API, or what `core/internal` names. */
const ABOVE_CORE = /^(apps\/|packages\/(sandbox|toolkit|integrations|agentfs)$)/;
const ENGINE = /^@agentfs\/(workspace|fs|kv|history|audit|search)\/internal$/;

/** One line for each import or dependency that breaks the package table. Tests and tooling may import anything. */
export function checkBoundaries(root: string): string[] {
  const packages = readPackages(root);
  const byName = new Map(packages.map((each) => [each.manifest.name, each]));
  const ruled = packages.filter(({ folder }) => !folder.startsWith("tooling/"));
  return [...ruled.flatMap((each) => checkPackage(root, each, byName)), ...circlesIn(root, packages)];
}

function checkPackage(root: string, { folder, manifest }: Package, byName: Map<string, Package>): string[] {
  const allowed = MAY_IMPORT[folder];
  if (!allowed) return [`${folder} is not in the package table`];
  const mayUse = (name: string) => {
    const ours = byName.get(name);
    return ours ? allowed.includes(ours.folder) : (RESERVED_FOR[name]?.includes(folder) ?? true);
  };
  // An app's web assets are bundled, so their libraries are needed only to build.
  const declared = folder.startsWith("apps/") ? allDependencies(manifest) : runtimeDependencies(manifest);
  const fault = (file: string, specifier: string) => {
    if (specifier.startsWith(".")) {
      return posix.join(posix.dirname(file), specifier).startsWith(`${folder}/`) ? "" : "is outside the package";
    }
    const { name } = splitSpecifier(specifier);
    if (isBuiltin(specifier) || name === manifest.name) return "";
    if (!mayUse(name)) return "the package table forbids";
    if (ABOVE_CORE.test(folder) && ENGINE.test(specifier)) return "reaches the engine from above core";
    return declared.includes(name) ? "" : "is not among its dependencies";
  };

  const problems = runtimeDependencies(manifest)
    .filter((name) => !mayUse(name))
    .map((name) => `${folder} depends on ${name}, which the package table forbids`);
  for (const { file, specifiers } of sourcesOf(root, folder)) {
    for (const text of specifiers) {
      const reason = fault(file, text);
      if (reason) problems.push(`${file} imports ${text}, which ${reason}`);
    }
  }
  return problems;
}

/** Between packages, where devDependencies count since they order the build, and between files, where types count. */
function circlesIn(root: string, packages: readonly Package[]): string[] {
  const edges = new Map(packages.map(({ manifest }) => [manifest.name, allDependencies(manifest)]));
  const stem = (path: string) => path.replace(/\.[jt]sx?$/, "");
  for (const { file, specifiers } of packages.flatMap(({ folder }) => sourcesOf(root, folder))) {
    const own = specifiers.filter((text) => text.startsWith("."));
    edges.set(
      stem(file),
      own.map((text) => stem(posix.join(posix.dirname(file), text))),
    );
  }
  return findCircles(edges).map((circle) => `a cycle: ${circle}`);
}

function sourcesOf(root: string, folder: string): { file: string; specifiers: string[] }[] {
  return listFiles(join(root, folder, "src"), /\.[cm]?[jt]sx?$/).map((path) => {
    const file = posix.join(folder, "src", path);
    return { file, specifiers: findSpecifiers(file, readFileSync(join(root, file), "utf8")).map(({ text }) => text) };
  });
}

import { posix } from "node:path";
import {
  type ExportTarget,
  type Manifest,
  type Package,
  type Ranges,
  readManifest,
  readPackages,
  shippedPackages,
  UMBRELLA,
} from "./workspace.js";

type RangeField = "dependencies" | "optionalDependencies" | "peerDependencies";

/** The root package.json, with every field that describes the bundle derived from the packages in it. */
export function syncedRootManifest(root: string): Manifest {
  const shipped = shippedPackages(readPackages(root));
  const umbrella = shipped.find(({ manifest }) => manifest.name === UMBRELLA);
  if (!umbrella) throw new Error(`no package is named ${UMBRELLA}`);
  const { version, description, engines, exports = {} } = umbrella.manifest;

  const dependencies = thirdParty(shipped, "dependencies");
  const peers = thirdParty(shipped, "peerDependencies").filter(([name]) => !dependencies.some(([own]) => own === name));
  const isOptional = (name: string) =>
    shipped.every(
      ({ manifest }) => !manifest.peerDependencies?.[name] || manifest.peerDependenciesMeta?.[name]?.optional,
    );
  const bins = shipped.flatMap(({ folder, manifest }) =>
    Object.entries(manifest.bin ?? {}).map(([name, path]) => [name, bundledPath(folder, path)] as const),
  );
  return {
    ...readManifest(root),
    version,
    description,
    engines,
    exports: { ...relocate(umbrella.folder, exports), "./package.json": "./package.json" },
    bin: unlessEmpty(bins),
    dependencies: unlessEmpty(dependencies),
    optionalDependencies: unlessEmpty(thirdParty(shipped, "optionalDependencies")),
    peerDependencies: unlessEmpty(peers),
    peerDependenciesMeta: unlessEmpty(
      peers.filter(([name]) => isOptional(name)).map(([name]) => [name, { optional: true }]),
    ),
  };
}

/** Where a package's file is in the root package. */
export function bundledPath(folder: string, path: string): string {
  return `./${posix.join("dist", folder, path)}`;
}

function relocate(folder: string, targets: Record<string, ExportTarget>): Record<string, ExportTarget> {
  const move = (target: ExportTarget) =>
    typeof target === "string" ? bundledPath(folder, target) : relocate(folder, target);
  return Object.fromEntries(Object.entries(targets).map(([key, target]) => [key, move(target)]));
}

function thirdParty(shipped: readonly Package[], field: RangeField): [string, string][] {
  const ranges: Ranges = {};
  for (const { folder, manifest } of shipped) {
    for (const [name, range] of Object.entries(manifest[field] ?? {})) {
      if (range.startsWith("workspace:")) continue;
      ranges[name] ??= range;
      if (ranges[name] !== range) {
        throw new Error(`${folder} wants ${name}@${range} and another package wants ${ranges[name]}: make them agree`);
      }
    }
  }
  return Object.entries(ranges).sort(([a], [b]) => (a < b ? -1 : 1));
}

function unlessEmpty<T>(entries: (readonly [string, T])[]): Record<string, T> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { bundledPath } from "./root-manifest.js";
import { findSpecifiers, splitSpecifier } from "./specifiers.js";
import { type ExportTarget, listFiles, type Package, readPackages, shippedPackages } from "./workspace.js";

/**
 * Copies the built packages into `<target>/dist`, each with its own layout, and makes their imports of one another
 * relative. The result installs without asking a registry for any package of ours.
 */
export function bundle(root: string, target: string): void {
  const all = readPackages(root);
  const shipped = shippedPackages(all);
  rmSync(join(target, "dist"), { recursive: true, force: true });

  for (const { folder, manifest } of shipped) {
    const home = join(target, bundledPath(folder, "."));
    for (const entry of manifest.files ?? ["dist"])
      cpSync(join(root, folder, entry), join(home, entry), { recursive: true });
    const { name, version, sideEffects } = manifest;
    writeFileSync(join(home, "package.json"), JSON.stringify({ name, version, type: "module", sideEffects }));

    for (const path of listFiles(home, /\.(m?js|d\.m?ts)$/)) {
      const file = bundledPath(folder, path);
      let source = readFileSync(join(target, file), "utf8");
      for (const { text, start, end } of findSpecifiers(file, source).reverse()) {
        const { name, subpath } = splitSpecifier(text);
        if (!all.some((each) => each.manifest.name === name)) continue;
        const resolved = resolve(shipped, name, subpath);
        if (!resolved) throw new Error(`${folder}/${path} imports ${text}, which no bundled package exports`);
        const relative = posix.relative(posix.dirname(file), resolved);
        source = source.slice(0, start) + JSON.stringify(relative.replace(/^(?!\.\.\/)/, "./")) + source.slice(end);
      }
      writeFileSync(join(target, file), source);
    }
  }
}

/** Declarations name the JavaScript file too: TypeScript finds the `.d.ts` beside it. */
function resolve(shipped: readonly Package[], name: string, subpath: string): string | undefined {
  const owner = shipped.find(({ manifest }) => manifest.name === name);
  let target: ExportTarget | undefined = owner?.manifest.exports?.[subpath];
  while (typeof target === "object") target = target.import ?? target.default;
  return owner && target && bundledPath(owner.folder, target);
}

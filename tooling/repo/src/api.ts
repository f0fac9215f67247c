import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "oxc-parser";
import { splitSpecifier } from "./specifiers.js";
import { type ExportTarget, type Package, readPackages } from "./workspace.js";

interface Declaration {
  readonly file: string;
  readonly text: string;
}

/** One declaration file: what it declares, and where its other names come from. */
interface Module {
  readonly declared: Map<string, string>;
  readonly imported: Map<string, { from: string; name: string }>;
  readonly exported: Map<string, { from?: string; name: string }>;
  readonly stars: string[];
}

/**
 * The public API, from the built declarations: the names that each subpath exports, and the text of every
 * declaration of ours that they lead to. `/internal` subpaths and comments are left out.
 */
export function describeApi(root: string): string {
  const packages = readPackages(root).filter(({ folder }) => folder.startsWith("packages/"));
  const reader = new Reader(root, packages);
  const sections: string[] = [];
  for (const { manifest } of packages) {
    for (const subpath of Object.keys(manifest.exports ?? {}).filter((each) => !each.endsWith("internal"))) {
      const specifier = manifest.name + subpath.slice(1);
      const file = reader.resolve(specifier, root) as string;
      const names = reader.namesOf(file).sort();
      for (const name of names) reader.reach(reader.findExport(file, name));
      sections.push(`// ${specifier} exports\n${names.map((name) => `//   ${name}\n`).join("")}`);
    }
  }
  return [...sections, ...[...reader.reached].sort(), ""].join("\n");
}

class Reader {
  readonly reached = new Set<string>();
  readonly #root: string;
  readonly #packages: readonly Package[];
  readonly #modules = new Map<string, Module>();

  constructor(root: string, packages: readonly Package[]) {
    this.#root = root;
    this.#packages = packages;
  }

  /** Undefined for a library's. */
  resolve(specifier: string, from: string): string | undefined {
    if (specifier.startsWith(".")) return join(dirname(from), specifier.replace(/\.js$/, ".d.ts"));
    const { name } = splitSpecifier(specifier);
    const owner = this.#packages.find(({ manifest }) => manifest.name === name);
    const target = owner?.manifest.exports?.[`.${specifier.slice(name.length)}`] as Record<string, ExportTarget>;
    return owner && join(this.#root, owner.folder, target.types as string);
  }

  #module(file: string): Module {
    const module = this.#modules.get(file) ?? parseModule(file);
    this.#modules.set(file, module);
    return module;
  }

  namesOf(file: string): string[] {
    const { exported, stars } = this.#module(file);
    return [...exported.keys(), ...stars.flatMap((from) => this.namesOf(this.resolve(from, file) as string))];
  }

  findExport(file: string | undefined, name: string): Declaration | undefined {
    if (!file) return undefined;
    const { exported, stars } = this.#module(file);
    const source = exported.get(name);
    if (!source) return stars.map((from) => this.findExport(this.resolve(from, file), name)).find(Boolean);
    return source.from ? this.findExport(this.resolve(source.from, file), source.name) : this.#find(file, source.name);
  }

  #find(file: string, name: string): Declaration | undefined {
    const { declared, imported } = this.#module(file);
    const [text, source] = [declared.get(name), imported.get(name)];
    return text ? { file, text } : source && this.findExport(this.resolve(source.from, file), source.name);
  }

  reach(declaration: Declaration | undefined): void {
    if (!declaration || this.reached.has(declaration.text)) return;
    this.reached.add(declaration.text);
    // Only we construct the classes whose constructors take our internals, and a member's name is no type.
    const used = declaration.text.replace(
      /^ +(protected )?constructor\(.*\b(Parts|Session|Volume|Inode)\b[^;]*;/gm,
      "",
    );
    for (const [name] of used.matchAll(/\b[A-Z]\w*|(?<=typeof )\w+/g)) this.reach(this.#find(declaration.file, name));
  }
}

function parseModule(file: string): Module {
  const source = readFileSync(file, "utf8");
  const module: Module = { declared: new Map(), imported: new Map(), exported: new Map(), stars: [] };
  const nameOf = (node: { name: string } | { value: string }) => ("name" in node ? node.name : node.value);
  for (const node of parseSync(file, source).program.body) {
    if (node.type === "ExportAllDeclaration") module.stars.push(node.source.value);
    for (const each of node.type === "ImportDeclaration" ? node.specifiers : []) {
      if (each.type !== "ImportSpecifier" || node.type !== "ImportDeclaration") continue;
      module.imported.set(each.local.name, { from: node.source.value, name: nameOf(each.imported) });
    }
    const isExport = node.type === "ExportNamedDeclaration";
    for (const { local, exported } of isExport ? node.specifiers : []) {
      module.exported.set(nameOf(exported), { from: isExport ? node.source?.value : undefined, name: nameOf(local) });
    }
    const declaration = isExport ? node.declaration : node;
    const id =
      declaration?.type === "VariableDeclaration"
        ? declaration.declarations[0]?.id
        : declaration && "id" in declaration && declaration.id;
    if (!declaration || !id || id.type !== "Identifier") continue;
    const text = source.slice(declaration.start, declaration.end).replace(/^ *(\/\*\*[\s\S]*?\*\/|#private;)\n/gm, "");
    module.declared.set(id.name, [module.declared.get(id.name), text].filter(Boolean).join("\n"));
    if (isExport) module.exported.set(id.name, { name: id.name });
  }
  return module;
}

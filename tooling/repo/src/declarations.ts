import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "oxc-parser";
import { splitSpecifier } from "./specifiers.js";
import type { ExportTarget, Package } from "./workspace.js";

export interface Declaration {
  readonly file: string;
  readonly name: string;
  /** Without comments. Overloads and merged declarations are together. */
  readonly text: string;
}

/** What a name leads to, and whether a program can use it as a value. */
export interface Binding {
  readonly declaration: Declaration;
  readonly isValue: boolean;
}

interface Link {
  readonly from?: string;
  readonly name: string;
  readonly typeOnly: boolean;
}

/** One declaration file: what it declares, and where its other names come from. */
interface Module {
  readonly declared: Map<string, Declaration>;
  readonly imported: Map<string, Link>;
  readonly exported: Map<string, Link>;
  readonly stars: { from: string; typeOnly: boolean }[];
}

/** Follows names through the built declaration files of our packages. A library's names lead nowhere. */
export class Declarations {
  readonly #root: string;
  readonly #packages: readonly Package[];
  readonly #modules = new Map<string, Module>();

  constructor(root: string, packages: readonly Package[]) {
    this.#root = root;
    this.#packages = packages;
  }

  /** What `specifier` exports, when it stands in the file `from`. */
  namesOf(specifier: string, from = this.#root): string[] {
    const file = this.#resolve(specifier, from);
    if (!file) return [];
    const { exported, stars } = this.#module(file);
    return [...new Set([...exported.keys(), ...stars.flatMap((star) => this.namesOf(star.from, file))])];
  }

  findExport(specifier: string, name: string, from = this.#root): Binding | undefined {
    const file = this.#resolve(specifier, from);
    if (!file) return undefined;
    const { exported, stars } = this.#module(file);
    const link = exported.get(name);
    const links = link ? [link] : stars.map((star) => ({ ...star, name }));
    return links.map((each) => this.#follow(file, each)).find(Boolean);
  }

  /** What a name means inside a file. */
  find(file: string, name: string): Binding | undefined {
    const { declared, imported } = this.#module(file);
    const [declaration, link] = [declared.get(name), imported.get(name)];
    if (declaration) return { declaration, isValue: /^(?!interface |type )\w+ /m.test(declaration.text) };
    return link && this.#follow(file, link);
  }

  #follow(file: string, { from, name, typeOnly }: Link): Binding | undefined {
    const binding = from ? this.findExport(from, name, file) : this.find(file, name);
    return binding && { ...binding, isValue: binding.isValue && !typeOnly };
  }

  #resolve(specifier: string, from: string): string | undefined {
    if (specifier.startsWith(".")) return join(dirname(from), specifier.replace(/\.js$/, ".d.ts"));
    const { name, subpath } = splitSpecifier(specifier);
    const owner = this.#packages.find(({ manifest }) => manifest.name === name);
    const target = owner?.manifest.exports?.[subpath] as Record<string, ExportTarget>;
    return owner && join(this.#root, owner.folder, target.types as string);
  }

  #module(file: string): Module {
    const module = this.#modules.get(file) ?? parseModule(file);
    this.#modules.set(file, module);
    return module;
  }
}

function parseModule(file: string): Module {
  const source = readFileSync(file, "utf8");
  const module: Module = { declared: new Map(), imported: new Map(), exported: new Map(), stars: [] };
  const nameOf = (node: { name: string } | { value: string }) => ("name" in node ? node.name : node.value);
  for (const node of parseSync(file, source).program.body) {
    if (node.type === "ExportAllDeclaration") {
      module.stars.push({ from: node.source.value, typeOnly: node.exportKind === "type" });
    } else if (node.type === "ImportDeclaration") {
      for (const each of node.specifiers) {
        if (each.type !== "ImportSpecifier") continue;
        const typeOnly = [node.importKind, each.importKind].includes("type");
        module.imported.set(each.local.name, { from: node.source.value, name: nameOf(each.imported), typeOnly });
      }
    } else if (node.type === "ExportNamedDeclaration") {
      for (const { local, exported, exportKind } of node.specifiers) {
        const typeOnly = [node.exportKind, exportKind].includes("type");
        module.exported.set(nameOf(exported), { from: node.source?.value, name: nameOf(local), typeOnly });
      }
    }
    const isExport = node.type === "ExportNamedDeclaration";
    const declaration = isExport ? node.declaration : node;
    const id =
      declaration?.type === "VariableDeclaration"
        ? declaration.declarations[0]?.id
        : declaration && "id" in declaration && declaration.id;
    if (!declaration || !id || id.type !== "Identifier") continue;
    const { name } = id;
    const own = source.slice(declaration.start, declaration.end).replace(/^ *(\/\*\*[\s\S]*?\*\/|#private;)\n/gm, "");
    const text = [module.declared.get(name)?.text, own].filter(Boolean).join("\n");
    module.declared.set(name, { file, name, text });
    if (isExport) module.exported.set(name, { name, typeOnly: false });
  }
  return module;
}

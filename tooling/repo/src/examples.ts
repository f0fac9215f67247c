import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { allDependencies, listFiles, ROOT, readManifest, readPackages } from "./workspace.js";

/** What may follow `ts` on a fence. CONTRIBUTING.md explains each. */
const MARKERS = ["ignore", "no-run", "node22", "server", "postgres", "mysql"];
const FENCE = /^( *)(`{3,})([^`\n]*)\n([\s\S]*?)^ *\2`*[ \t]*$/gm;

export interface Example {
  /** Such as `docs/api.md:12`. */
  readonly place: string;
  readonly markers: readonly string[];
  readonly code: string;
}

export function parseExamples(page: string, markdown: string): Example[] {
  const text = markdown.replaceAll("\r\n", "\n");
  return [...text.matchAll(FENCE)].flatMap(({ 1: indent, 3: info = "", 4: body = "", index }) => {
    const [language, ...markers] = info.trim().split(/\s+/);
    if (language !== "ts" && language !== "typescript") return [];
    const place = `${page}:${text.slice(0, index).split("\n").length}`;
    const unknown = markers.find((marker) => !MARKERS.includes(marker));
    if (unknown) throw new Error(`${place}: unknown marker "${unknown}"; use ${MARKERS.join(", ")}`);
    return markers.includes("ignore")
      ? []
      : [{ place, markers, code: body.replace(new RegExp(`^${indent}`, "gm"), "") }];
  });
}

export function readExamples(page: string): Example[] {
  return parseExamples(page, readFileSync(join(ROOT, page), "utf8"));
}

export function documentPages(): string[] {
  const readmes = ["README.md", ...readPackages().map(({ folder }) => `${folder}/README.md`)];
  const docs = listFiles(join(ROOT, "docs"), /\.md$/).map((path) => `docs/${path}`);
  return [...readmes.filter((page) => existsSync(join(ROOT, page))), ...docs];
}

/** Makes `folder` a project that can import every package of ours, and every library that one of them lists. */
export function linkWorkspace(folder: string): void {
  const packages = readPackages();
  const targets = new Map(packages.map((each) => [each.manifest.name, join(ROOT, each.folder)]));
  for (const each of [...packages, { folder: ".", manifest: readManifest(ROOT) }]) {
    for (const name of allDependencies(each.manifest)) {
      const path = join(ROOT, each.folder, "node_modules", name);
      if (!targets.has(name) && existsSync(path)) targets.set(name, realpathSync(path));
    }
  }
  for (const [name, target] of targets) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link, "junction");
  }
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
}

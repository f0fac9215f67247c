import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { bundle } from "../dist/bundle.js";
import { syncedRootManifest } from "../dist/root-manifest.js";
import { run } from "../dist/run.js";
import { ROOT, readManifest } from "../dist/workspace.js";
import { folderWith } from "./fixture.js";

it("the root package.json matches the packages (if not, run `pnpm sync`)", () => {
  expect(readManifest(ROOT)).toEqual(syncedRootManifest(ROOT));
  expect(JSON.stringify(readManifest(ROOT))).not.toContain("workspace:");
});

const ours = (...names) => Object.fromEntries(names.map((name) => [name, "workspace:^"]));
const entry = (name) => ({ types: `./dist/${name}.d.ts`, default: `./dist/${name}.js` });
const cli = {
  name: "@agentfs/cli",
  bin: { agentfs: "dist/main.js" },
  dependencies: ours("agentfs", "@agentfs/console"),
};
const tree = {
  "package.json": { name: "agentfs", dependencies: { stale: "1" } },
  "packages/agentfs/package.json": {
    name: "agentfs",
    version: "1.2.3",
    exports: { "./mcp": entry("mcp") },
    dependencies: ours("@agentfs/kit"),
  },
  "packages/agentfs/dist/mcp.js": '/* 雪\u{1F422} */ export const { word } = await import("@agentfs/kit/mcp");',
  "packages/agentfs/dist/mcp.d.ts": 'export declare const word: import("@agentfs/kit/mcp").Word;',
  "packages/kit/package.json": {
    name: "@agentfs/kit",
    exports: { "./mcp": entry("mcp") },
    dependencies: { zod: "^4" },
    peerDependencies: { ai: "^6" },
    peerDependenciesMeta: { ai: { optional: true } },
  },
  "packages/kit/dist/mcp.js": `export const word = 'import "agentfs/mcp"';`,
  "apps/cli/package.json": cli,
  "apps/cli/dist/main.js": `import { word } from "agentfs/mcp"; import { page } from "@agentfs/console"; console.log(word, page);`,
  "apps/console/package.json": { name: "@agentfs/console", exports: { ".": entry("index") } },
  "apps/console/dist/index.js": `import fs from "node:fs"; export const page = fs.readFileSync(new URL("web/index.html", import.meta.url), "utf8");`,
  "apps/console/dist/web/index.html": "<p>",
  "apps/demo/package.json": { name: "@agentfs/demo", dependencies: { unshipped: "1" } },
};

it("derives the root's exports, bin, dependencies and optional peers", () => {
  expect(syncedRootManifest(folderWith(tree))).toEqual({
    name: "agentfs",
    version: "1.2.3",
    exports: {
      "./mcp": { types: "./dist/packages/agentfs/dist/mcp.d.ts", default: "./dist/packages/agentfs/dist/mcp.js" },
      "./package.json": "./package.json",
    },
    bin: { agentfs: "./dist/apps/cli/dist/main.js" },
    dependencies: { zod: "^4" },
    peerDependencies: { ai: "^6" },
    peerDependenciesMeta: { ai: { optional: true } },
  });
});

it("refuses two ranges for one library", () => {
  const root = folderWith({ ...tree, "apps/cli/package.json": { ...cli, dependencies: { zod: "^3" } } });
  expect(() => syncedRootManifest(root)).toThrow(/zod@\^4.*\^3/);
});

it("bundles a program with its assets, and rewrites imports but not strings", async () => {
  const target = folderWith();
  bundle(folderWith(tree), target);
  expect(await run(target, process.execPath, ["dist/apps/cli/dist/main.js"])).toBe('import "agentfs/mcp" <p>\n');
  const types = readFileSync(join(target, "dist/packages/agentfs/dist/mcp.d.ts"), "utf8");
  expect(types).toContain('import("../../kit/dist/mcp.js").Word');
  expect(existsSync(join(target, "dist/apps/demo"))).toBe(false);
});

it("refuses an import that would break once installed", () => {
  const root = folderWith({ ...tree, "apps/cli/dist/other.js": 'import "agentfs/missing";' });
  expect(() => bundle(root, folderWith())).toThrow("imports agentfs/missing");
});

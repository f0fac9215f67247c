import { expect, it } from "vitest";
import { describeApi } from "../dist/api.js";
import { ROOT } from "../dist/workspace.js";
import { folderWith } from "./fixture.js";

it("the public API is the recorded one", async () => {
  await expect(describeApi(ROOT)).toMatchFileSnapshot("../api.txt");
});

it("the record follows a type that is not exported, and leaves out comments and internals", () => {
  const types = (name) => ({ types: `./dist/${name}.d.ts` });
  const root = folderWith({
    "packages/a/package.json": JSON.stringify({
      name: "a",
      exports: { ".": types("index"), "./internal": types("open") },
    }),
    "packages/a/dist/index.d.ts": 'export { open } from "./open.js";',
    "packages/a/dist/open.d.ts": `interface Options {\n  /** Why. */\n  size: number;\n}
      export declare function open(options: Options): void;
      export declare const hidden: 1;`,
  });
  expect(describeApi(root)).toBe(
    "// a exports\n//   value open\n\ndeclare function open(options: Options): void;\ninterface Options {\n  size: number;\n}\n",
  );
});

const FILES = {
  "index.d.ts": 'export { Box, type Lid } from "./box.js"; export * from "./one.js";',
  "other.d.ts": 'export * from "./two.js";',
  "box.d.ts": `import type { Limits as Bounds } from "./one.js";
export declare class Box {
    constructor(bounds: Bounds, size: import("./size.js").Size);
}
export declare class Lid {
    constructor(parts: string);
}`,
  "size.d.ts": "export type Size = number;",
  "one.d.ts": "export type Limits = 1;",
  "two.d.ts": "export type Limits = 2;",
};

function recordOf(change = (text) => text) {
  const exports = { ".": { types: "./dist/index.d.ts" }, "./other": { types: "./dist/other.d.ts" } };
  const files = Object.entries(FILES).map(([name, text]) => [`packages/a/dist/${name}`, change(text)]);
  return describeApi(folderWith({ "packages/a/package.json": { name: "a", exports }, ...Object.fromEntries(files) }));
}

it.each([
  ["a value that becomes a type", "{ Box,", "{ type Box,"],
  ["a list of values that becomes one of types", "export { Box, type", "export type { Box,"],
  ["subpaths that swap a name", /\* from "..(one|two)/, (_, was) => `* from "./${was === "one" ? "two" : "one"}`],
  ["a use of another type of the same name", 'Bounds } from "./one', 'Bounds } from "./two'],
  ["a change to a type that is imported in place", "Size = number", "Size = string"],
])("the record shows %s", (_, from, to) => {
  expect(recordOf((text) => text.replace(from, to))).not.toBe(recordOf());
});

it("the record leaves out the constructor of a class that is exported only as a type", () => {
  expect(recordOf()).not.toContain("parts");
});

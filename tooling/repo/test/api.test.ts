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
    "// a exports\n//   open\n\ndeclare function open(options: Options): void;\ninterface Options {\n  size: number;\n}\n",
  );
});

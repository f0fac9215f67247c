import { isBuiltin } from "node:module";
import { build } from "../../tooling/repo/rolldown.config.js";

/** SQLite's native driver, and what the library loads on demand and a hook on a database file never asks for. */
const LEFT_OUT = /^(better-sqlite3|@agentfs\/(db-postgres|db-mysql|toolkit)|chardet|iconv-lite|re2js)\b/;

/** One CommonJS file, with our other packages in it. `src/hooks/main.ts` says why. */
function script(name, { output, ...options }) {
  return {
    ...build({
      ...options,
      output: { format: "cjs", entryFileNames: name, codeSplitting: false, sourcemap: false, ...output },
    }),
    external: (specifier) => isBuiltin(specifier) || LEFT_OUT.test(specifier),
  };
}

export default [
  build({
    input: { main: "src/main.ts", "hook-record": "src/hooks/record.ts" },
    libraries: ["commander"],
    output: { cleanDir: true },
  }),
  script("hook.cjs", { input: "src/hooks/main.ts" }),
  script("hook-record.cjs", {
    input: "src/hooks/record.ts",
    libraries: ["aws4fetch", "ignore", "lru-cache", "porter2"],
    // Each hook reads this text, and ASCII needs no decoding.
    output: { dynamicImportInCjs: false, minify: { codegen: { asciiOnly: true, removeWhitespace: true } } },
  }),
];

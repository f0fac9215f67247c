// Node takes about a millisecond to load each module, so the packages that every program loads ship as a few files.
// Other packages, ours included, stay imports.
import { existsSync } from "node:fs";

export default {
  input: ["src/index.ts", "src/internal.ts"].filter((entry) => existsSync(entry)),
  platform: "node",
  external: (specifier) => !specifier.startsWith(".") && !specifier.startsWith("src/") && !specifier.startsWith("/"),
  transform: { target: "node20.19" },
  output: { dir: "dist", chunkFileNames: "[name]-shared.js", minifyInternalExports: false },
};

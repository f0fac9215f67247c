// Node takes about half a millisecond to load each module, so the packages that every program loads ship as a few
// files. Other packages, ours included, stay imports, except for Kysely and its 260 modules.
import { existsSync, readFileSync } from "node:fs";

const KYSELY_LICENCE = "node_modules/kysely/LICENSE";

const licence = {
  name: "licence",
  generateBundle() {
    // With "LICENSE" in any file's name, pnpm would leave our own licence out of the tarball.
    this.emitFile({ type: "asset", fileName: "kysely.NOTICE", source: readFileSync(KYSELY_LICENCE) });
  },
};

export default {
  input: ["src/index.ts", "src/internal.ts"].filter((entry) => existsSync(entry)),
  platform: "node",
  external: (specifier) => !/^(\.|\/|src\/|kysely$)/.test(specifier),
  transform: { target: "node20.19" },
  plugins: existsSync(KYSELY_LICENCE) ? [licence] : [],
  output: {
    dir: "dist",
    chunkFileNames: "[name]-shared.js",
    minifyInternalExports: false,
    comments: { jsdoc: false },
  },
};

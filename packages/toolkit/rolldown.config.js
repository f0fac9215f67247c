// Every command reads agentfs.yaml through this one file, which takes the place of what tsc wrote.
import { resolve } from "node:path";
import { build } from "../../tooling/repo/rolldown.config.js";

const config = build({ input: "src/config/places.ts", libraries: ["yaml"], output: { dir: "dist/config" } });

export default {
  ...config,
  external: (specifier) => specifier === "./load.js" || config.external(specifier),
  makeAbsoluteExternalsRelative: false,
  // The build of yaml for Node is CommonJS, from which unused code cannot be dropped.
  resolve: { alias: { yaml: resolve("node_modules/yaml/browser/index.js") } },
};

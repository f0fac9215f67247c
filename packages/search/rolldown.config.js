import { build } from "../../tooling/repo/rolldown.config.js";

// Every handle loads the tables. Only one that searches loads the rest.
export default build({ input: ["src/index.ts", "src/internal.ts", "src/tables.ts"] });

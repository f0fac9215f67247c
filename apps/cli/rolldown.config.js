import { build } from "../../tooling/repo/rolldown.config.js";

export default build({ input: "src/main.ts", libraries: ["commander"], output: { cleanDir: true } });

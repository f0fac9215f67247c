import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { failIfNothingMatches, LongestFirst } from "./tooling/repo/vitest-plugins.js";

const major = Number.parseInt(process.versions.node, 10);

export default defineConfig({
  plugins: [failIfNothingMatches()],
  test: {
    include: ["{packages,apps,tooling}/*/test/**/*.test.ts"],
    exclude: ["**/node_modules/**", ...(major < 22 ? ["**/*.node24.test.ts"] : [])],
    globalSetup: "tooling/servers/dist/global-setup.js",
    // Node itself loads the built packages, as it does for a user.
    server: { deps: { external: [/\/(packages|apps|tooling)\/[^/]+\/dist\//] } },
    // A file about one server defines no test where that server is left out.
    passWithNoTests: true,
    // Tests mostly wait on a database, so the default of one worker fewer than the cores idles a small machine.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});

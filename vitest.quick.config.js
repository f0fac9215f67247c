// The tests that need no build, no server and no browser, run on the sources.
import { defineConfig } from "vitest/config";
import { fromSources } from "./tooling/repo/vitest-plugins.js";
import full from "./vitest.config.js";

/** These start built programs, or need a server or a framework. */
const NOT_ON_SOURCES = [
  "packages/{integrations,sandbox,db-mysql,db-postgres}/**",
  "packages/agentfs/test/{frameworks,large-import,processes,small-heap}.test.ts",
  "packages/*/test/bucket.test.ts",
  "packages/core/test/sync-model.test.ts",
  "packages/db-sqlite/test/sqlite.test.ts",
  "packages/*/test/encrypted.test.ts",
  "packages/host/test/disk-tree.test.ts",
  "packages/toolkit/test/{commands,disk,documents,editing,elsewhere,images,paths}.test.ts",
];

/** Each of these takes several seconds. */
const SLOW = [
  "packages/agentfs/test/{host-trees,inputs,limits,node-fs,restored-backup,toolkit}.test.ts",
  "packages/agentfs/test/history/{copies,cost,git,model,patch,text}.test.ts",
  "packages/conformance/test/{audit,forks}.test.ts",
  "packages/core/test/{audit-model,audit-tampering,content,content-races,file-tree,purge,purge-model,runs,search,search-model,sync-ignore,tenants}.test.ts",
  "packages/fs/test/large-folders.test.ts",
  "packages/recorder/test/encoder.test.ts",
  "packages/toolkit/test/{arguments,config,execute,policy,ripgrep,text}.test.ts",
  "packages/tree/test/{diff,long-lines,merge-against-git,regex}.test.ts",
  "packages/workspace/test/spill.test.ts",
];

export default defineConfig({
  plugins: [...full.plugins, fromSources()],
  test: {
    ...full.test,
    include: ["packages/*/test/**/*.test.ts"],
    exclude: [...full.test.exclude, ...NOT_ON_SOURCES, ...SLOW],
    globalSetup: [],
    env: { AGENTFS_TEST_BACKENDS: "sqlite", AGENTFS_TEST_QUICK: "1" },
  },
});

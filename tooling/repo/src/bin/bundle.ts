import { isDeepStrictEqual } from "node:util";
import { bundle } from "../bundle.js";
import { syncedRootManifest } from "../root-manifest.js";
import { ROOT, readManifest } from "../workspace.js";

if (isDeepStrictEqual(readManifest(ROOT), JSON.parse(JSON.stringify(syncedRootManifest(ROOT))))) {
  bundle(ROOT, ROOT);
} else {
  console.error("The root package.json does not match the packages. Run `pnpm sync`.");
  process.exitCode = 1;
}

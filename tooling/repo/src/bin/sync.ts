import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { syncedRootManifest } from "../root-manifest.js";
import { ROOT } from "../workspace.js";

writeFileSync(join(ROOT, "package.json"), `${JSON.stringify(syncedRootManifest(ROOT), null, 2)}\n`);

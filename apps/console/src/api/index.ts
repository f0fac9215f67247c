import { apply, merges, preview } from "./actions.js";
import { agents, call, calls, namedCalls, statistics } from "./calls.js";
import { changes, fileDiff, keyDiff } from "./changes.js";
import { chart } from "./chart.js";
import { collision } from "./conflicts.js";
import { blame, document, entry, folder, lines } from "./files.js";
import { goneKeys, key, keyHistory, keys, namespaces } from "./keys.js";
import { moment, revisions } from "./revisions.js";
import { run, runs, runWork } from "./runs.js";
import { search } from "./search.js";
import { audit, folders, seal, usage, verify } from "./storage.js";
import { standing, undone, undoneChanges } from "./undone.js";
import { dropSnapshot, pulse, session, snapshot, snapshots, workspaces } from "./workspaces.js";

/** Each is served at `POST /api/<name>`. They are private to the console's own page. */
export const api = {
  ...{ session, pulse, workspaces, snapshots, snapshot, dropSnapshot },
  ...{ runs, run, runWork, calls, call, namedCalls, agents, chart, statistics },
  ...{ changes, fileDiff, keyDiff, standing, undone, undoneChanges },
  ...{ preview, collision, merges, apply },
  ...{ folder, entry, lines, blame, document, search, revisions, moment },
  ...{ namespaces, keys, key, keyHistory, goneKeys },
  ...{ usage, folders, audit, seal, verify },
};

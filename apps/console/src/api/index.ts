import { apply, preview } from "./actions.js";
import { call, calls, statistics } from "./calls.js";
import { changes, fileDiff, keyDiff } from "./changes.js";
import { chart } from "./chart.js";
import { blame, entry, folder, lines, search } from "./files.js";
import { key, keys, namespaces } from "./keys.js";
import { moment, revisions } from "./revisions.js";
import { pulse, session, snapshot, snapshots, workspaces } from "./workspaces.js";

/** Each is served at `POST /api/<name>`. They are private to the console's own page. */
export const api = {
  ...{ session, pulse, workspaces, snapshots, snapshot },
  ...{ calls, call, chart, statistics },
  ...{ changes, fileDiff, keyDiff, preview, apply },
  ...{ folder, entry, lines, blame, search, revisions, moment },
  ...{ namespaces, keys, key },
};

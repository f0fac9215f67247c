import { cpus, totalmem } from "node:os";
import { audit } from "./sections/audit.js";
import { copies } from "./sections/copies.js";
import { grep } from "./sections/grep.js";
import { history } from "./sections/history.js";
import { hooks } from "./sections/hooks.js";
import { largeFolder } from "./sections/large-folder.js";
import { importTree, peer, recordedCalls } from "./sections/peer.js";
import { programs } from "./sections/programs.js";
import { rivals } from "./sections/rivals.js";
import { scale } from "./sections/scale.js";
import { search } from "./sections/search.js";
import { size } from "./sections/size.js";
import { stream } from "./sections/stream.js";
import { roundTrips } from "./sections/trips.js";
import { watchers } from "./sections/watchers.js";
import { writers } from "./sections/writers.js";

const SECTIONS = {
  peer,
  calls: recordedCalls,
  import: importTree,
  trips: roundTrips,
  writers,
  rivals,
  watchers,
  copies,
  grep,
  search,
  stream,
  scale,
  history,
  size,
  audit,
  folder: largeFolder,
  programs,
  hooks,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = chosen.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${Object.keys(SECTIONS).join(", ")}`);
  process.exit(2);
}

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
);
for (const name of chosen) await SECTIONS[name as keyof typeof SECTIONS]();

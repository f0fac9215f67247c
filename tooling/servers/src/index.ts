export { type Backend, backends, startable } from "./backends.js";
export {
  available,
  cutReplication,
  hasGalera,
  hasPgBouncer,
  installed,
  startGalera,
  startPair,
  startPgBouncer,
  startSynchronousPair,
} from "./clusters.js";
export { runSql, type TestDatabase } from "./databases.js";
export { serverUser } from "./host.js";
export { type BucketOptions, hasObjectStore, ObjectStore } from "./object-store.js";
export { freePort } from "./ports.js";
export type { ServerKind } from "./programs.js";
export { atPort, batchInto, COMMIT, type CutPoint, LoopbackProxy } from "./proxy.js";
export { releaseRoot } from "./release.js";
export { Server, type ServerOptions } from "./server.js";

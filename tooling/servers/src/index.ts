export { type Backend, backends, startable } from "./backends.js";
export { runSql, type TestDatabase } from "./databases.js";
export { freePort, serverUser } from "./host.js";
export type { ServerKind } from "./programs.js";
export { Server, type ServerOptions } from "./server.js";

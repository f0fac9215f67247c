export { BoundedCache } from "./bounded-cache.js";
export type { Connection, Diagnosis, Dialect, Driver, Result, Statement } from "./driver.js";
export { diagnoseNetwork } from "./failure.js";
export { resolveServerSettings, resolveSettings, type ServerSettings } from "./options.js";
export { answerWithin, borrowWithin } from "./retry.js";
export { parseServerUrl } from "./server-url.js";
export { SqlDatabase } from "./sql-database.js";
export { takeTls } from "./tls.js";

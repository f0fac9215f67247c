export { BoundedCache } from "./bounded-cache.js";
export type { Connection, Diagnosis, Dialect, Driver, Result, Statement } from "./driver.js";
export { diagnoseNetwork } from "./failure.js";
export {
  resolveServerSettings,
  resolveSettings,
  type ServerOptions,
  type ServerSettings,
  type Timeouts,
} from "./options.js";
export { answerWithin, borrowWithin } from "./retry.js";
export { parseServerUrl } from "./server-url.js";
export { SqlDatabase } from "./sql-database.js";
export { type TlsOptions, takeTls } from "./tls.js";

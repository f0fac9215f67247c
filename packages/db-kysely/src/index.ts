export type { ServerOptions, Timeouts } from "./options.js";
export type { TlsOptions } from "./tls.js";

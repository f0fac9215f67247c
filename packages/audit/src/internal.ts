export { chainBytes, dropChain, withChains } from "./chain/chain.js";
export { auditSchema } from "./chain/tables.js";
export { Erasure } from "./erasure.js";
export { exportRun } from "./export/export.js";
export { readLog } from "./log.js";
export type { Scope } from "./scope.js";
export { seal } from "./seal/seal.js";
export { verify } from "./verify/verify.js";

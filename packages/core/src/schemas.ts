import { auditSchema } from "@agentfs/audit/internal";
import { SCHEMAS as BELOW } from "@agentfs/history/internal";
import { searchSchema } from "@agentfs/search/tables/internal";

/** Every layer that a handle opens, beside the workspace's own. */
export const SCHEMAS = [...BELOW, auditSchema, searchSchema];

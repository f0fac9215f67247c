import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** Its some 250 modules load in half the time as CommonJS, and every program that opens a database waits for them. */
export const kysely: typeof import("kysely") = require("kysely");

export const { sql } = kysely;

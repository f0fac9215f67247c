export type { DatabaseSource } from "./database.js";
export { type ConformanceOptions, defineConformance } from "./define.js";
export type { Part } from "./parts.js";

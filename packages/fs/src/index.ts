export type { DirEntry, FileType, GrepMatch, ImportResult, TreeCounts, TreeOptions, WalkEntry } from "@agentfs/tree";
export type { DataSource } from "./content/content.js";
export type { Bucket } from "./content/stored/bucket.js";
export type { FileSystem, GrepOptions, RangeOptions, VersionOptions, WriteOptions } from "./file-system.js";
export { type NodeFs, toNodeFs } from "./node-fs.js";
export { type FileSystemOptions, openFileSystem } from "./open.js";
export type { Stats } from "./stats.js";

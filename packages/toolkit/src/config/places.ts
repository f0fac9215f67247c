import type { DiskOptions, SandboxOptions, StoreLocation, ToolkitOptions } from "../types.js";
import { readSettings } from "./file.js";
import { located } from "./locations.js";

type Check = (value: unknown) => boolean;
/** Naming every key makes the compiler flag a new one. */
type Checks<Key extends string> = Record<Key, Check>;

const anything: Check = () => true;
const text: Check = (value) => typeof value === "string" && value !== "";

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function holds(value: unknown, checks: Checks<string>): boolean {
  return isMap(value) && Object.keys(value).every((key) => Object.hasOwn(checks, key) && checks[key]?.(value[key]));
}

const PLACE = { db: text, workspace: text, agent: text };
const STORE: Checks<keyof StoreLocation> = { ...PLACE, mountPoint: text };

const FILESYSTEM: Checks<keyof DiskOptions | keyof SandboxOptions> = {
  store: (value) => holds(value, STORE),
  type: anything,
  baseDirectory: anything,
  allowExecute: anything,
  executor: anything,
  allowRemove: anything,
  env: anything,
  limits: anything,
};

const mount: Check = (value) => isMap(value) && ("path" in value ? !("store" in value) : holds(value.store, STORE));

const TOP: Checks<keyof ToolkitOptions> = {
  ...PLACE,
  directory: text,
  filesystem: (value) => typeof value === "boolean" || holds(value, FILESYSTEM),
  mounts: (value) => Array.isArray(value) && value.every(mount),
  sandbox: anything,
  toolset: anything,
  extraTools: anything,
  search: anything,
  deny: anything,
  vision: anything,
  recorder: anything,
  workspaceAwareness: anything,
  limits: anything,
};

/**
 * As `loadToolkitConfig`, but checks only what says where the stores are. The whole schema takes longer to load than
 * a command may take to start, so it is loaded only to word a mistake.
 */
export async function loadPlaces(file: string): Promise<ToolkitOptions> {
  const { settings } = await readSettings(file);
  const config = settings as ToolkitOptions;
  if (holds(settings, TOP) && !(config.filesystem && config.mounts)) return located(config, file);
  return (await import("./load.js")).loadToolkitConfig(file);
}

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { releaseRoot } from "@agentfs/test-servers";
import { ROOT } from "./places.js";

export type Build = typeof import("agentfs") & typeof import("agentfs/toolkit") & typeof import("agentfs/postgres");
export const BUILDS = ["agentfs", "last release"] as const;
export type BuildName = (typeof BUILDS)[number];

export async function load(name: BuildName): Promise<Build> {
  const dist = join(name === "agentfs" ? ROOT : releaseRoot(), "packages/agentfs/dist");
  const module = (file: string) => import(pathToFileURL(join(dist, file)).href);
  return { ...(await module("index.js")), ...(await module("toolkit.js")), ...(await module("postgres.js")) };
}

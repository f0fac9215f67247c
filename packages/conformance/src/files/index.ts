import type { SceneCase } from "../scene.js";
import { contentCases } from "./contents.js";
import { hostCases } from "./host.js";
import { linkCases } from "./links.js";
import { raceCases } from "./races.js";
import { searchCases } from "./search.js";
import { treeCases } from "./tree.js";

export const fileCases: readonly SceneCase[] = [
  ...contentCases,
  ...treeCases,
  ...linkCases,
  ...searchCases,
  ...raceCases,
  ...hostCases,
];

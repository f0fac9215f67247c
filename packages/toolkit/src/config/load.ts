import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { AgentFSError } from "@agentfs/db";
import { checkOptions } from "@agentfs/db/internal";
import type { Document } from "yaml";
import { Decoder } from "../text/encoding.js";
import { codeOf } from "../tool-error.js";
import type { ToolkitOptions } from "../types.js";
import { databaseAt, hostPathAt } from "./locations.js";
import { findProblem, type Problem } from "./schema.js";

type Yaml = typeof import("yaml");

/**
 * Reads a YAML file into options for `createToolkit`. Relative paths in it resolve from `directory`, the agent's
 * directory, which is by default the file's own.
 */
export async function loadToolkitConfig(file: string, options: { directory?: string } = {}): Promise<ToolkitOptions> {
  checkOptions(options, "the options of loadToolkitConfig", ["directory"]);
  const yaml = await import("yaml");
  const lineCounter = new yaml.LineCounter();
  const text = await readText(file);
  const fail = (offset: number, message: string) => {
    const line = Math.max(lineCounter.linePos(offset).line, 1);
    const unseen = text.split("\n")[line - 1]?.includes("\u00a0") ? " (the line holds a no-break space)" : "";
    return new AgentFSError("EINVAL", `${file}, line ${line}: ${message}${unseen}`);
  };

  const document = yaml.parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  // A warning, such as for a pattern that begins with an unquoted "!", means that a value was not taken as typed.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault)
    throw fail(fault.pos[0], fault.code === "MULTIPLE_DOCS" ? "the file must hold one document" : fault.message);
  yaml.visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      throw fail(
        alias.range?.[0] ?? 0,
        `*${alias.source} is read as an alias; put a pattern that begins with * in quotes`,
      );
    },
  });

  const { settings, prefix, problem: outer } = unwrap(document.toJS() ?? {});
  const problem = outer ?? findProblem(settings);
  if (problem) throw fail(offsetOf(yaml, document, [...prefix, ...problem.path]), problem.message);

  const config = settings as ToolkitOptions;
  const directory = resolve(options.directory ?? hostPathAt(dirname(file), config.directory ?? "."));
  return { ...config, directory, ...(config.db && { db: databaseAt(directory, config.db) }) };
}

async function readText(file: string): Promise<string> {
  const details = { operation: "loadToolkitConfig", path: file };
  const bytes = await readFile(file).catch((cause) => {
    const code = codeOf(cause);
    if (code === "ENOENT") throw new AgentFSError(code, "no such file", { ...details, cause });
    throw new AgentFSError(code === "EISDIR" ? code : "EACCES", "the file cannot be read", { ...details, cause });
  });
  try {
    return new Decoder().write(bytes, true).replace(/\r\n?/g, "\n");
  } catch (cause) {
    throw new AgentFSError("EINVAL", "the file's encoding cannot be told; save it as UTF-8", { ...details, cause });
  }
}

/** The settings stand bare, or under `type: filesystem` and `config:`. */
function unwrap(root: Record<string, unknown>): { settings: unknown; prefix: string[]; problem?: Problem } {
  if (typeof root !== "object" || !("type" in root || "config" in root)) return { settings: root, prefix: [] };
  const { type, config, ...rest } = root;
  const refuse = (key: string, why: string) => ({
    settings: {},
    prefix: [],
    problem: { path: [key], message: `${key} ${why}` },
  });
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined)
    return refuse(unknown, "is an unknown key here; use type and config, with the settings under config");
  if (type !== "filesystem") return refuse("type", "must be filesystem");
  return config === undefined ? refuse("config", "is missing") : { settings: config, prefix: ["config"] };
}

/** Where the last key of `path` stands, or the nearest thing above it that the file has. */
function offsetOf(yaml: Yaml, document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    if (yaml.isAlias(node)) node = node.resolve(document);
    const pair = yaml.isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
    node = yaml.isSeq(node) ? node.items[key as number] : pair?.value;
    const marker = pair?.key ?? node;
    if (yaml.isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

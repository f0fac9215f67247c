import type { AgentFS } from "@agentfs/core";
import { AgentFSError } from "@agentfs/db";
import { z } from "zod";
import { DEFAULT_LIMITS } from "../limits.js";

export interface Problem {
  /** The keys that lead to what is wrong. */
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

export function isAgentFS(value: unknown): value is AgentFS {
  return hasMethod(value, "track") && "fs" in (value as object);
}

function hasMethod(value: unknown, name: string): boolean {
  return typeof (value as Record<string, unknown> | undefined)?.[name] === "function";
}

/** Refuses a misspelt key, which would otherwise switch a safeguard off in silence. */
function settings<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? `is an unknown key; use ${known}` : undefined),
  });
}

/** Unlike a union, this reports what is wrong with the one form that was meant. */
function oneOf(choose: (value: unknown) => z.ZodType | undefined) {
  return z.unknown().superRefine((value, context) => {
    for (const issue of choose(value)?.safeParse(value, { error: wording }).error?.issues ?? [])
      context.addIssue({ ...issue });
  });
}

const KINDS: Record<string, string> = {
  boolean: "true or false",
  string: "text",
  array: "a list",
  object: "a set of keys and values",
  record: "a set of keys and values",
  int: "a whole number",
  number: "a whole number",
};

const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "invalid_value") return `must be ${issue.values.join(" or ")}`;
  if (issue.code === "too_small")
    return issue.origin === "number" ? `must be at least ${issue.minimum}` : "must not be empty";
  if (issue.code !== "invalid_type") return undefined;
  return issue.input === undefined ? "is missing" : `must be ${KINDS[issue.expected] ?? issue.expected}`;
};

const text = z.string().min(1).optional();
const flag = z.boolean().optional();
const positive = z.int().min(1).optional();
const deny = z.array(z.string().min(1)).optional();
const storeDefaults = { db: text, workspace: text, agent: text };
const store = oneOf((value) =>
  isAgentFS(value) ? undefined : settings({ ...storeDefaults, mountPoint: text }),
).optional();

const env = oneOf((value) =>
  z.record(z.string(), z.string()).superRefine((variables, context) => {
    const wrong = Reflect.ownKeys(value as object).find(
      (name) => typeof name !== "string" || !/^[^=\0]+$/.test(name) || variables[name]?.includes("\0"),
    );
    const message = 'needs names that are text without "=", and no NUL anywhere';
    if (wrong !== undefined) context.addIssue({ code: "custom", message });
  }),
).optional();

// The sandbox itself checks its executor and its limits.
const commands = {
  executor: z.unknown().optional(),
  env,
  limits: z.record(z.string(), positive).optional(),
  allowRemove: flag,
};
const hostLimits = settings({
  timeoutMs: positive,
  maxTimeoutMs: positive,
  maxOutputBytes: positive,
  maxParallel: positive,
});

const backends = {
  disk: settings({
    type: z.literal("disk").optional(),
    baseDirectory: text,
    allowExecute: flag,
    env,
    limits: hostLimits.optional(),
  }),
  memory: settings({ type: z.literal("memory"), env }),
  sandbox: settings({ type: z.literal("sandbox"), ...commands, store }),
};

const filesystem = oneOf((value) => {
  if (typeof value === "boolean" || isAgentFS(value)) return undefined;
  const type = (value as { type?: string } | null)?.type ?? "disk";
  const names = Object.keys(backends);
  return names.includes(type) ? backends[type as keyof typeof backends] : z.looseObject({ type: z.enum(names) });
});

const mount = settings({
  name: z
    .string()
    .regex(/^(?!\.\.?$)[\p{L}\p{M}\p{N}._-]{1,64}$/u, "must be up to 64 letters, digits, dots, _ or -, with no space"),
  path: text,
  store,
  writable: flag,
  deletable: flag,
  deny,
}).refine(({ path, store }) => (path === undefined) !== (store === undefined), "needs either path or store");

const mounts = z
  .array(mount)
  .min(1)
  .superRefine((list, context) => {
    const again = list.findIndex(({ name }, at) => list.findIndex((other) => other.name === name) < at);
    if (again >= 0)
      context.addIssue({ code: "custom", path: [again, "name"], message: "is the name of another mount" });
  });

const limits = settings({
  ...Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, positive])),
  callsPerTurn: z.int().min(0).nullish(),
  pageBytes: z.int().min(1).nullish(),
  previewChars: z.int().min(0).optional(),
});

const vision = oneOf((value) =>
  typeof value === "boolean" || typeof value === "function" || hasMethod(value, "describe")
    ? undefined
    : z.never("must be true, false or a function that describes an image"),
);

const options = settings({
  filesystem: filesystem.optional(),
  mounts: mounts.optional(),
  sandbox: oneOf((value) => (typeof value === "boolean" ? undefined : settings(commands))).optional(),
  toolset: z.enum(["files", "mounts"]).optional(),
  extraTools: z.array(z.enum(["edit_file", "grep", "move_file"])).optional(),
  search: flag,
  deny,
  vision: vision.optional(),
  recorder: z
    .custom((value) => isAgentFS(value) || hasMethod(value, "start"), "must be an AgentFS or a recorder")
    .optional(),
  workspaceAwareness: settings({ enabled: flag, maxEntries: z.int().min(0).optional(), maxDepth: positive }).optional(),
  limits: limits.optional(),
  directory: text,
  ...storeDefaults,
})
  .refine((given) => !given.filesystem || !given.mounts, {
    path: ["mounts"],
    error: "cannot be combined with filesystem",
  })
  .refine((given) => !given.sandbox || given.mounts, {
    path: ["sandbox"],
    error: 'needs mounts; for one tree use filesystem: { type: "sandbox" }',
  });

/** A misspelt key comes first, since it is often why another seems to be missing. */
export function findProblem(given: unknown): Problem | undefined {
  const issues = options.safeParse(given, { error: wording }).error?.issues ?? [];
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (!issue) return undefined;
  const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0] as string] : issue.path;
  return { path, message: `${z.core.toDotPath(path) || "the settings"} ${issue.message}` };
}

export function checkToolkitOptions(given: unknown): void {
  const problem = findProblem(given);
  if (problem) throw new AgentFSError("EINVAL", problem.message, { operation: "createToolkit" });
}

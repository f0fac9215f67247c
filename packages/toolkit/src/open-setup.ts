import { mkdir, realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { AgentFS, OpenOptions } from "@agentfs/core";
import { treeOf } from "@agentfs/core/internal";
import { AgentFSError } from "@agentfs/db";
import { codeOf } from "@agentfs/db/internal";
import { databaseFrom, pathFrom } from "@agentfs/host";
import { WORKING_DIRECTORY } from "@agentfs/sandbox/internal";
import { checkToolkitOptions, isAgentFS } from "./config/schema.js";
import type { Commands } from "./execute/commands.js";
import { openCommands } from "./execute/open-commands.js";
import { maskFor } from "./execute/secrets.js";
import { DEFAULT_LIMITS, MOUNT_CALLS_PER_TURN } from "./limits.js";
import { diskMount, type Mount, type MountFlags } from "./mounts.js";
import { makeOutputsFolder } from "./outputs.js";
import { Paths } from "./paths.js";
import { OUTPUTS } from "./policy.js";
import type { Backend, Closer, Setup } from "./setup.js";
import type * as Api from "./types.js";

type StoreOptions = Api.StoreLocation & Pick<OpenOptions, "retention">;

export type OpenStore = (options: StoreOptions) => Promise<AgentFS>;

const DEFAULT_AWARENESS = { enabled: true, maxEntries: 24, maxDepth: 4 };

export async function setUp(options: Api.ToolkitOptions, openStore?: OpenStore): Promise<Setup> {
  checkToolkitOptions(options);
  const { filesystem, vision, recorder, deny = [], toolset = options.mounts ? "mounts" : "files" } = options;
  if (!filesystem && !options.mounts && !vision) {
    throw new AgentFSError("EINVAL", "a toolkit needs filesystem, mounts or vision");
  }
  const opener = new Opener(options, openStore);
  const backend = filesystem === true ? {} : filesystem && !isAgentFS(filesystem) ? filesystem : undefined;
  const mounts: Mount[] = [];
  let commands: Commands | undefined;
  let outputsFolder: string | undefined;
  try {
    if (filesystem) mounts.push(await opener.root(backend ?? (filesystem as AgentFS)));
    for (const mount of options.mounts ?? []) mounts.push(await opener.named(mount));
    if (options.search && !mounts.some(({ store }) => store)) {
      const reason = "search needs files in a workspace; give an AgentFS, a memory filesystem or a mount with a store";
      throw new AgentFSError("EINVAL", reason, { operation: "createToolkit" });
    }
    if (options.sandbox && !mounts.some(({ name }) => name === OUTPUTS)) {
      outputsFolder = await makeOutputsFolder(opener.closers);
    }
    commands = await openCommands({ mounts, outputsFolder, closers: opener.closers }, backend, options.sandbox);
  } catch (error) {
    await closeAll(opener.closers);
    throw error;
  }
  const callsPerTurn = toolset === "mounts" ? MOUNT_CALLS_PER_TURN : null;
  return {
    mounts,
    commands,
    outputsFolder,
    mask: maskFor(options),
    toolset,
    extraTools: [...(options.extraTools ?? [])],
    search: options.search ?? false,
    paths: new Paths(toolset, options.mounts !== undefined, commands && workingDirectoryOf(commands, mounts)),
    deny: [...deny],
    limits: withDefaults({ ...DEFAULT_LIMITS, callsPerTurn }, options.limits),
    workspaceAwareness: withDefaults(DEFAULT_AWARENESS, options.workspaceAwareness),
    vision: typeof vision === "function" ? { describe: vision } : vision === true ? {} : vision || undefined,
    recorder,
    directory: opener.directory,
    closers: opener.closers,
  };
}

/** Runs every closer, and then throws the first failure. */
export async function closeAll(closers: Closer[]): Promise<void> {
  const failures: unknown[] = [];
  for (const close of closers.splice(0).reverse()) await close().catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

function workingDirectoryOf({ sandbox }: Commands, [root]: readonly Mount[]): string | undefined {
  return sandbox.executor === "host" ? root?.location : WORKING_DIRECTORY;
}

function withDefaults<T extends object>(defaults: T, given: Partial<T> = {}): T {
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

class Opener {
  readonly directory: string;
  readonly closers: Closer[] = [];
  readonly #defaults: Api.StoreLocation;
  readonly #openStore: OpenStore | undefined;

  constructor({ directory = ".", db, workspace, agent }: Api.ToolkitOptions, openStore?: OpenStore) {
    this.directory = resolve(directory);
    this.#defaults = withDefaults<Api.StoreLocation>({ db: ".agentfs/agentfs.db" }, { db, workspace, agent });
    this.#openStore = openStore;
  }

  async root(backend: AgentFS | Backend): Promise<Mount> {
    const flags = { name: "", at: "/", writable: true, deletable: true, deny: [] };
    if (isAgentFS(backend)) return this.#stored(flags, backend);
    if (backend.type === "sandbox" && backend.store) return this.#stored(flags, backend.store);
    if (backend.type === "sandbox" || backend.type === "memory") {
      // Nobody can reach a memory backend's history, so it would only grow.
      const retention = backend.type === "memory" ? { maxRevisions: 1 } : undefined;
      const store = await this.#open({ db: ":memory:", retention });
      return { ...(await this.#stored(flags, store)), type: "memory", location: undefined };
    }
    return this.#disk(flags, backend.baseDirectory ?? ".agentfs/files");
  }

  named({ name, path, store, writable = false, deletable = false, deny = [] }: Api.MountOptions): Promise<Mount> {
    const flags = { name, at: `/${name}`, writable, deletable, deny: [...deny] };
    return store ? this.#stored(flags, store) : this.#disk(flags, path as string);
  }

  async #stored(flags: MountFlags, given: AgentFS | Api.StoreLocation): Promise<Mount> {
    const store = isAgentFS(given) ? given : await this.#open(withDefaults(this.#defaults, given));
    const storage = treeOf(store.fs);
    const writable = flags.writable && !storage.isReadOnly;
    return { ...flags, writable, type: "database", location: store.workspace, store, storage };
  }

  async #open(location: StoreOptions): Promise<AgentFS> {
    if (!this.#openStore) {
      const what = "a memory backend, and a store given by its location, need a database driver";
      throw new AgentFSError("ENOTSUP", `${what}; import createToolkit from "agentfs/toolkit", or pass an AgentFS`);
    }
    const store = await this.#openStore({ ...location, db: databaseFrom(this.directory, location.db as string) });
    this.closers.push(() => store.close());
    return store;
  }

  /** A read-only folder is never created: if it is missing, its name is wrong. */
  async #disk(flags: MountFlags, given: string): Promise<Mount> {
    const path = pathFrom(this.directory, given);
    const details = { operation: "createToolkit", path };
    const subject = flags.name ? `the folder of the mount "${flags.name}"` : "baseDirectory";
    let location: string;
    try {
      if (flags.writable) await mkdir(path, { recursive: true });
      location = await realpath(path);
    } catch (cause) {
      const code = codeOf(cause);
      if (code === "ENOENT") throw new AgentFSError(code, `${subject} does not exist`, { ...details, cause });
      const known = code === "EEXIST" || code === "ENOTDIR" ? "ENOTDIR" : "EACCES";
      throw new AgentFSError(known, `${subject} cannot be used as a folder (${code})`, { ...details, cause });
    }
    if (!(await stat(location)).isDirectory()) throw new AgentFSError("ENOTDIR", `${subject} is a file`, details);
    return diskMount(flags, location);
  }
}

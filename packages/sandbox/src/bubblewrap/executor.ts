import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, isAbsolute, join, resolve } from "node:path";
import { AgentFSError } from "@agentfs/db";
import { checkInteger, checkName, checkOptions } from "@agentfs/db/internal";
import { LAYOUT_NOTE, WORKING_DIRECTORY } from "../copy/layout.js";
import { Ledger } from "../copy/ledger.js";
import { buildRenameLibrary } from "../copy/rename.js";
import type { Executor, Runner } from "../executor.js";
import { resolveLimits } from "../limits.js";
import { adviceFor, INSTALL } from "./advice.js";
import { type Access, HOST_PATHS, type Launch, sandboxArguments } from "./arguments.js";
import { CopyHolder, type CopySettings } from "./copies.js";
import { publicEtc } from "./etc.js";
import { launch } from "./launch.js";
import { Scratch, type User } from "./scratch.js";

export interface BubblewrapOptions {
  /** Shares the host's network, loopback included. Default false. */
  readonly network?: boolean;
  /** Host files and folders that commands may read. `/opt/tools` appears as `/usr/host/tools`. */
  readonly readOnlyPaths?: readonly string[];
  /** Where copies of the files are kept. Default: the system's temporary folder. */
  readonly scratchDirectory?: string;
  /** How long a copy outlives its sandbox, for the next one on the same files or a fork of them. Default 0. */
  readonly keepCopyMs?: number;
  /** Who commands run as when this process is root. Default 65533, which systems leave unassigned. */
  readonly user?: User;
  /** The program. Default: `bwrap` on the PATH. */
  readonly path?: string;
}

interface Settings extends Access, CopySettings {
  readonly bwrap: string;
}

const UNASSIGNED = { uid: 65533, gid: 65533 };
const PROBE = 'for name in python3 node git; do if command -v "$name" >/dev/null; then echo "$name"; fi; done';
const PROBE_TIMEOUT_MS = 30_000;
const MAX_KEEP_MS = 86_400_000;
const BUILT = "rename.so";

/** What the first probe built. By scratch directory, since one may forbid loading code. */
const renameLibraries = new Map<string, Uint8Array>();

/** Real programs in Linux namespaces, on a copy of the files. */
export function bubblewrap(options: BubblewrapOptions = {}): Executor {
  const settings = settingsOf(options);
  return {
    name: "bubblewrap",
    async prepare() {
      const programs = ["bash", ...(await probe(settings))].join(", ");
      const paths = settings.readOnly.map(([, place]) => place).join(", ");
      return [
        `Commands run isolated under bubblewrap, with real ${programs} and ${settings.network ? "the" : "no"} network.`,
        LAYOUT_NOTE,
        ...(paths ? [`Read-only: ${paths}.`] : []),
      ].join(" ");
    },
    start: () => runner(settings),
  };
}

function settingsOf(options: BubblewrapOptions): Settings {
  const known = ["network", "readOnlyPaths", "scratchDirectory", "keepCopyMs", "user", "path"];
  checkOptions(options, "the options of bubblewrap", known);
  const { network = false, readOnlyPaths = [], scratchDirectory = tmpdir(), user = UNASSIGNED, path } = options;
  if (typeof network !== "boolean") throw new AgentFSError("EINVAL", "network must be true or false");
  if (!Array.isArray(readOnlyPaths)) throw new AgentFSError("EINVAL", "readOnlyPaths must be a list");
  const hostPath = (given: string, what: string) => {
    if (existsSync(checkName(given, what, 4096))) return resolve(given);
    throw new AgentFSError("ENOENT", `${what} does not exist`, { path: given });
  };
  const readOnly = readOnlyPaths
    .map((given) => hostPath(given, "a path in readOnlyPaths"))
    .map((from) => [from, join(HOST_PATHS, basename(from))] as const);
  if (new Set(readOnly.map(([, place]) => place)).size < readOnly.length) {
    throw new AgentFSError("EINVAL", "two of readOnlyPaths end in the same name");
  }
  // The limit on processes does not bind root.
  const unprivileged = { uid: checkInteger(user?.uid, "user.uid", 1), gid: checkInteger(user.gid, "user.gid", 1) };
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return {
    network,
    readOnly,
    etc: publicEtc(),
    bwrap: path === undefined ? (onPath.map((folder) => join(folder, "bwrap")).find(existsSync) ?? "") : resolve(path),
    user: process.getuid?.() === 0 ? unprivileged : undefined,
    scratchDirectory: hostPath(scratchDirectory, "scratchDirectory"),
    keepCopyMs: checkInteger(options.keepCopyMs ?? 0, "keepCopyMs", 0, MAX_KEEP_MS),
  };
}

function invoke(settings: Settings, scratch: Scratch, ledger: Ledger, job: Launch) {
  return launch({ ...settings, options: sandboxArguments(scratch, ledger, settings, job) }, job);
}

/** Being installed is not enough: containers and some distributions forbid user namespaces. */
async function probe(settings: Settings): Promise<string[]> {
  if (process.platform !== "linux") throw new AgentFSError("ENOTSUP", "bubblewrap needs Linux");
  if (!existsSync(settings.bwrap)) throw new AgentFSError("ENOTSUP", `bwrap was not found; ${INSTALL}`);
  const text = { stdout: "", stderr: "" };
  let scratch: Scratch | undefined;
  try {
    scratch = new Scratch(settings.scratchDirectory, settings.user);
    scratch.furnish();
    const mustBuild = !renameLibraries.has(settings.scratchDirectory);
    const status = await invoke(settings, scratch, new Ledger(), {
      command: mustBuild ? `${buildRenameLibrary(`${WORKING_DIRECTORY}/${BUILT}`)}; ${PROBE}` : PROBE,
      env: { TMPDIR: WORKING_DIRECTORY },
      limits: resolveLimits(),
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
      output: (stream, bytes) => {
        text[stream] += Buffer.from(bytes);
      },
    });
    if (status !== 0) throw new Error(text.stderr.trim() || `status ${status}`);
    if (mustBuild) renameLibraries.set(settings.scratchDirectory, readFileSync(join(scratch.tree, BUILT)));
    return text.stdout.split("\n").filter(Boolean);
  } catch (cause) {
    const { message } = cause as Error;
    throw new AgentFSError("ENOTSUP", `bubblewrap does not work (${message}); ${adviceFor(message)}`, { cause });
  } finally {
    await scratch?.remove();
  }
}

function runner(settings: Settings): Runner {
  const holder = new CopyHolder(settings, renameLibraries.get(settings.scratchDirectory));
  return {
    async run(job) {
      const { scratch, mirror } = await holder.fill(job);
      const status = await job.timed(() => invoke(settings, scratch, mirror.ledger, job));
      if (await mirror.save(job)) holder.rest(job);
      else await holder.close();
      return status;
    },
    close: () => holder.close(),
  };
}

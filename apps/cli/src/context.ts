import { isDatabaseFile } from "@agentfs/host";
import { AgentFS, AgentFSError, type Layers, type Skipped } from "agentfs";
import { shortId, useBucket, workspacesIn } from "agentfs/internal";
import { CommandFolders } from "./attached/command-folders.js";
import type { FolderSession } from "./attached/folder-session.js";
import { workspacePath } from "./attached/paths.js";
import type { Attached } from "./attached/record.js";
import { takeKeys } from "./encryption.js";
import { hasCode, withHint } from "./failure.js";
import { resolveRef } from "./refs.js";
import { attachedFor, type Flags, loadSettings, type Needs, type Settings } from "./settings.js";
import { shellWord } from "./terminal/format.js";
import { Output } from "./terminal/output.js";

/** Only `create` makes a database or a workspace that is missing. */
export type Access = "read" | "change" | "create";

const WORKSPACES_NAMED = 10;

/** What a running command has: its settings, its output, and what it opened. */
export class Context {
  readonly flags: Flags;
  readonly out: Output;
  readonly attached: Attached | undefined;
  readonly folders: CommandFolders | undefined;
  readonly #opened: { close(): Promise<void> }[] = [];
  readonly #settings: { [Key in Needs]?: Promise<Settings> } = {};
  #interrupt: AbortController | undefined;

  constructor(flags: Flags) {
    takeKeys();
    useBucket(process.env.AGENTFS_CONTENT);
    this.flags = flags;
    this.out = new Output(flags.json === true);
    this.attached = attachedFor(flags);
    this.folders = this.attached && this.keep(new CommandFolders(this.attached, this.out));
  }

  settings(needs: Needs = "places"): Promise<Settings> {
    this.#settings[needs] ??= this.#settings.all ?? loadSettings(this.flags, needs, this.attached);
    return this.#settings[needs];
  }

  /** For a command that can stop in good order. A second signal ends the process at once. */
  get signal(): AbortSignal {
    if (!this.#interrupt) {
      this.#interrupt = new AbortController();
      for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => this.#interrupt?.abort());
    }
    return this.#interrupt.signal;
  }

  /** Closes `resource` when the command ends. */
  keep<T extends { close(): Promise<void> }>(resource: T): T {
    this.#opened.push(resource);
    return resource;
  }

  /** In an attached folder, a relative path starts from the present directory. */
  path(typed: string): string {
    return this.attached ? workspacePath(this.attached, typed) : typed;
  }

  /** What a command that lists or searches starts from by default. */
  get here(): string {
    return this.attached ? this.path(".") : "/";
  }

  /** The attached folder, if the command runs in one. */
  async folder(): Promise<FolderSession | undefined> {
    return this.folders?.session();
  }

  async saveFolder(workspace?: string): Promise<void> {
    await this.folders?.save(workspace ?? (await this.settings()).place.workspace);
  }

  /** A change that collides in the attached folder is no success. Gives what else did not get there. */
  async writeFolder(purged?: string): Promise<readonly Skipped[]> {
    const written = await this.folders?.write((await this.settings()).place.workspace, purged);
    if (written?.conflicts.length) process.exitCode ||= 1;
    return written?.skipped ?? [];
  }

  async open(access: Access, workspace?: string): Promise<AgentFS> {
    const { place, emptyFile } = await this.settings();
    await this.saveFolder(workspace);
    try {
      return this.keep(
        await AgentFS.open({
          ...place,
          workspace: workspace ?? place.workspace,
          readOnly: access === "read",
          create: access === "create",
        }),
      );
    } catch (error) {
      if (!hasCode(error, "ENOENT")) throw error;
      const names = (await workspacesIn(place.db).catch(() => [])).map(({ name }) => name);
      const more = names.length > WORKSPACES_NAMED ? ", …" : "";
      if (emptyFile && names.length === 0) {
        throw withHint(error, `${emptyFile} is empty, so it names no database. Add \`db: <file or URL>\` to it.`);
      }
      throw withHint(
        error,
        names.length > 0
          ? `The workspaces are: ${names.slice(0, WORKSPACES_NAMED).join(", ")}${more}`
          : "Name a database with --db or AGENTFS_DB, or make one with `agentfs init`.",
      );
    }
  }

  /** The files and keys, read-only, as they are or as they were `at` a ref. */
  async view(at: string | undefined): Promise<Layers> {
    const afs = await this.open("read");
    return at === undefined ? afs : afs.history.at(await resolveRef(afs, at));
  }

  /** Runs a change as a tool call, so that it shows in the timeline and can be undone. */
  async track<T extends object>(afs: AgentFS, name: string, params: object, work: () => Promise<T>) {
    let callId = "";
    const result = await afs.track(name, params, ({ id }) => {
      callId = id;
      return work();
    });
    if ((await this.writeFolder()).length > 0) process.exitCode ||= 1;
    return { ...result, callId };
  }

  undoHint(callId: string): string {
    return `To take it back: ${this.commandLine("undo", shortId(callId))}`;
  }

  /** A command to suggest, with the flags that lead to the same place. A URL may hold a password, and is left out. */
  commandLine(...words: string[]): string {
    const { db, workspace, config } = this.flags;
    const flags = Object.entries({ config, db, workspace }).flatMap(([name, value]) =>
      value === undefined ? [] : [`--${name}`, name === "db" && !isDatabaseFile(value) ? "<url>" : shellWord(value)],
    );
    return ["agentfs", ...words.map(shellWord), ...flags].join(" ");
  }

  /** Stops a step that cannot be undone, unless `--yes` or a person allows it. */
  async confirm(step: string, yes: boolean | undefined): Promise<void> {
    const answer = yes || (await this.out.ask(`This will ${step}, and cannot be undone. Go on?`));
    if (answer === false) throw new AgentFSError("EPERM", "not confirmed, so nothing was changed");
    if (!answer) throw withHint(new AgentFSError("EPERM", `this would ${step} for good`), "Add --yes to go on.");
  }

  async close(): Promise<void> {
    this.out.endProgress();
    for (const resource of this.#opened.reverse()) await resource.close();
  }
}

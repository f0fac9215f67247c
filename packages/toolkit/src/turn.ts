import { randomUUID } from "node:crypto";
import { checkOptions, currentCall, hasCode } from "@agentfs/db/internal";
import type { RunEnd } from "@agentfs/recorder";
import type { CommandResult } from "@agentfs/sandbox";
import { pathIn, runTool } from "./arguments/input.js";
import { Attachments } from "./attachments.js";
import { describeTurn } from "./context.js";
import { type CommandSettings, type Commands, EXECUTE } from "./execute/commands.js";
import { outputOf, reportOf } from "./execute/report.js";
import { Files } from "./files/files.js";
import type { Scope } from "./files/scope.js";
import type { Outputs } from "./outputs.js";
import { Policy } from "./policy.js";
import { type CallRecord, record } from "./recording.js";
import type { Setup } from "./setup.js";
import { clip, count } from "./text/strings.js";
import { checkSignal, explain, ToolError } from "./tool-error.js";
import { annotationsOf, type CallContext, type ToolAnnotations, type ToolOutput } from "./tools/tool.js";
import type { Toolbox } from "./tools/toolbox.js";
import type { OpenRuns, TurnRun } from "./turn-run.js";
import type { Attachment, CallOptions, Eviction, ToolDefinition, ToolResult, Trust, Turn } from "./types.js";

export interface RunOptions extends CallOptions {
  /** With several mounts, says whose workspace records the call. Default: `path` or `source` in the params. */
  readonly path?: string;
}

export type Outcome<T> =
  | { readonly id: string; readonly value: T; readonly error?: undefined }
  | { readonly id: string; readonly error: ToolError };

export type ExecuteOptions = CallOptions & CommandSettings;

export interface Execution extends CommandResult {
  /** The recorded call. */
  readonly id: string;
}

const NOT_RUN = "The call was not run: the storage is full. Send less, or tell the user.";

/** What all turns of a toolkit share. */
interface OpenKit {
  readonly setup: Setup;
  readonly toolbox: Toolbox;
  readonly outputs: Outputs;
  readonly runs: OpenRuns;
  whileOpen<T>(work: () => Promise<T>): Promise<T>;
}

/** A `Turn`, and what integrations need beside it. */
export class TurnEngine implements Turn {
  readonly trust: Trust;
  readonly tools: readonly ToolDefinition[];
  readonly policy: Policy;
  readonly #kit: OpenKit;
  readonly #attachments: Attachments;
  readonly #scope: Scope;
  readonly #run: TurnRun | null;
  #calls = 0;

  constructor(kit: OpenKit, trust: Trust, callsPerTurn: number | null, run: TurnRun | null) {
    const { mounts, paths, limits } = kit.setup;
    this.trust = trust;
    this.policy = new Policy(kit.setup, trust);
    this.tools = kit.toolbox.definitions(this.policy);
    this.#kit = kit;
    this.#run = run;
    this.#attachments = new Attachments(kit.setup.directory);
    this.#scope = { mounts, paths, limits: { ...limits, callsPerTurn }, policy: this.policy };
  }

  /** Empty for a turn that serves no request. */
  get runId(): string {
    return this.#run?.id ?? "";
  }

  get paths(): Scope["paths"] {
    return this.#scope.paths;
  }

  get limits(): Scope["limits"] {
    return this.#scope.limits;
  }

  get mounts(): Scope["mounts"] {
    return this.#scope.mounts;
  }

  async call(name: string, input?: unknown, options: CallOptions = {}): Promise<ToolResult> {
    checkOptions(options, "the options of call", ["externalId", "signal"]);
    let images: ToolOutput["images"];
    const outcome = await this.attempt(
      recordable(name),
      input,
      async (context) => {
        const tool = this.#kit.toolbox.pick(String(name), this.policy);
        const output = await runTool(tool, input, context);
        if (typeof output === "string") return output;
        images = output.images;
        return output.text;
      },
      { ...options, path: pathIn(this.#kit.toolbox.named(name), input) },
    );
    if (outcome.error) return { id: outcome.id, text: outcome.error.message, isError: true };
    return { id: outcome.id, text: outcome.value, isError: false, ...(images && { images }) };
  }

  /**
   * Runs `work` as one recorded call under this turn's policy and cap. What it returns is the recorded result.
   * This rejects only if the call could not be recorded, and not for lack of room. Then the outcome's `id` is empty.
   */
  async attempt<T>(
    name: string,
    params: unknown,
    work: (context: CallContext) => Promise<T>,
    { externalId, signal, path }: RunOptions = {},
  ): Promise<Outcome<T>> {
    // Counted before anything is awaited, so that parallel calls cannot slip past the cap.
    const number = ++this.#calls;
    const named = params as { path?: unknown; source?: unknown; image?: unknown } | undefined;
    const call = { name, params, externalId, path: path ?? named?.path ?? named?.source ?? named?.image };
    let outcome: Outcome<T> | undefined;
    const recorded = async (id: string) => {
      try {
        this.#checkCap(number);
        checkSignal(signal);
        const scope = { ...this.#scope, signal };
        outcome = { id, value: await work({ ...scope, id, files: new Files(scope), attachments: this.#attachments }) };
        return outcome.value;
      } catch (cause) {
        outcome = { id, error: explain(cause, "The call") };
        throw forTheRecord(outcome.error as ToolError);
      }
    };
    await this.#record(call, recorded).catch((cause) => {
      if (!outcome && hasCode(cause, "EDQUOT"))
        outcome = { id: "", error: new ToolError("EDQUOT", NOT_RUN, { cause }) };
      if (!outcome?.error) throw cause;
    });
    return outcome as Outcome<T>;
  }

  /** As `attempt`, but gives the value or throws the `ToolError`. */
  async run<T>(
    name: string,
    params: unknown,
    work: (context: CallContext) => Promise<T>,
    options?: RunOptions,
  ): Promise<T> {
    const outcome = await this.attempt(name, params, work, options);
    if (outcome.error) throw outcome.error;
    return outcome.value;
  }

  /** Records a call of the user's own tool, and attributes its writes. It is not capped, and its errors pass through. */
  track<T>(
    name: string,
    params: unknown,
    work: (call: { id: string }) => T | Promise<T>,
    { externalId }: CallOptions = {},
  ): Promise<T> {
    return this.#record({ name, params, externalId }, async (id) => work({ id }));
  }

  /** A recorded `execute` that gives exact bytes and evicts nothing. It throws a `ToolError` only if it could not run. */
  async execute(command: string, options: ExecuteOptions = {}): Promise<Execution> {
    const { timeoutMs, stdin, onOutput, ...call } = options;
    const params = { command, ...(timeoutMs !== undefined && { timeout: timeoutMs / 1000 }) };
    let execution: Execution | undefined;
    const outcome = await this.attempt(
      EXECUTE,
      params,
      async (context) => {
        this.#kit.toolbox.pick(EXECUTE, context.policy);
        const result = await (this.#kit.setup.commands as Commands).run(
          command,
          { timeoutMs, stdin, onOutput },
          context,
        );
        execution = { id: context.id, ...result };
        return reportOf(result, context.paths, outputOf(result));
      },
      call,
    );
    if (!execution) throw outcome.error;
    return execution;
  }

  /** A look at the files that a framework takes for itself, and that is no call of the model's. It is not recorded. */
  inspect<T>(work: (files: Pick<Files, "realPath">) => Promise<T>): Promise<T> {
    return this.#kit.whileOpen(() => work(new Files(this.#scope)));
  }

  attach(attachment: Attachment): { id: string; name: string } {
    return this.#attachments.add(attachment);
  }

  annotations(name: string): ToolAnnotations {
    return annotationsOf(this.#kit.toolbox.pick(name, this.policy));
  }

  context(): Promise<string> {
    const tools = this.tools.map(({ name }) => name);
    return this.#kit.whileOpen(() => describeTurn(this.#kit.setup, this.#scope, tools, this.#attachments));
  }

  evict(externalId: string | undefined, output: unknown): Promise<Eviction> {
    const id = String(externalId || (currentCall() ?? randomUUID()));
    return this.#kit.whileOpen(() => this.#kit.outputs.evict(this.trust, id, output));
  }

  async end(outcome: RunEnd = {}): Promise<void> {
    checkOptions(outcome, "the outcome of the turn", ["output", "error"]);
    const end = async () => this.#run?.end(outcome);
    // The work is done by then, so a run that cannot be recorded any more is no reason to fail.
    await this.#kit.whileOpen(async () => this.#run?.record(this.#kit.runs).then(end)).catch(end);
  }

  /** Records the turn's run at once, and does `work` in its scope. Ending it is left to the caller. */
  async serve<T>(work: () => Promise<T>): Promise<T> {
    await this.#kit.whileOpen(async () => this.#run?.record(this.#kit.runs));
    return this.#inRun(work);
  }

  /** For a framework that shows the request only to a tool. */
  suggestInput(input: () => unknown): void {
    this.#run?.suggestInput(input);
  }

  #record<T>(call: CallRecord, work: (id: string) => Promise<T>): Promise<T> {
    return this.#kit.whileOpen(() => this.#inRun(() => record(this.#kit.setup, call, work)));
  }

  #inRun<T>(work: () => Promise<T>): Promise<T> {
    return this.#run ? this.#run.within(this.#kit.runs, work) : work();
  }

  #checkCap(number: number): void {
    const { callsPerTurn } = this.#scope.limits;
    if (callsPerTurn === null || number <= callsPerTurn) return;
    const spent = `The limit of ${count(callsPerTurn, "call")} in a turn has been reached.`;
    throw new ToolError("EDQUOT", `${spent} Answer with what you have, and go on in the next turn.`);
  }
}

/** The operator needs the cause of an internal error, which the model is not shown. */
function forTheRecord(error: ToolError): Error {
  if (error.code !== "EIO" || !(error.cause instanceof Error)) return error;
  return new Error(`${error.message} Cause: ${error.cause.message}`);
}

/** A model can ask for a tool by any name, and that mistake is recorded too. */
function recordable(name: unknown): string {
  return clip(String(name), 64).toWellFormed().replaceAll("\0", "\ufffd") || "unnamed";
}

import type { AgentFS } from "agentfs";
import { z } from "zod";
import type { Comparisons } from "./comparisons.js";
import { parse, type Settings } from "./endpoint.js";

export interface Context {
  /** On the workspace that the request names. */
  readonly afs: AgentFS;
  readonly settings: Settings;
  readonly comparisons: Comparisons;
  /** Aborts when the browser no longer waits. */
  readonly signal: AbortSignal;
}

/** The front end takes its types from these, so the two cannot drift apart. */
export interface Endpoint<Input, Output> {
  readonly writes: boolean;
  readonly input: z.ZodType<unknown, Input>;
  run(context: Context, body: unknown): Promise<Output>;
}

function definer(writes: boolean) {
  return <Shape extends z.ZodRawShape, Output>(
    shape: Shape,
    work: (context: Context, input: z.output<z.ZodObject<Shape>>) => Promise<Output>,
  ): Endpoint<z.input<z.ZodObject<Shape>>, Output> => {
    const input = z.object(shape);
    return { writes, input, run: (context, body) => work(context, parse(input, body)) };
  };
}

export const reading = definer(false);
export const writing = definer(true);

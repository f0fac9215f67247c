// How an address names work that was done, and the files of it that are ticked.
import { type Choice, EVERYTHING, isEverything } from "../api/choice.js";
import type { Target } from "../api/spans.js";
import { counted, number } from "./format.js";
import { href, listOf, numberOf, type Params } from "./route.js";

export function reviewHref(target: Target, params: Params = {}): string {
  if ("call" in target) return href("call", { id: target.call, ...params });
  return href("review", { ...("calls" in target ? { calls: target.calls.join() } : target), ...params });
}

/** The value of `undo`. A call is its id alone. */
export function undoParam(target: Target): string {
  return "call" in target
    ? target.call
    : Object.entries(target)
        .map(([kind, value]) => `${kind}:${value}`)
        .join();
}

export function targetOf(param: string): Target {
  const [kind, value = ""] = param.split(":");
  if (kind === "run") return { run: value };
  if (kind === "calls") return { calls: listOf(value) };
  return kind === "revision" ? { revision: numberOf(value) ?? 0 } : { call: param };
}

export function nounOf(target: Target): string {
  if ("revision" in target) return `revision ${number(target.revision)}`;
  if ("calls" in target) return counted(target.calls.length, "call");
  return "run" in target ? "the run" : "the call";
}

/** The parameters that hold the ticks. */
export const TICKS = ["take", "leave"];

export function choiceOf({ take, leave }: Readonly<Record<string, string | undefined>>): Choice {
  // Each path ends in a NUL, the one character that none can hold. So an empty list is a NUL too, and is not dropped.
  const paths = (param: string) => param.split("\0").filter(Boolean);
  return take ? { only: paths(take) } : leave ? { except: paths(leave) } : EVERYTHING;
}

export function choiceParams(choice: Choice): Params {
  const param = (paths: string[]) => `${paths.join("\0")}\0`;
  if ("only" in choice) return { take: param(choice.only), leave: undefined };
  return { take: undefined, leave: isEverything(choice) ? undefined : param(choice.except) };
}

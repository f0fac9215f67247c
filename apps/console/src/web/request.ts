import type { Endpoint } from "../api/define.js";
import type { api } from "../api/index.js";
import { currentRoute, type Params, queryString } from "./route.js";

export type Name = keyof typeof api;
/** zod types an empty object as one that may have no field, but each request can name a workspace. */
export type Input<N extends Name> =
  (typeof api)[N] extends Endpoint<infer I, unknown> ? (string extends keyof I ? object : I) : never;
export type Output<N extends Name> = Awaited<ReturnType<(typeof api)[N]["run"]>>;

const token = new URLSearchParams(location.search).get("token") ?? "";

export class Failure extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** Rejects only with a `Failure`. */
export async function request<N extends Name>(
  name: N,
  input: Input<N> & { workspace?: string },
  signal?: AbortSignal,
): Promise<Output<N>> {
  try {
    const response = await fetch(`/api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(input),
      signal,
    });
    if (response.ok) return await response.json();
    if (!response.headers.get("content-type")?.includes("json")) throw new Failure("REFUSED", await response.text());
    const { code, message } = await response.json();
    throw new Failure(code, message);
  } catch (error) {
    throw error instanceof Failure
      ? error
      : new Failure("OFFLINE", "The console does not answer. Is it still running?");
  }
}

export function rawUrl(params: Params): string {
  return `/raw?${queryString({ token, workspace: currentRoute().params.workspace, ...params })}`;
}

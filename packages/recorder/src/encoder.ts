import { UNREADABLE } from "./json-copy.js";
import { createRedactor, type Redactor } from "./redact.js";
import { serialize, serializeText } from "./serialize.js";
import type { Redact } from "./types.js";

/** Turns whatever a call was given, returned or threw into the text of its column: redacted first, then cut. */
export class Encoder {
  readonly #redact: Redactor;

  constructor(redact: Redact | undefined) {
    this.#redact = createRedactor(redact);
  }

  async value(value: unknown, field: "params" | "result"): Promise<string | null> {
    const json = await this.#redact(value, field);
    return json === undefined ? null : serialize(json);
  }

  async error(error: unknown): Promise<string> {
    const json = (await this.#redact(messageOf(error), "error")) ?? "";
    return serializeText(typeof json === "string" ? json : serialize(json));
  }
}

/** An object with no message is kept whole, so that its fields can be redacted. */
function messageOf(error: unknown): unknown {
  try {
    if (typeof error !== "object" || error === null) return String(error);
    if (!("message" in error) || typeof error.message !== "string") return error;
    return error.message || ("name" in error ? String(error.name) : error);
  } catch {
    return UNREADABLE;
  }
}

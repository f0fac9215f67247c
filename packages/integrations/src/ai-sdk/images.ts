import { imageTypeOf, type TurnEngine } from "@agentfs/toolkit/internal";
import type { ContentPart, ModelOutput } from "./sdk.js";

const DATA_URL = /^data:image\/[\w.+-]+;base64,/;
const NOT_BASE64 = /[^A-Za-z0-9+/=]/;
/** No image is as short as this in base64, but a word that begins like one may be. */
const MIN_CHARS = 24;

/** Takes the images out of tools' outputs, and makes each an attachment that `read_image` can be asked about. */
export class ImageLifter {
  readonly #turn: TurnEngine;
  /** By base64. The SDK asks for one output several times. */
  readonly #notes = new Map<string, string>();

  constructor(turn: TurnEngine) {
    this.#turn = turn;
  }

  lift(output: ModelOutput): ModelOutput {
    if (output.type === "content") return { ...output, value: output.value.map((part) => this.#inPart(part)) };
    if (output.type === "text") return { ...output, value: this.#noteFor(output.value) ?? output.value };
    if (output.type !== "json") return output;
    const noteFor = (value: unknown) => this.#noteFor(value);
    // `value` has been through `toJSON`, which would have spelt out a Buffer.
    const json = JSON.stringify(output.value, function (key, value) {
      return noteFor(this[key]) ?? value;
    });
    return { ...output, value: JSON.parse(json) };
  }

  #inPart(part: ContentPart): ContentPart {
    const { data, url } = part as { data?: string | { data?: unknown }; url?: string };
    const text = this.#noteFor(typeof data === "object" ? data.data : (data ?? url));
    return text ? { type: "text", text } : part;
  }

  #noteFor(value: unknown): string | undefined {
    const data = imageAsBase64(value);
    if (!data) return undefined;
    if (!this.#notes.has(data)) {
      this.#notes.set(data, `[An image. To see it, call read_image with "${this.#turn.attach({ data }).id}".]`);
    }
    return this.#notes.get(data);
  }
}

function imageAsBase64(value: unknown): string | undefined {
  if (value instanceof Uint8Array) {
    const bytes = Buffer.from(value.buffer, value.byteOffset, value.length);
    return imageTypeOf(bytes) && bytes.toString("base64");
  }
  if (typeof value !== "string") return undefined;
  const data = value.replace(DATA_URL, "");
  if (data.length < MIN_CHARS || !imageTypeOf(Buffer.from(data.slice(0, MIN_CHARS), "base64"))) return undefined;
  return NOT_BASE64.test(data) ? undefined : data;
}

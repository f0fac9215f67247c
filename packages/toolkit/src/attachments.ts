import { readFile, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { AgentFSError } from "@agentfs/db";
import { checkName, checkOptions } from "@agentfs/db/internal";
import { count, quoteShort } from "./text/strings.js";
import { ToolError } from "./tool-error.js";
import type { Attachment } from "./types.js";

interface Entry {
  readonly id: string;
  readonly name: string;
  /** Bytes, or a host path that is read when asked for. */
  readonly source: Buffer | string;
}

const NAMED = 50;

/** The images that one turn can name. They reach a model only through `read_image`. */
export class Attachments {
  readonly #directory: string;
  readonly #entries = new Map<string, Entry>();

  constructor(directory: string) {
    this.#directory = directory;
  }

  add(attachment: Attachment): { id: string; name: string } {
    checkOptions(attachment, "an attachment", ["name", "id", "path", "data"]);
    const { path, data } = attachment;
    if ((path === undefined) === (data === undefined)) {
      throw new AgentFSError("EINVAL", "an attachment takes either path or data");
    }
    const id = checkName(attachment.id ?? this.#freeId(), "an attachment's id");
    if (this.#entries.has(id)) throw new AgentFSError("EEXIST", `two attachments have the id ${quoteShort(id)}`);
    const source = data === undefined ? resolve(this.#directory, path as string) : bytesOf(data);
    const name = checkName(attachment.name ?? (path === undefined ? id : basename(path)), "an attachment's name");
    this.#entries.set(id, { id, name, source });
    return { id, name };
  }

  /** The latest ones, for a prompt. Empty if there is none. */
  names(): string {
    const label = ({ id, name }: Entry) =>
      id === name ? quoteShort(id) : `${quoteShort(name)} (id ${quoteShort(id)})`;
    return [...this.#entries.values()].slice(-NAMED).map(label).join(", ");
  }

  async read(reference: string, maxBytes: number): Promise<Buffer | undefined> {
    const source = this.#find(reference)?.source;
    if (source === undefined) return undefined;
    const subject = `The attachment ${quoteShort(reference)}`;
    const unreadable = (cause: unknown) =>
      Promise.reject(new ToolError("ENOENT", `${subject} cannot be read. Ask the user for it again.`, { cause }));
    const size = typeof source === "string" ? (await stat(source).catch(unreadable)).size : source.length;
    if (size > maxBytes) {
      throw new ToolError(
        "EFBIG",
        `${subject} is over the limit of ${count(maxBytes, "byte")}. Ask for a smaller one.`,
      );
    }
    return typeof source === "string" ? readFile(source).catch(unreadable) : source;
  }

  #find(reference: string): Entry | undefined {
    const named = [...this.#entries.values()].filter(({ name }) => name === reference);
    if (this.#entries.has(reference) || named.length < 2) return this.#entries.get(reference) ?? named[0];
    const ids = named.map(({ id }) => quoteShort(id)).join(", ");
    throw new ToolError("EINVAL", `Several attachments are called ${quoteShort(reference)}. Use an id: ${ids}.`);
  }

  #freeId(): string {
    let number = this.#entries.size + 1;
    while (this.#entries.has(`image-${number}`)) number++;
    return `image-${number}`;
  }
}

function bytesOf(data: Uint8Array | string): Buffer {
  return typeof data === "string" ? Buffer.from(data.replace(/^data:[^,]*,/, ""), "base64") : Buffer.from(data);
}

import { readdir, readFile } from "node:fs/promises";
import { getMimeType } from "hono/utils/mime";

export interface Assets {
  readonly page: string;
  readonly files: ReadonlyMap<string, { readonly type: string; readonly bytes: Uint8Array<ArrayBuffer> }>;
}

const WEB = new URL("./web/", import.meta.url);

/** Read once, so that no request ever names a path on the host. */
export async function loadAssets(): Promise<Assets> {
  const folder = new URL("assets/", WEB);
  const files = (await readdir(folder)).map(async (name) => {
    const type = getMimeType(name) ?? "application/octet-stream";
    return [name, { type, bytes: await readFile(new URL(name, folder)) }] as const;
  });
  return { files: new Map(await Promise.all(files)), page: await readFile(new URL("index.html", WEB), "utf8") };
}

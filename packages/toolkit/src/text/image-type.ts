import type { ToolImage } from "../types.js";

export function imageTypeOf(bytes: Buffer): ToolImage["mediaType"] | undefined {
  const start = bytes.toString("latin1", 0, 16);
  if (start.startsWith("\x89PNG\r\n\x1a\n")) return "image/png";
  if (start.startsWith("\xff\xd8\xff")) return "image/jpeg";
  return start.startsWith("RIFF") && start.startsWith("WEBPVP8", 8) ? "image/webp" : undefined;
}

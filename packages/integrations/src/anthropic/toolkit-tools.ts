import type { Turn } from "@agentfs/toolkit";
import type { BetaRunnableTool } from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import { checkTurn } from "../turns.js";

/** The turn's own tools, for `toolRunner`. They add what the text editor lacks, such as `grep` and `execute`. */
export function createTools(turn: Turn): BetaRunnableTool<unknown>[] {
  return checkTurn(turn).tools.map(({ name, description, inputSchema }) => ({
    type: "custom",
    name,
    description,
    input_schema: { ...inputSchema },
    parse: (input) => input,
    async run(input, call) {
      const options = { externalId: call?.toolUse.id, signal: call?.signal ?? undefined };
      const { text, isError, images } = await turn.call(name, input, options);
      if (isError) throw new Error(text);
      if (!images) return text;
      const pictures = images.map(({ data, mediaType }) => ({
        type: "image" as const,
        source: { type: "base64" as const, media_type: mediaType, data },
      }));
      return [{ type: "text", text }, ...pictures];
    },
  }));
}

import { MockLanguageModelV3 } from "ai/test";

const call = (toolName, input) => ({ type: "tool-call", toolCallId: toolName, toolName, input: JSON.stringify(input) });
const script = [
  call("ls", { path: "/project" }),
  call("write_file", { path: "/reports/model.md", content: "It is empty.\n" }),
  { type: "text", text: "Reported." },
];

export default new MockLanguageModelV3({
  doGenerate: async () => ({
    content: [script.shift()],
    finishReason: { unified: script.length > 0 ? "tool-calls" : "stop" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  }),
});

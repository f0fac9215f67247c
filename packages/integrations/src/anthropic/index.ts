export { createTools } from "./toolkit-tools.js";
export { createMemoryHandlers, createMemoryTool, createTextEditorTool } from "./tools.js";

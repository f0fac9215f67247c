export { createEditor, createPatchTool } from "./editor.js";
export { createSession } from "./session.js";
export { createTools } from "./tools.js";

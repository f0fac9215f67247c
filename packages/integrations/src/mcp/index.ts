export { type HttpOptions, type HttpServer, serveHttp } from "./http.js";
export { createMcpServer, type McpOptions } from "./server.js";
export { type StdioServer, serveStdio } from "./stdio.js";

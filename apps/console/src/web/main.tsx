import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/parts.css";
import "./styles/code.css";
import "./styles/dialog.css";
import "./styles/timeline.css";
import "./styles/files.css";
import "./styles/review.css";
import "./styles/runs.css";
import "./styles/room.css";
import "./styles/rendered.css";
import { QueryClientProvider } from "@tanstack/preact-query";
import { render } from "preact";
import { App } from "./app.js";
import { queryClient } from "./use-query.js";

render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
  document.getElementById("app") as HTMLElement,
);

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { number, plain } from "../format.js";
import logo from "../icon.svg";
import { go } from "../navigation.js";
import { href } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { Icon } from "./icon.js";

const SECTIONS = [
  ["runs", "Runs", "run"],
  ["timeline", "Timeline", "timeline"],
  ["files", "Files", "folder"],
  ["keys", "Keys", "key"],
  ["workspaces", "Workspaces", "fork"],
  ["storage", "Storage", "storage"],
  ["capabilities", "Capabilities", "shield"],
] as const;

const NEXT_THEME: Record<string, string> = { system: "light", light: "dark", dark: "system" };

export function Sidebar({ section, trouble }: { section: string; trouble: string | null }) {
  const { workspace, home, revision, readOnly, activity } = useSession();
  const { data } = useQuery("workspaces", { workspace: undefined }, activity);
  const names = new Set([home, ...(data?.rows ?? []).map(({ name }) => name), workspace]);
  useShortcuts();
  return (
    <aside class="sidebar">
      <div class="brand">
        <img src={logo} alt="" width={22} height={22} />
        agentfs
      </div>
      <label class="field">
        <span>Workspace</span>
        <select value={workspace} onChange={(event) => go(href(section, { workspace: event.currentTarget.value }))}>
          {[...names].map((name) => (
            <option key={name} value={name}>
              {plain(name)}
            </option>
          ))}
          {data && data.total > names.size && <option disabled>Find the rest under Workspaces</option>}
        </select>
      </label>
      <nav aria-label="Views">
        {SECTIONS.map(([view, title, icon], i) => (
          <a
            key={view}
            aria-keyshortcuts={String(i + 1)}
            href={href(view)}
            aria-current={view === section ? "page" : undefined}
          >
            <Icon name={icon} />
            {title}
          </a>
        ))}
      </nav>
      <footer>
        {readOnly && <span class="badge pending">Read-only</span>}
        <span class={trouble ? "pulse lost" : "pulse"}>{trouble ?? `Live · revision ${number(revision)}`}</span>
        <ThemeButton />
      </footer>
    </aside>
  );
}

function ThemeButton() {
  const [theme, setTheme] = useState(() => localStorage.getItem("theme") ?? "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem("theme", theme);
  }, [theme]);
  return (
    <button type="button" class="quiet" onClick={() => setTheme(NEXT_THEME[theme] ?? "system")}>
      <Icon name="theme" />
      <span>Theme: {theme}</span>
    </button>
  );
}

/** A digit opens a view, and `/` goes to its search box. */
function useShortcuts(): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).closest("input:not([type=checkbox]), select, dialog[open]");
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      const section = SECTIONS[Number(event.key) - 1];
      const search = event.key === "/" ? document.querySelector<HTMLElement>("input[type=search]") : null;
      if (section || search) event.preventDefault();
      if (section) go(href(section[0]));
      search?.focus();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

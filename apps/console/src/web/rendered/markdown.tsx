// The parser's tokens become elements with no attribute from the text, so nothing in a document can run or be fetched.
// HTML stays text. A link or an image is shown with its address.
import markdownIt from "markdown-it";
import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { plain, plainText } from "../format.js";
import { highlight } from "../parts/highlight.js";

const parser = markdownIt({ html: false });
// An address is only ever shown, so it stays as it was written.
parser.normalizeLink = (address) => address;

type Token = ReturnType<typeof parser.parse>[number];

const FRONT_MATTER = /^---\r?\n(\w[\w -]*:[\s\S]*?)\r?\n---(?:\r?\n|$)/;

const code = (text: string, language: string) => (
  <pre>{highlight(text.replace(/\n$/, ""), language).map((line) => [line, "\n"])}</pre>
);

const address = (token: Token, name: string) => (
  <span class="address"> ({plain(String(token.attrGet(name) ?? ""))})</span>
);

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case "inline":
      return elementsOf(token.children ?? []);
    case "fence":
    case "code_block":
      return code(token.content, token.info.trim().split(/\s/)[0] ?? "");
    case "code_inline":
      return <code>{plainText(token.content)}</code>;
    case "image":
      return (
        <span class="image">
          Image: {plain(token.content)}
          {address(token, "src")}
        </span>
      );
    case "softbreak":
      return " ";
    case "hardbreak":
    case "hr":
      return h(token.tag, null);
    default:
      return plainText(token.content);
  }
}

function branch(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  if (token.tag === "a") return [<u key="text">{children}</u>, address(token, "href")];
  if (token.tag === "ol") return <ol start={Number(token.attrGet("start") ?? 1)}>{children}</ol>;
  const element = h(token.tag, null, children);
  return token.tag === "table" ? <div class="scroll">{element}</div> : element;
}

function elementsOf(tokens: readonly Token[]): ComponentChild[] {
  const top: ComponentChild[] = [];
  const open: { token: Token; children: ComponentChild[] }[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    (open.at(-1)?.children ?? top).push(closed ? branch(closed.token, closed.children) : leaf(token));
  }
  return top;
}

export function Markdown({ text }: { text: string }) {
  return useMemo(() => {
    const [matter = "", fields] = FRONT_MATTER.exec(text) ?? [];
    return (
      <div class="rendered">
        {fields && code(fields, "yaml")}
        {elementsOf(parser.parse(text.slice(matter.length), {}))}
      </div>
    );
  }, [text]);
}

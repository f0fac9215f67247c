import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import css from "highlight.js/lib/languages/css";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import markdown from "highlight.js/lib/languages/markdown";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { createLowlight } from "lowlight";
import type { ComponentChild } from "preact";
import { plainText } from "../format.js";

const lowlight = createLowlight({
  ...{ bash, c, css, go, ini, java, javascript, json },
  ...{ markdown, python, ruby, rust, sql, typescript, xml, yaml },
});

/** Grammars are regular expressions, which a long text can keep busy. */
const MAX_HIGHLIGHT_CHARS = 100_000;

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

/** Each line as text and spans. No markup is ever parsed: the grammar gives a tree, whose leaves are text nodes. */
export function highlight(source: string, language: string): ComponentChild[][] {
  const text = plainText(source);
  if (text.length > MAX_HIGHLIGHT_CHARS || !lowlight.registered(language))
    return text.split("\n").map((line) => [line]);
  const lines: ComponentChild[][] = [[]];
  const visit = (node: Node, kind?: string) => {
    if (node.type === "element") {
      for (const child of node.children) visit(child, [node.properties.className].flat().join(" "));
    }
    if (node.type !== "text") return;
    for (const [i, part] of node.value.split("\n").entries()) {
      if (i > 0) lines.push([]);
      if (part) lines.at(-1)?.push(kind ? <span class={kind}>{part}</span> : part);
    }
  };
  for (const node of lowlight.highlight(language, text).children) visit(node);
  return lines;
}

export const languageOf = (path: string) => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";

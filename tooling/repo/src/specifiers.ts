import { type Node, parseSync, Visitor } from "oxc-parser";

export interface Specifier {
  readonly text: string;
  /** Where the literal is in the source, with its quotes. */
  readonly start: number;
  readonly end: number;
}

const RESOLVERS = /^(require|require\.resolve|import\.meta\.resolve)$/;

/** Every module that a file names, in order. It parses, so that an import quoted in a string or comment is not one. */
export function findSpecifiers(path: string, source: string): Specifier[] {
  const { program, errors } = parseSync(path, source);
  if (errors[0]) throw new Error(`${path}: ${errors[0].message}`);
  const found: Specifier[] = [];
  const add = (node: Node | null | undefined) => {
    if (node?.type === "Literal" && typeof node.value === "string") {
      found.push({ text: node.value, start: node.start, end: node.end });
    }
  };
  const addSource = (node: { source: Node | null }) => add(node.source);
  new Visitor({
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    TSImportType: addSource,
    CallExpression({ callee, arguments: [first] }) {
      if (RESOLVERS.test(source.slice(callee.start, callee.end))) add(first);
    },
  }).visit(program);
  return found.sort((a, b) => a.start - b.start);
}

/** `@agentfs/fs/internal` is the subpath `./internal` of `@agentfs/fs`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

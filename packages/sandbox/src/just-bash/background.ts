import type { StatementNode, TransformPlugin } from "just-bash";

import { quote } from "../quote.js";

type Syntax = Pick<typeof import("just-bash"), "parse" | "serialize">;

export const START_JOB = "agentfs-start-job";

/**
 * just-bash runs `job &` to its end before going on. That is as good as bash for a script that waits, but it would
 * hold up one that does not, so there each such job becomes a call of `START_JOB` with its source.
 */
export function backgroundJobs({ parse, serialize }: Syntax): TransformPlugin {
  const sourceOf = (statements: StatementNode[]) => serialize({ type: "Script", statements });
  return {
    name: "background-jobs",
    transform({ ast }) {
      const statements = [...statementsIn(ast)];
      const jobs = statements.filter(({ background }) => background);
      if (jobs.length === 0 || /(^|[\s;&|({])wait\b/.test(serialize(ast))) return { ast };
      const functions = sourceOf(
        ast.statements.filter(({ pipelines }) => pipelines[0]?.commands[0]?.type === "FunctionDef"),
      );
      for (const job of jobs.reverse()) {
        const source = `${functions}\n${sourceOf([{ ...job, background: false }])}`;
        Object.assign(job, parse(`${START_JOB} ${quote(source)} "$@"`).statements[0]);
      }
      return { ast };
    },
  };
}

function* statementsIn(node: object): Generator<StatementNode> {
  if ("type" in node && node.type === "Statement") yield node as StatementNode;
  for (const child of Object.values(node)) if (typeof child === "object" && child !== null) yield* statementsIn(child);
}

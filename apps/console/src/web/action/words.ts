import { isEverything } from "../../api/choice.js";
import type { Action, Side } from "../../api/spans.js";
import { plain, refName } from "../format.js";
import { nounOf } from "../work.js";

/** What a side of a conflict is called, and the button that chooses it, which has those same words. */
export type SideNames = Record<Side, { readonly name: string; readonly button: string; readonly workspace?: string }>;

interface Words {
  readonly title: string;
  readonly about: string;
  readonly verb: string;
  readonly done: string;
  readonly sides?: SideNames;
}

export function wordsFor(action: Action, workspace: string): Words {
  const here = plain(workspace);
  const part = "choice" in action && action.choice && !isEverything(action.choice) ? "part of " : "";
  if (action.kind === "merge") {
    const from = plain(action.from);
    return {
      title: `Merge ${part}${from} into ${here}`,
      about: `These changes come into ${here} as one revision, which can be undone.`,
      verb: "Merge",
      done: "Merged",
      sides: {
        ours: { name: here, button: `Keep ${here}` },
        theirs: { name: from, button: `Take ${from}`, workspace: action.from },
      },
    };
  }
  if (action.kind === "undo") {
    const work = nounOf(action);
    return {
      title: `Undo ${part}${work}`,
      about: "These changes take it back, and all later work is kept. An undo can itself be undone.",
      verb: "Undo",
      done: "Undone",
      sides: {
        ours: { name: "The later change", button: "Keep the later change" },
        theirs: { name: `Before ${work}`, button: `Go back to before ${work}` },
      },
    };
  }
  const subject = action.kind === "restore" ? action.path : action.key;
  let result = subject ? "It becomes as then" : "All files and keys become as then";
  if (action.kind === "restore_key") result = "It gets the value that it had then, with no expiry";
  return {
    title: `Restore ${subject ? plain(subject) : here} to ${refName(action.to)}`,
    about: `${result}, in a new revision that can be undone.`,
    verb: "Restore",
    done: "Restored",
  };
}

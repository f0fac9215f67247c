// Models are trained on other agents' tools, and carry over the names of their arguments.

/** For each of our names, those that mean the same. Case, `_` and `-` make no difference. */
const SYNONYMS: Readonly<Record<string, string>> = {
  path: "file_path filename absolute_path target_file directory dir dir_path directory_path target_directory folder",
  image: "path file_path image_path",
  source: "src from source_path old_path path file_path",
  destination: "dest dst to destination_path new_path",
  content: "contents file_text text",
  file_text: "content contents",
  old_string: "old_str old_text",
  new_string: "new_str new_text",
  old_str: "old_string old_text",
  new_str: "new_string new_text",
  insert_text: "new_str new_string",
  pattern: "query glob glob_pattern",
  query: "question prompt q pattern keywords search_query",
  glob: "include include_pattern file_pattern",
  exclude: "exclude_pattern exclude_patterns",
  regex: "is_regex is_regexp use_regex",
  ignore_case: "-i case_insensitive",
  context: "-C context_lines",
  files_only: "-l files_with_matches",
  limit: "max_lines",
  max_results: "limit head_limit top_k",
  maxResults: "limit head_limit",
  command: "cmd",
  timeout: "timeout_seconds",
};

/** These explain a call to a person, or ask for what is always done. */
const REMARKS = ["description", "explanation", "reason", "-n"];

/** With these values, other tools' arguments ask for what ours do anyway. */
const DEFAULTS: readonly (readonly [string, RegExp])[] = [
  ["-A -B", /^0$/],
  ["append dry_run multiline", /^false$/i],
  ["create_dirs create_directories parents", /^true$/i],
  ["encoding", /^utf-?8$/i],
];

/** Gives undefined if the value has no clear meaning. */
type Translate = (value: unknown, all: Readonly<Record<string, unknown>>) => unknown;

const opposite: Translate = (value) => (typeof value === "boolean" ? !value : undefined);
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

/** Arguments that say what one of ours says, in other terms: their name, ours, and the value for ours. */
const TRANSLATIONS: readonly (readonly [string, string, Translate])[] = [
  ["case_sensitive", "ignore_case", opposite],
  ["literal", "regex", opposite],
  ["fixed_strings", "regex", opposite],
  ["output_mode", "files_only", (mode) => (mode === "content" ? false : mode === "files_with_matches" || undefined)],
  ["timeout_ms", "timeout", (ms) => (isCount(ms) ? ms / 1000 : undefined)],
  // Any other offset counts from 0 in some tools, and from 1 in others.
  ["offset", "line_offset", (offset) => (offset === 0 ? 0 : undefined)],
  ["start_line", "line_offset", (line) => (isCount(line) ? Math.max(line - 1, 0) : undefined)],
  [
    "end_line",
    "limit",
    (last, all) => {
      const first = Number(all[fold("start_line")] ?? (Number(all[fold("line_offset")]) || 0) + 1) || 1;
      if (last === 0 || last === -1) return 0;
      return isCount(last) && last >= first ? last - first + 1 : undefined;
    },
  ],
];

/** What to say of an argument that has no one meaning here, if the tool has the argument that it names. */
const ADVICE: readonly (readonly [string, string, string])[] = [
  ["offset", "line_offset", "give line_offset, the number of lines to skip"],
  ["type", "glob", 'give glob, such as "*.ts"'],
  ["-A", "context", "give context"],
  ["-B", "context", "give context"],
  ["cwd", "command", "begin the command with cd"],
  ["workdir", "command", "begin the command with cd"],
  ["recursive", "offset", 'to list all levels, search for the pattern "**"'],
];

function fold(name: string): string {
  return name.toLowerCase().replace(/(?<!^)[_-]/g, "");
}

/** Which of `ours` a model means by `given`. */
export function nameFor(given: string, ours: readonly string[]): string | undefined {
  const isMeant = (name: string) => fold(name) === fold(given);
  return ours.find(isMeant) ?? ours.find((name) => SYNONYMS[name]?.split(" ").some(isMeant));
}

/** Whether an argument that the tool lacks would change nothing. */
export function asksNothing(given: string, value: unknown, ours: readonly string[]): boolean {
  // Only a search goes down unasked.
  if (given === "recursive") return /^false$/i.test(String(value)) && !ours.includes("pattern");
  const usual = DEFAULTS.find(([names]) => names.split(" ").some((name) => fold(name) === fold(given)))?.[1];
  return REMARKS.includes(fold(given)) || (typeof value !== "object" && usual?.test(String(value)) === true);
}

/** One of `ours` and its value, if that says the same as the argument `given` of `input`. */
export function translated(given: string, value: unknown, input: object, ours: readonly string[]) {
  const [, name, translate] = TRANSLATIONS.find(([from, to]) => fold(from) === fold(given) && ours.includes(to)) ?? [];
  const all = Object.fromEntries(Object.entries(input).map(([key, each]) => [fold(key), each]));
  const meant = translate?.(value, all);
  return name === undefined || meant === undefined ? undefined : ([name, meant] as const);
}

export function adviceFor(given: string, ours: readonly string[]): string | undefined {
  return ADVICE.find(([from, to]) => fold(from) === fold(given) && ours.includes(to))?.[2];
}

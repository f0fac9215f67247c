const UNICODE_CLASS = String.raw`\\[pP](?:\{[^}]*\}|.)`;
const CHARACTER = String.raw`\\x\{[\dA-Fa-f]+\}|\\x[\dA-Fa-f]{2}|\\[0-7]{1,3}|\\.|.`;
const NUMBER = String.raw`0|[1-9]\d*`;

/** These split a pattern where RE2's parser does. A bracket read differently could hide a repeat. */
const TOKEN = new RegExp(
  [
    String.raw`\\Q(?<quoted>.*?)(?:\\E|$)`,
    String.raw`(?<flags>\(\?[imsU-]*\))`,
    String.raw`(?<open>\((?:\?[imsU-]*:|\?P?<\w+>)?)`,
    String.raw`\{(?<min>${NUMBER})(?:,(?<max>${NUMBER})?)?\}`,
    String.raw`(?<bracket>\[\^?)`,
    `(?<unicode>${UNICODE_CLASS})`,
    CHARACTER,
  ].join("|"),
  "suy",
);
const MEMBER = new RegExp(
  String.raw`\[:\^?[a-z]+:\]|(?<unicode>${UNICODE_CLASS})|\\[dswDSW]|(?<from>${CHARACTER})(?:-(?!\])(?<to>${CHARACTER}))?`,
  "suy",
);

/** A class such as `\pL` is hundreds of ranges, built where it is written and gone through for each copy. */
const UNICODE_CLASS_COST = { written: 100, copy: 8 };
/** Without regard to case, a range is folded one character at a time. None past this one has a case. */
const LAST_CASED = 0x1e943;
const FOLDS_PER_INSTRUCTION = 50;

interface Cost {
  /** Multiplied by a repeat. */
  size: number;
  /** Paid once, by the parser. */
  setup: number;
}

/**
 * The work of compiling an RE2 pattern, in instructions, without doing it. For a valid pattern it is never less than
 * the compiled size. An invalid one gets some number, and is left to the parser.
 */
export function regexCost(source: string, ignoreCase: boolean): number {
  const folds = ignoreCase || /\(\?[msU]*i/.test(source);
  const outer: number[] = [];
  // Of the innermost open group: its last item, which a repeat applies to, and all before that.
  let [before, last, setup] = [0, 0, 0];
  const add = (size: number) => {
    [before, last] = [before + last, size];
  };
  for (let at = 0; at < source.length; ) {
    const { 0: token, groups = {} } = matchAt(TOKEN, source, at);
    at += token.length;
    if (groups.flags || groups.quoted === "") continue;
    if (groups.quoted) [before, last] = [before + last + groups.quoted.length - 1, 1];
    else if (groups.open) {
      outer.push(before + last);
      [before, last] = [0, 0];
    } else if (token === ")") [before, last] = [outer.pop() ?? 0, before + last + 3];
    else if (token === "|") [before, last] = [before + last + 2, 0];
    else if ("*+?".includes(token)) last += 2;
    else if (groups.min) {
      const [min, max] = [Number(groups.min), Number(groups.max ?? groups.min)];
      last = last * Math.max(min, max, 1) + Math.abs(max - min) + 2;
    } else if (groups.bracket) {
      const { end, ...cost } = classCost(source, at, folds);
      add(cost.size);
      [at, setup] = [end, setup + cost.setup];
    } else if (groups.unicode) {
      add(UNICODE_CLASS_COST.copy);
      setup += UNICODE_CLASS_COST.written;
    } else add(1);
  }
  const total = outer.reduce((sum, size) => sum + size, before + last + setup + 3);
  // A count too large for a number can give NaN, which would pass every comparison with a limit.
  return Number.isNaN(total) ? Number.POSITIVE_INFINITY : total;
}

/** `start` is at the first member, which may be a `]`. */
function classCost(source: string, start: number, folds: boolean): Cost & { end: number } {
  const cost = { size: 1, setup: 0 };
  let at = start;
  while (at < source.length && (at === start || source[at] !== "]")) {
    const { 0: member, groups: { unicode, from, to } = {} } = matchAt(MEMBER, source, at);
    at += member.length;
    if (unicode) [cost.size, cost.setup] = [UNICODE_CLASS_COST.copy, cost.setup + UNICODE_CLASS_COST.written];
    if (folds && from && to) {
      cost.setup += Math.max(0, Math.min(codePointOf(to), LAST_CASED) - codePointOf(from)) / FOLDS_PER_INSTRUCTION;
    }
  }
  return { ...cost, end: at + 1 };
}

/** Any escape but a hexadecimal one is of a character near the backslash, which is close enough. */
function codePointOf(character: string): number {
  const hex = /^\\x\{?(\w+)/.exec(character)?.[1];
  return hex ? Number.parseInt(hex, 16) : (character.codePointAt(0) as number);
}

/** Both expressions match any one character, so there is always a match. */
function matchAt(expression: RegExp, source: string, at: number): RegExpExecArray {
  expression.lastIndex = at;
  return expression.exec(source) as RegExpExecArray;
}

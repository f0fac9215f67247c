/*
 * Turns text into the terms that are indexed and looked up.
 *
 *   Allergies, café            allergi, cafe
 *   parseConfig, parse_config  pars, config, parseconfig
 *   花生过敏                    花, 花生, 生, 生过, 过, 过敏, 敏
 *
 * Where Chinese or Japanese words end depends on the sentence, so a query can be cut otherwise than the text that holds
 * it. Pairs of characters are therefore indexed too, and they match however the dictionary cuts.
 */
import { stem } from "porter2";

/** Raise it when terms or passages are cut differently. Segments of another version are not used. */
export const RULES = 1;

const MAX_WORD_CHARS = 64;
/** A longer word is data, such as a dump in hex, whose parts would only swell the index. */
const MAX_IDENTIFIER_CHARS = 256;
const MAX_REMEMBERED_WORDS = 50_000;

const PAIRED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ーｰﾞﾟ\u3099\u309a`;
const UNSPACED = String.raw`${PAIRED}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
/** A terminal's colour code is passed over, or its end would stick to the next word. */
const WORD = /\p{Cc}\[[\d;]*m|([\p{L}\p{N}][\p{L}\p{N}\p{M}_\u00ad]*)(?:['’]s\b)?/gu;
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const RUN = new RegExp(`([${UNSPACED}]+)|[^${UNSPACED}]+`, "gu");
const IS_PAIRED = new RegExp(`^[${PAIRED}]`, "u");
const IS_HIRAGANA = /^\p{sc=Hiragana}$/u;
/** Most words have one part, and nothing to fold but a capital. */
const IS_PLAIN = /^[A-Z]?[a-z\d]*$/;
/** An underscore, the hump of `parseConfig`, or that of `XMLParser` but not of `URLs`. */
const PART_BREAK = /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})/u;
/** Accents, the vowel points of Hebrew and Arabic, and the soft hyphen. The marks of other scripts are letters. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u00ad/g;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

const remembered = new Map<string, readonly string[]>();
let segmenter: Intl.Segmenter | undefined;

type Found = (term: string, at: number) => void;
type Use = "text" | "query";

/** Calls `found` with each term of a text, and the place of the word that it came from. */
export function eachTerm(text: string, found: Found, use: Use = "text", skips?: (word: string) => boolean): void {
  const mayBeUnspaced = HAS_UNSPACED.test(text);
  const take = (word: string, index: number) => {
    if (skips?.(word)) return;
    if (!mayBeUnspaced) for (const term of termsOfWord(word)) found(term, index);
    else {
      for (const { 0: run, 1: unspaced, index: skip } of word.matchAll(RUN)) {
        if (unspaced) eachUnspaced(run.normalize("NFKC"), (term, at) => found(term, index + skip + at), use);
        else for (const term of termsOfWord(run)) found(term, index + skip);
      }
    }
  };
  for (const { 1: word, index } of text.matchAll(WORD)) {
    if (!word) continue;
    take(word, index);
    // `\near` is a line break and "ear" in JSON, but "near" in a Windows path, so both are indexed.
    if (use === "text" && text[index - 1] === "\\" && /^[nrt]./.test(word)) take(word.slice(1), index + 1);
  }
}

/** The same for just the `wanted` terms. A stem keeps its word's first letter, so most words need not be stemmed. */
export function eachWanted(text: string, wanted: ReadonlyMap<string, unknown>, found: Found): void {
  const initials = new Set(Array.from(wanted.keys(), (term) => term[0]));
  const skips = (word: string) => !initials.has(word[0]?.toLowerCase()) && IS_PLAIN.test(word);
  eachTerm(text, (term, at) => wanted.has(term) && found(term, at), "text", skips);
}

function termsOfWord(word: string): readonly string[] {
  if (word.length > MAX_IDENTIFIER_CHARS) return [fold(word.slice(0, MAX_WORD_CHARS).toWellFormed())];
  if (word.length > MAX_WORD_CHARS) return cut(word);
  const known = remembered.get(word);
  if (known) return known;
  // A slice would keep its whole passage in memory.
  const copy = Buffer.from(word).toString();
  const terms = cut(copy);
  if (remembered.size >= MAX_REMEMBERED_WORDS) remembered.clear();
  remembered.set(copy, terms);
  return terms;
}

function cut(word: string): string[] {
  const parts = IS_PLAIN.test(word)
    ? [word.toLowerCase()]
    : word.normalize("NFKC").split(PART_BREAK).map(fold).filter(Boolean);
  return (parts.length > 1 ? [...parts, parts.join("")] : parts).map((part) =>
    part.length > MAX_WORD_CHARS ? part.slice(0, MAX_WORD_CHARS).toWellFormed() : stem(part),
  );
}

function fold(word: string): string {
  const bare = word.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize("NFC");
  return bare.replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] as string);
}

/** A text gives each character, so that a word of one is found. A query gives one only where it is a word. */
function eachUnspaced(run: string, found: Found, use: Use): void {
  segmenter ??= new Intl.Segmenter("ja", { granularity: "word" });
  for (const { segment, index } of segmenter.segment(run)) {
    const length = IS_PAIRED.test(segment) ? [...segment].length : Number.POSITIVE_INFINITY;
    const isParticle = IS_HIRAGANA.test(segment) && segment !== run;
    if (length > 2) found(segment.slice(0, MAX_WORD_CHARS).toWellFormed(), index);
    else if (length === 1 && use === "query" && !isParticle) found(segment, index);
  }
  let [before, at] = ["", 0];
  for (const character of run) {
    const isPaired = IS_PAIRED.test(character);
    if (isPaired && before) found(before + character, at - before.length);
    if (isPaired && use === "text") found(character, at);
    before = isPaired ? character : "";
    at += character.length;
  }
}

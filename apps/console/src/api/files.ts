import { decodeText, isText, TEXT_SAMPLE_BYTES } from "@agentfs/tree";
import { AgentFSError } from "agentfs";
import { z } from "zod";
import { withTools } from "./authors.js";
import { changeSide, fileAt, imageType, readStart, stateOf } from "./content.js";
import { reading } from "./define.js";
import { count, layersAt, pageOf, sliceOf } from "./endpoint.js";
import { excerpt, linesOf, MAX_LINE_CHARS } from "./text.js";

const PAGE_ENTRIES = 200;
const PAGE_LINES = 1000;
const MAX_TEXT_BYTES = 8 << 20;
const MAX_DOCUMENT_BYTES = 1 << 20;

const place = { path: z.string(), at: z.string().optional() };

export const folder = reading({ ...place, after: z.string().optional() }, async ({ afs }, { path, at, after }) => {
  const { fs } = await layersAt(afs, at);
  return pageOf(PAGE_ENTRIES, (limit) => fs.readdir(path, { after, limit }));
});

export const entry = reading(place, async ({ afs }, { path, at }) => {
  const { fs } = await layersAt(afs, at);
  const { type, size, mode, mtimeMs, version, ino } = await fs.lstat(path);
  return {
    ...{ type, size, mode, mtimeMs, version, ino },
    target: type === "symlink" ? await fs.readlink(path) : undefined,
    isImage: type === "file" && imageType(path) !== undefined,
    isText: type === "file" && isText(await fs.read(path, { length: TEXT_SAMPLE_BYTES })),
  };
});

/** `column` and `length` mark a part of `line`, which stays in view however long that is. */
const spot = z.object({
  ...place,
  line: count.optional(),
  column: count.optional(),
  length: count.optional(),
  full: z.boolean().optional(),
});

/** The page that holds the line, or the last one. */
function pageAround<T>(all: readonly T[], textOf: (row: T) => string, input: z.infer<typeof spot>) {
  const { line = 1, column, length = 0, full } = input;
  const index = Math.max(Math.min(line, all.length) - 1, 0);
  const page = sliceOf(all, index - (index % PAGE_LINES), PAGE_LINES);
  const limit = full ? MAX_TEXT_BYTES : MAX_LINE_CHARS;
  const shown = page.rows.map((row, i) =>
    excerpt(textOf(row), page.offset + i === index && column !== undefined ? [[column, column + length]] : [], limit),
  );
  return {
    page: {
      ...page,
      mark: shown[index - page.offset]?.marks[0],
      hasLongLines: page.rows.some((row) => textOf(row).length > limit),
    },
    texts: shown.map(({ text }) => text),
  };
}

export const lines = reading(spot.shape, async ({ afs }, input) => {
  const bytes = await (await layersAt(afs, input.at)).fs.read(input.path, { length: MAX_TEXT_BYTES + 1 });
  const start = bytes.subarray(0, MAX_TEXT_BYTES);
  const all = linesOf((await decodeText(start, { lenient: true })) ?? start.toString());
  const { page, texts } = pageAround(all, (line) => line, input);
  return { ...page, rows: texts, cut: bytes.length > MAX_TEXT_BYTES };
});

export const blame = reading(spot.shape, async ({ afs }, input) => {
  const { page, texts } = pageAround(await afs.history.blame(input.path, { at: input.at }), ({ text }) => text, input);
  return {
    ...page,
    rows: await withTools(
      afs,
      page.rows.map((row, i) => ({ ...row, text: texts[i] as string })),
    ),
  };
});

/** A text that the page is to lay out, such as Markdown. */
export const document = reading({ ...place, of: changeSide.optional() }, async (context, input) => {
  const state = await stateOf(context, input);
  const file = await fileAt(state, input.path);
  const text = await decodeText(await readStart(state, file, MAX_DOCUMENT_BYTES), { lenient: true });
  if (text === undefined) throw new AgentFSError("EINVAL", "the file is binary");
  return { text, cut: file.entry.size > MAX_DOCUMENT_BYTES };
});

import { decodeText, isText, NotTextError, TEXT_SAMPLE_BYTES } from "@agentfs/tree";
import { AgentFSError } from "agentfs";
import { z } from "zod";
import { withTools } from "./authors.js";
import { changeSide, fileAt, imageType, readStart, stateOf } from "./content.js";
import { reading } from "./define.js";
import { count, layersAt, pageOf, sliceOf } from "./endpoint.js";
import { readWindow } from "./line-window.js";
import { excerpt, MAX_LINE_CHARS, SHORT_LINE_CHARS } from "./text.js";

const PAGE_ENTRIES = 200;
const PAGE_LINES = 1000;
const MAX_TEXT_BYTES = 8 << 20;
/** Enough for more characters than are shown of a line. */
const MAX_LINE_BYTES = 4 * MAX_LINE_CHARS;
const MAX_DOCUMENT_BYTES = 1 << 20;

const place = { path: z.string(), at: z.string().optional() };
const binary = () => new AgentFSError("EINVAL", "the file is binary");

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

/** `mark` is a part of `line`, which stays in view however long that is. */
const spot = z.object({
  ...place,
  line: count.optional(),
  mark: z.string().optional(),
  full: z.boolean().optional(),
});
type Spot = z.infer<typeof spot>;

/** Where the page that holds a line begins. */
const offsetOf = (line: number) => Math.floor(Math.max(line - 1, 0) / PAGE_LINES) * PAGE_LINES;

function showLines(rows: readonly { text: string; isCut?: boolean }[], offset: number, { line = 1, mark, full }: Spot) {
  const limit = full ? MAX_TEXT_BYTES : MAX_LINE_CHARS;
  const shown = rows.map(({ text, isCut }, i) => {
    const start = mark && offset + i + 1 === line && text.length > SHORT_LINE_CHARS ? text.indexOf(mark) : -1;
    return excerpt(isCut ? `${text}…` : text, mark && start >= 0 ? [[start, start + mark.length]] : [], limit);
  });
  return {
    rows: shown.map(({ text }) => text),
    mark: shown[line - 1 - offset]?.marks[0],
    hasLongLines: !full && rows.some(({ text }) => text.length > limit),
  };
}

/** The page that holds the line, or else the last one. */
export const lines = reading(spot.shape, async ({ afs, signal }, input) => {
  const { fs } = await layersAt(afs, input.at);
  const { line = 1, full } = input;
  const hasRoom = (index: number) => full || index === line - 1;
  const roomFor = (index: number, kept: number) =>
    Math.max(hasRoom(index) ? MAX_TEXT_BYTES - (index === line - 1 ? 0 : kept) : 0, MAX_LINE_BYTES);
  const read = async (offset: number) => ({
    offset,
    ...(await readWindow(fs.createReadStream(input.path), { offset, size: PAGE_LINES, roomFor }, signal).catch(
      (error) => Promise.reject(error instanceof NotTextError ? binary() : error),
    )),
  });
  const asked = await read(offsetOf(line));
  const { lines, ...page } = asked.offset > 0 && asked.lines.length === 0 ? await read(offsetOf(asked.total)) : asked;
  const cut = lines.some(({ isCut }, i) => isCut && hasRoom(page.offset + i));
  return { ...page, size: PAGE_LINES, ...showLines(lines, page.offset, input), cut };
});

export const blame = reading(spot.shape, async ({ afs }, input) => {
  const all = await afs.history.blame(input.path, { at: input.at });
  const page = sliceOf(all, offsetOf(Math.min(input.line ?? 1, all.length)), PAGE_LINES);
  const shown = showLines(page.rows, page.offset, input);
  const rows = page.rows.map((row, i) => ({ ...row, text: shown.rows[i] as string }));
  return { ...page, ...shown, rows: await withTools(afs, rows) };
});

/** A text that the page is to lay out, such as Markdown. */
export const document = reading({ ...place, of: changeSide.optional() }, async (context, input) => {
  const state = await stateOf(context, input);
  const file = await fileAt(state, input.path);
  const text = await decodeText(await readStart(state, file, MAX_DOCUMENT_BYTES), { lenient: true });
  if (text === undefined) throw binary();
  return { text, cut: file.entry.size > MAX_DOCUMENT_BYTES };
});

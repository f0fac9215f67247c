// Picks some lines out of a file of any size, in bounded memory. They are numbered as grep numbers them.
import { type Content, FileDecoder, Pace } from "@agentfs/tree";

const NEWLINE = 10;
/** Lines after the window are counted until this much of the file has been read. */
const COUNTED_BYTES = 8 << 20;

export interface LineWindow {
  readonly offset: number;
  readonly size: number;
  /** How many bytes to keep of the line at that index. */
  roomFor(index: number, keptSoFar: number): number;
}

export async function readWindow(file: Content, { offset, size, roomFor }: LineWindow, signal: AbortSignal) {
  const lines: { parts: Buffer[]; room: number; isCut: boolean }[] = [];
  const pace = new Pace(signal);
  let [total, read, kept, isInLine] = [0, 0, 0, false];
  const result = (hasMore: boolean) => ({
    lines: lines.map(({ parts, isCut }) => ({ text: Buffer.concat(parts).toString().replace(/\r$/, ""), isCut })),
    total,
    /** The file has more lines than were counted. */
    hasMore,
  });

  for await (const part of new FileDecoder({ lenient: true }).utf8Lines(file)) {
    if (part.length > 0 && total > offset + size && read > COUNTED_BYTES) return result(true);
    for (let at = 0; at < part.length; ) {
      const index = isInLine ? total - 1 : total++;
      const newline = part.indexOf(NEWLINE, at);
      const end = newline < 0 ? part.length : newline;
      if (index >= offset && index < offset + size) {
        lines[index - offset] ??= { parts: [], room: roomFor(index, kept), isCut: false };
        const line = lines[index - offset] as (typeof lines)[number];
        // A copy, since a slice would keep the whole part in memory.
        const taken = Buffer.from(part.subarray(at, Math.min(end, at + line.room)));
        line.parts.push(taken);
        line.room -= taken.length;
        line.isCut ||= taken.length < end - at;
        kept += taken.length;
      }
      [at, isInLine] = [end + 1, newline < 0];
    }
    read += part.length;
    if (pace.isDue()) await pace.pause();
  }
  return result(false);
}

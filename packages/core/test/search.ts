import { AgentFS } from "@agentfs/core";
import { sqlite } from "@agentfs/db-sqlite";
import { everyRow, filesOf } from "./database.js";

export const put = ({ fs }, files) => Promise.all(Object.entries(files).map((file) => fs.writeFile(...file)));

export const pathsOf = async (afs, query, options?) => (await afs.search(query, options)).map(({ path }) => path);

/** More files than a search leaves waiting in memory. */
export const notes = (folder, textOf, count = 70) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${folder}/${i}.md`, textOf(i)]));

/** Runs `work` on a new SQLite database that holds the same files, and has no past. */
export async function onCopyOf(afs, work, options = {}) {
  const db = sqlite(":memory:");
  try {
    await using copy = await AgentFS.open({ db, ...options });
    await put(copy, await filesOf(afs));
    return await work(copy);
  } finally {
    await db.close();
  }
}

export const indexRows = async (db) => (await everyRow(db)).filter(({ table }) => table.startsWith("search_"));

/** The stored terms, among other bytes. */
export const indexText = async (db) => (await indexRows(db)).map(({ text }) => text).join(" ");

/** An embedder with one dimension for each group of words that mean the same. `texts` lists all that it was sent. */
export function scriptedEmbedder(groups, model = "scripted") {
  const calls = [];
  const embed = async (texts) => {
    calls.push(texts);
    return texts.map((text) => groups.map((group) => text.match(group)?.length ?? 0));
  };
  return { search: { embed, model }, calls, texts: () => calls.flat() };
}

/** A workspace as plain data: each path or `key:` name with what is there. It knows no inodes and no rows. */

export const isUnder = (path, folder) => path === folder || path.startsWith(`${folder}/`);
const parentsOf = (path) => [...path.matchAll(/(?<=.)\//g)].map(({ index }) => path.slice(0, index));
const subtree = (state, top) => Object.keys(state).filter((path) => isUnder(path, top));

export function random(seed) {
  let state = seed;
  const next = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  return { next, pick: (list) => list[next(list.length)] };
}

export async function observe({ fs, kv }) {
  const state = {};
  for await (const { path, type, mode } of fs.walk("/")) {
    const data = type === "file" ? await fs.readFile(path, "utf8") : type === "symlink" ? await fs.readlink(path) : "";
    state[path] = { type, mode: mode & 0o777, data };
  }
  for await (const { key, value } of kv.entries()) state[`key:${key}`] = { type: "key", data: value };
  return state;
}

const FOLDER = { type: "directory", mode: 0o755, data: "" };

/** A valid write on `state`: how to make it, the state it leaves, and the paths it touches. */
export function randomWrite({ next, pick }, state) {
  const after = { ...state };
  const touched = [];
  const anyPath = () => Array.from({ length: 1 + next(3) }, () => `/${pick(["a", "b", "c", "d e", "é"])}`).join("");
  const text = () => Array.from({ length: 1 + next(5) }, (_, line) => `${line}:${next(3)}\n`).join("");
  const existing = (...types) => pick(Object.keys(state).filter((path) => types.includes(state[path].type)));
  const put = (path, node) => {
    after[path] = node;
    touched.push(path);
  };
  const free = (makeParents) => {
    const path = anyPath();
    const usable = (parent) => (state[parent] ? state[parent].type === "directory" : makeParents);
    if (state[path] || !parentsOf(path).every(usable)) return undefined;
    for (const parent of parentsOf(path)) if (!state[parent]) put(parent, FOLDER);
    return path;
  };
  const drop = (top) => {
    for (const path of subtree(state, top)) delete after[path];
    touched.push(top);
  };
  const graft = (from, to) => {
    for (const path of subtree(state, from)) put(to + path.slice(from.length), state[path]);
  };

  const create = () => {
    const [path, data] = [free(true), text()];
    if (path) put(path, { type: "file", mode: 0o644, data });
    return path && (({ fs }) => fs.writeFile(path, data));
  };
  const change = (edit, write) => () => {
    const [path, data] = [existing("file"), text()];
    if (path) put(path, { ...state[path], data: edit(state[path].data, data) });
    return path && (({ fs }) => write(fs, path, data));
  };
  const choices = [
    create,
    create,
    create,
    change(
      (_, data) => data,
      (fs, path, data) => fs.writeFile(path, data),
    ),
    change(
      (old, data) => old + data,
      (fs, path, data) => fs.appendFile(path, data),
    ),
    change(
      (old) => `X${old.slice(1)}`,
      (fs, path) => fs.write(path, "X"),
    ),
    () => {
      const path = free(true);
      if (path) put(path, FOLDER);
      return path && (({ fs }) => fs.mkdir(path));
    },
    () => {
      const [path, target] = [free(false), `nowhere${next(3)}`];
      if (path) put(path, { type: "symlink", mode: 0o777, data: target });
      return path && (({ fs }) => fs.symlink(target, path));
    },
    () => {
      const [path, mode] = [existing("file"), pick([0o644, 0o755])];
      if (path) put(path, { ...state[path], mode });
      return path && (({ fs }) => fs.chmod(path, mode));
    },
    () => {
      const path = existing("file", "directory", "symlink");
      if (path) drop(path);
      return path && (({ fs }) => fs.remove(path));
    },
    ...["rename", "rename", "copy"].map((name) => () => {
      const from = existing("file", "directory");
      const to = from && state[from].type === "file" && next(3) === 0 ? existing("file") : free(false);
      if (!from || !to || isUnder(to, from)) return undefined;
      if (name === "rename") drop(from);
      graft(from, to);
      return ({ fs }) => fs[name](from, to);
    }),
    () => {
      const [key, value] = [`k${next(4)}`, next(4)];
      if (value === 0 && state[`key:${key}`]) drop(`key:${key}`);
      else put(`key:${key}`, { type: "key", data: value });
      return ({ kv }) => (after[`key:${key}`] ? kv.set(key, value) : kv.delete(key));
    },
  ];
  const run = pick(choices)();
  return run ? { run, after, touched } : randomWrite({ next, pick }, state);
}

/** Whether two lists of touched paths have nothing to do with each other. */
export function unrelated(ours, theirs) {
  return !ours.some((a) => theirs.some((b) => isUnder(a, b) || isUnder(b, a)));
}

/** `ours`, with the given paths as `theirs` has them. */
export function taking(ours, theirs, paths) {
  const taken = ([path]) => paths.some((top) => isUnder(path, top));
  return Object.fromEntries([
    ...Object.entries(ours).filter((entry) => !taken(entry)),
    ...Object.entries(theirs).filter(taken),
  ]);
}

/** `ours` with one path as it was in `past`; undefined where a file stands in the way. */
export function restoring(ours, past, path) {
  if (past[path] && parentsOf(path).some((parent) => ours[parent] && ours[parent].type !== "directory"))
    return undefined;
  const parents = past[path] ? parentsOf(path).filter((parent) => !ours[parent]) : [];
  const state = { ...taking(ours, past, [path]), ...Object.fromEntries(parents.map((parent) => [parent, FOLDER])) };
  return { state, touched: [path, ...parents] };
}

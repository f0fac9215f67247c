import type { Key } from "./table.js";

/** Orders strings as their UTF-8 bytes. JavaScript's own order differs: it puts U+1F422 before U+FF5E. */
export function compareNames(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(i);
    if (x !== y) return rank(x) - rank(y);
  }
  return a.length - b.length;
}

/** Surrogates stand for code points above every other code unit. */
function rank(unit: number): number {
  return unit >= 0xd800 && unit < 0xe000 ? unit + 0x10000 : unit;
}

/** Compares the columns that both keys have, so a key equals any bound that is a prefix of it. */
export function compareKeys(a: Key, b: Key): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const x = a[i];
    const order = typeof x === "string" ? compareNames(x, b[i] as string) : (x as number) - (b[i] as number);
    if (order !== 0) return order;
  }
  return 0;
}

// Moves between addresses, and keeps the user's place: the scroll positions and the focused link of each address.
import { useLayoutEffect, useState } from "preact/hooks";
import { currentRoute, href, hrefWith, type Params, type Route } from "./route.js";

interface Place {
  readonly tops: readonly number[];
  readonly link?: string | null;
}

/** An address with another value in one of these shows other content, which begins at its top. */
const PAGE_PARAMS = ["workspace", "id", "run", "calls", "fork", "revision", "path", "q", "cursor", "after", "offset"];
const SCROLLERS = "main, .pane-body";
/** How long a place is sought while the content that it lies in arrives. */
const SEEK_MS = 3000;
const MAX_PLACES = 200;

const places = new Map<string, Place>();
const lastAddresses = new Map<string, string>();
let address = location.hash;
let show = (_route: Route) => {};
let route = currentRoute();
let arrival: Place | undefined;
/** A step back takes a moment, and would cancel a move that was made meanwhile. Those wait here. */
let deferred: (() => void)[] | undefined;

const pageOf = ({ view, params }: Route) => JSON.stringify([view, ...PAGE_PARAMS.map((name) => params[name])]);
const viewKey = (view: string, { params }: Route) => JSON.stringify([view, params.workspace]);

/** An entry of the history has a state once it has been shown, which is how Back is told from a new link. */
function follow(): void {
  const isReturn = history.state !== null;
  if (!isReturn) history.replaceState({ from: address }, "");
  if (location.hash === address) return;
  const tops = [...document.querySelectorAll(SCROLLERS)].map(({ scrollTop }) => scrollTop);
  places.delete(address);
  places.set(address, { tops, link: document.activeElement?.closest("main a")?.getAttribute("href") });
  if (places.size > MAX_PLACES) places.delete(places.keys().next().value as string);
  lastAddresses.set(viewKey(route.view, route), address);

  const [before, next] = [route, currentRoute()];
  [address, route] = [location.hash, next];
  const isResumed = next.view !== before.view && lastAddresses.get(viewKey(next.view, next)) === address;
  if (pageOf(next) !== pageOf(before)) arrival = ((isReturn || isResumed) && places.get(address)) || { tops: [] };
  show(next);
}

export function go(to: string, { replace = false } = {}): void {
  if (deferred) return void deferred.push(() => go(to, { replace }));
  if (replace) history.replaceState(history.state, "", to);
  else if (to !== location.hash) history.pushState(null, "", to);
  follow();
}

/** Changes parameters that Back should not step through, such as ticks. */
export const adjust = (changes: Params) => go(hrefWith(changes), { replace: true });

/**
 * Leaves no entry behind for a dialog, so that the next Back goes to the page before. `own` are the parameters that
 * held it open, and `spent` those of the page that it has used up.
 */
export function leaveDialog(own: readonly string[], spent: readonly string[]): void {
  const without = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, undefined]));
  const to = hrefWith(without(own));
  if (to === location.hash) return;
  // The first page has no address of its own.
  const from: string | undefined = history.state?.from === "" ? href("runs") : history.state?.from;
  if (from === to) {
    const moves = [() => adjust(without(spent))];
    deferred = moves;
    const arrive = () => {
      deferred = undefined;
      for (const move of moves) move();
    };
    addEventListener("popstate", arrive, { once: true });
    history.back();
  } else adjust(without([...own, ...spent]));
}

/** A view as it was left, with its filters and its page. */
export const hrefBackTo = (view: string) => lastAddresses.get(viewKey(view, route)) || href(view);

/** Gives the function that stops it. The user's own scrolling stops it too. */
function seek({ tops, link }: Place): () => void {
  const main = document.querySelector("main");
  // A list or a filter changes the page with each key that is pressed in it, so it keeps the focus.
  if (!document.activeElement?.matches("select, input")) main?.focus({ preventScroll: true });
  const stop = new AbortController();
  const until = performance.now() + SEEK_MS;
  const attempt = () => {
    if (stop.signal.aborted) return;
    const panes = [...document.querySelectorAll(SCROLLERS)];
    for (const [i, pane] of panes.entries()) pane.scrollTop = tops[i] ?? 0;
    const target = link ? main?.querySelector<HTMLElement>(`a[href="${CSS.escape(link)}"]`) : undefined;
    if (document.activeElement === main) target?.focus({ preventScroll: true });
    const isThere = tops.every((top, i) => Math.abs((panes[i]?.scrollTop ?? 0) - top) < 1);
    if (!isThere && performance.now() < until) requestAnimationFrame(attempt);
  };
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => stop.abort(), stop);
  attempt();
  return () => stop.abort();
}

export function useAddress(): Route {
  const [shown, setShown] = useState(route);
  useLayoutEffect(() => {
    show = setShown;
    addEventListener("popstate", follow);
    follow();
    return () => removeEventListener("popstate", follow);
  }, []);
  useLayoutEffect(() => {
    const place = arrival;
    arrival = undefined;
    return place && seek(place);
  }, [shown]);
  return shown;
}

import { createContext } from "preact";
import { useContext } from "preact/hooks";

export type Params = Record<string, string | number | undefined>;

/** All that says what is on the screen is in the address, after the `#`. The token stays before it. */
export interface Route {
  readonly view: string;
  readonly params: Readonly<Record<string, string | undefined>>;
}

export function currentRoute(): Route {
  const [, view, query] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { view: view || "runs", params: Object.fromEntries(new URLSearchParams(query)) };
}

export function queryString(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString().replaceAll("%2F", "/");
}

/** Another view, in the same workspace unless `params` names one. */
export function href(view: string, params: Params = {}): string {
  const query = queryString({ workspace: currentRoute().params.workspace, ...params });
  return query ? `#/${view}?${query}` : `#/${view}`;
}

/** This view, with some parameters changed. */
export function hrefWith(changes: Params): string {
  const { view, params } = currentRoute();
  return href(view, { ...params, ...changes });
}

export const RouteContext = createContext<Route>({ view: "runs", params: {} });
export const useParams = () => useContext(RouteContext).params;

export function numberOf(param: string | undefined): number | undefined {
  return param !== undefined && /^\d{1,15}$/.test(param) ? Number(param) : undefined;
}

/** A parameter that holds a list of ids. */
export const listOf = (param: string | undefined) => param?.split(",").filter(Boolean) ?? [];

export function withToggled(param: string | undefined, id: string): string {
  const ids = listOf(param);
  return (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]).join();
}

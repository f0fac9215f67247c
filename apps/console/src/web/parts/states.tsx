import type { ComponentChildren } from "preact";
import { plain, sentence } from "../format.js";
import type { Failure } from "../request.js";
import type { Query } from "../use-query.js";

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Problem({ error }: { error: Failure }) {
  return (
    <p class="problem" role="alert">
      {sentence(plain(error.message))}
    </p>
  );
}

/** A query's answer, or else why there is none. */
export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ComponentChildren }) {
  if (query.data === undefined) return query.error ? <Problem error={query.error} /> : <p class="loading">Loading…</p>;
  return (
    <div class="loaded" aria-busy={query.stale}>
      {children(query.data)}
    </div>
  );
}

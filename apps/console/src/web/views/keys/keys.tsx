import { useLayoutEffect } from "preact/hooks";
import { plain } from "../../format.js";
import { adjust, go } from "../../navigation.js";
import { Card, CursorPager, PageHeader, Table, Time } from "../../parts/bits.js";
import { ParamInput } from "../../parts/param-input.js";
import { Empty, Loaded } from "../../parts/states.js";
import { href, hrefWith, useParams } from "../../route.js";
import { useSession } from "../../session.js";
import { useQuery } from "../../use-query.js";
import { OneKey } from "./one-key.js";

export function KeysView() {
  const params = useParams();
  const query = useQuery("namespaces", {}, useSession().activity);
  const namespace = params.namespace ?? query.data?.[0];
  // The first namespace goes into the address, so that the view stays when another sorts before it.
  useLayoutEffect(() => {
    if (namespace !== params.namespace) adjust({ namespace });
  }, [namespace, params.namespace]);
  return (
    <div class="page">
      <PageHeader title="Keys">
        {namespace !== undefined && (
          <>
            <label class="row muted">
              Namespace
              <select
                value={namespace}
                onChange={(event) => go(href("keys", { namespace: event.currentTarget.value }))}
              >
                {[...new Set([...(query.data ?? []), namespace])].map((name) => (
                  <option key={name} value={name}>
                    {plain(name)}
                  </option>
                ))}
              </select>
            </label>
            <ParamInput
              type="search"
              aria-label="Prefix"
              placeholder="Keys that start with…"
              param={params.prefix}
              onInput={(event) => adjust({ prefix: event.currentTarget.value, after: undefined })}
            />
          </>
        )}
      </PageHeader>
      <Loaded query={query}>
        {() =>
          namespace === undefined ? (
            <div class="card">
              <Empty title="No keys yet">
                What an agent stores with <code>afs.kv.set()</code> appears here, in a namespace of its name.
              </Empty>
            </div>
          ) : (
            <div class={params.key === undefined ? undefined : "halves"}>
              <KeyList namespace={namespace} />
              {params.key !== undefined && (
                <OneKey key={`${namespace} ${params.key}`} namespace={namespace} name={params.key} />
              )}
            </div>
          )
        }
      </Loaded>
      <GoneKeys />
    </div>
  );
}

function KeyList({ namespace }: { namespace: string }) {
  const { prefix, after, key: chosen } = useParams();
  const query = useQuery("keys", { namespace, prefix, after }, useSession().activity);
  return (
    <Card title={`Keys of ${plain(namespace)}`}>
      <Loaded query={query}>
        {({ rows, next }) => (
          <>
            {rows.length === 0 ? (
              <Empty title={prefix ? `No key starts with “${plain(prefix)}”` : "No keys here"} />
            ) : (
              <Table kind="linked stacked" columns={["Key", "Value", ">Expires"]}>
                {rows.map(({ key, preview, expiresAt }) => (
                  <tr key={key} aria-current={key === chosen}>
                    <td class="mono">
                      <a class="row-link" href={hrefWith({ namespace, key, before: undefined })}>
                        {plain(key)}
                      </a>
                    </td>
                    <td class="fill mono muted">{plain(preview)}</td>
                    <td class="right muted" data-label="Expires:">
                      {expiresAt === undefined ? "Never" : <Time at={expiresAt} />}
                    </td>
                  </tr>
                ))}
              </Table>
            )}
            {prefix && after === undefined && rows[0]?.key !== prefix && (
              <p class="note">
                Was there a key of just that name?{" "}
                <a href={hrefWith({ key: prefix, before: undefined })}>See its history</a>
              </p>
            )}
            <CursorPager param="after" current={after} next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function GoneKeys() {
  const { data: gone = [] } = useQuery("goneKeys", {}, useSession().activity);
  if (gone.length === 0) return null;
  return (
    <Card title="Recently deleted or expired">
      <Table kind="linked" columns={["Key", ">Namespace"]}>
        {gone.map(({ namespace, key }) => (
          <tr key={JSON.stringify([namespace, key])}>
            <td class="fill mono">
              <a class="row-link" href={href("keys", { namespace, key })}>
                {plain(key)}
              </a>
            </td>
            <td class="right muted">{plain(namespace)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

import { number, plain } from "../format.js";
import { Card, CursorPager, PageHeader, Table, Time } from "../parts/bits.js";
import { Empty, Loaded } from "../parts/states.js";
import { Value } from "../parts/value.js";
import { go, href, hrefWith, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";

export function KeysView() {
  const params = useParams();
  const query = useQuery("namespaces", {}, useSession().activity);
  const namespace = params.namespace ?? query.data?.[0];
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
            <input
              key={namespace}
              type="search"
              aria-label="Prefix"
              placeholder="Keys that start with…"
              defaultValue={params.prefix}
              onInput={(event) =>
                go(hrefWith({ prefix: event.currentTarget.value, after: undefined }), { replace: true })
              }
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
              {params.key !== undefined && <OneKey key={params.key} namespace={namespace} name={params.key} />}
            </div>
          )
        }
      </Loaded>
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
              <Table kind="linked" columns={["Key", "Value", ">Expires"]}>
                {rows.map(({ key, preview, expiresAt }) => (
                  <tr key={key} aria-current={key === chosen}>
                    <td class="mono">
                      <a class="row-link" href={hrefWith({ namespace, key })}>
                        {plain(key)}
                      </a>
                    </td>
                    <td class="fill mono muted">{plain(preview)}</td>
                    <td class="right muted">{expiresAt === undefined ? "Never" : <Time at={expiresAt} />}</td>
                  </tr>
                ))}
              </Table>
            )}
            <CursorPager param="after" current={after} next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function OneKey({ namespace, name }: { namespace: string; name: string }) {
  const query = useQuery("key", { namespace, key: name }, useSession().activity);
  const version = query.data?.version;
  const lastChange = version && (
    <a href={href("compare", { from: version - 1, to: version })}>Changed in revision {number(version)}</a>
  );
  return (
    <Card title={plain(name)} aside={lastChange}>
      <Loaded query={query}>
        {({ value }) => (
          <div class="named-value">
            <Value value={value} />
          </div>
        )}
      </Loaded>
    </Card>
  );
}

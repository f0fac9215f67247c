import { number, plain } from "../../format.js";
import { ActionLink, Author, Card, CursorPager, Time } from "../../parts/bits.js";
import { Icon } from "../../parts/icon.js";
import { Empty, Loaded } from "../../parts/states.js";
import { Value } from "../../parts/value.js";
import { rawUrl } from "../../request.js";
import { numberOf, useParams } from "../../route.js";
import { useSession } from "../../session.js";
import { useQuery } from "../../use-query.js";
import { reviewHref } from "../../work.js";

export function OneKey({ namespace, name }: { namespace: string; name: string }) {
  const id = { namespace, key: name };
  const query = useQuery("key", id, useSession().activity);
  const version = query.data?.version;
  const aside = version && (
    <>
      <a href={reviewHref({ revision: version })}>Changed in revision {number(version)}</a>
      <a class="button" href={rawUrl(id)} download aria-label="Download" title="Download">
        <Icon name="download" />
      </a>
    </>
  );
  return (
    <div class="stack one-key">
      <Card title={plain(name)} aside={aside}>
        {query.error?.code === "ENOENT" ? (
          <Empty title="This key has no value">It was deleted, has expired, or was never set.</Empty>
        ) : (
          <Loaded query={query}>
            {({ value }) => (
              <div class="named-value">
                <Value value={value} />
              </div>
            )}
          </Loaded>
        )}
      </Card>
      <History id={id} current={version} />
    </div>
  );
}

function History({ id, current }: { id: { namespace: string; key: string }; current: number | undefined }) {
  const before = numberOf(useParams().before);
  return (
    <Card title="History">
      <Loaded query={useQuery("keyHistory", { ...id, before }, useSession().revision)}>
        {({ rows, more }) => (
          <>
            {rows.length === 0 ? (
              <Empty title="No history is kept" />
            ) : (
              <ul class="versions">
                {rows.map((row) => (
                  <li key={row.revision}>
                    <div class="subject">
                      <p class="mono">
                        {row.preview === undefined ? <span class="badge removed">deleted</span> : plain(row.preview)}
                      </p>
                      <a href={reviewHref({ revision: row.revision })}>
                        <Time at={row.at} />
                      </a>
                      {" · "}
                      <Author {...row} />
                    </div>
                    {row.preview !== undefined && row.revision !== current && (
                      <ActionLink action={{ restoreKey: row.revision }}>Restore</ActionLink>
                    )}
                  </li>
                ))}
              </ul>
            )}
            <CursorPager
              param="before"
              current={before}
              next={more ? rows.at(-1)?.revision : undefined}
              labels={["Newest", "Older"]}
            />
          </>
        )}
      </Loaded>
    </Card>
  );
}

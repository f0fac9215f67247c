import type { ToolkitSummary } from "agentfs/toolkit";
import { bytes, duration, number, plain } from "../format.js";
import { Card, PageHeader, Table } from "../parts/bits.js";
import { Icon } from "../parts/icon.js";
import { Empty } from "../parts/states.js";
import { useSession } from "../session.js";

const TRUST = ["public", "agent", "creator"] as const;

export function CapabilitiesView() {
  const { capabilities } = useSession();
  return (
    <div class="page">
      <PageHeader title="Capabilities" />
      {capabilities ? (
        <Summary {...capabilities} />
      ) : (
        <div class="card">
          <Empty title="No toolkit is configured">
            Start the console beside an <code>agentfs.yaml</code> to see its mounts, limits and tools.{" "}
            <code>agentfs init</code> writes one.
          </Empty>
        </div>
      )}
    </div>
  );
}

function Allowed({ yes, label }: { yes: boolean; label?: string }) {
  return (
    <td class="right" data-label={label}>
      <span class={yes ? "mark success" : "mark none"} role="img" aria-label={yes ? "Yes" : "No"}>
        {yes ? <Icon name="check" /> : "–"}
      </span>
    </td>
  );
}

function Summary({ mounts, tools, limits, toolset, deny, execute, workspaceAwareness: catalog }: ToolkitSummary) {
  const list = (patterns: readonly string[]) => plain(patterns.join(", ")) || "Nothing";
  const limit = (name: string, value: number | null) =>
    value === null
      ? "No limit"
      : name.endsWith("Bytes")
        ? bytes(value)
        : name.endsWith("Ms")
          ? duration(value)
          : number(value);
  const commandLimits = Object.entries(execute?.limits ?? {}).map(
    ([name, value]) => [`execute.${name}`, value] as const,
  );
  const settings = {
    Toolset: toolset,
    Commands: execute ? `Run by ${plain(execute.executor)}` : "Off",
    "Denied in all mounts": list(deny),
    "Catalog in the prompt": catalog.enabled ? `${catalog.maxEntries} entries, ${catalog.maxDepth} levels deep` : "Off",
  };
  return (
    <>
      <Card title="Mounts">
        <Table kind="stacked" columns={["Mount", "Kept in", "Location", "Denied", ">Writable", ">Deletable"]}>
          {mounts.map((mount) => (
            <tr key={mount.name}>
              <td class="mono">/{plain(mount.name)}</td>
              <td>{mount.type}</td>
              <td class="fill mono muted" title={mount.location}>
                {plain(mount.location ?? "")}
              </td>
              <td class="muted wrap" data-label="Denied:">
                {list(mount.deny)}
              </td>
              <Allowed yes={mount.writable} label="Writable" />
              <Allowed yes={mount.deletable} label="Deletable" />
            </tr>
          ))}
        </Table>
      </Card>
      <div class="halves">
        <div class="stack">
          <Card title="Tools by trust level">
            <Table kind="tight" columns={["Tool", ">Public", ">Agent", ">Creator"]}>
              {[...new Set(TRUST.flatMap((trust) => tools[trust]))].map((tool) => (
                <tr key={tool}>
                  <td class="fill mono">{tool}</td>
                  {TRUST.map((trust) => (
                    <Allowed key={trust} yes={tools[trust].includes(tool)} />
                  ))}
                </tr>
              ))}
            </Table>
          </Card>
          <Card title="Settings">
            <Table columns={["Setting", ">Value"]}>
              {Object.entries(settings).map(([name, value]) => (
                <tr key={name}>
                  <td>{name}</td>
                  <td class="right wrap">{value}</td>
                </tr>
              ))}
            </Table>
          </Card>
        </div>
        <Card title="Limits">
          <Table columns={["Limit", ">Value"]}>
            {[...Object.entries(limits), ...commandLimits].map(([name, value]) => (
              <tr key={name}>
                <td class="fill mono">{name}</td>
                <td class="right">{limit(name, value)}</td>
              </tr>
            ))}
          </Table>
        </Card>
      </div>
    </>
  );
}

import { Copy, Ellipsis, Rocket } from "lucide-preact";
import { call } from "../api/client";
import type { VersionDetail, VersionRow } from "../api/types";
import { useCall } from "../api/useCall";
import { today } from "../board/store";
import { announce, Badge, Brief, FeatureRows, Progress, Refused, TaskRows } from "../memory/parts";
import { plural } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Markdown } from "../ui/Markdown";
import { type Item, Menu } from "../ui/Menu";
import { opens } from "../ui/Popover";
import { Sheet } from "../ui/Sheet";
import { toast } from "../ui/toasts";
import { showFiltered } from "../views/drafts";
import { dayLabel } from "./Changelog";
import { editVersion, shipVersion } from "./versionDialogs";

function VersionMenu({ row }: { row: VersionRow }) {
  const { version } = row;
  const step: Item = row.is_shipped
    ? {
        label: "Back to planning",
        run: () => announce(`Reopened ${version}`, () => call("releases/reopen", { version })),
      }
    : {
        label: "Active version",
        title: "The version that new tasks go into",
        checked: row.is_active,
        run: () =>
          announce(`${row.is_active ? "No version" : version} is active`, () =>
            call("releases/use", { version: row.is_active ? null : version }),
          ),
      };
  const items: Item[] = [
    { label: "Edit…", run: () => editVersion(row) },
    step,
    { label: "Show on the board", run: () => showFiltered({ version }) },
    {
      label: "Delete",
      danger: true,
      divides: true,
      run: () =>
        announce(`Deleted ${version}, keeping its tasks`, () =>
          call("releases/delete", { version }),
        ),
    },
  ];
  return <Menu label="Version" items={items} />;
}

function copy(text: string): void {
  navigator.clipboard.writeText(text).then(
    () => toast("Copied the release notes."),
    (error: Error) => toast(`Could not copy: ${error.message}`, { failed: true }),
  );
}

function Detail({ detail }: { detail: VersionDetail }) {
  const { row, blockers, completed, features } = detail;
  const open = row.total - row.done;
  const allClear = row.total
    ? "Nothing blocks this release."
    : "To add a task, open it on the board and set its Version.";
  return (
    <>
      {(open > 0 || !row.is_shipped) && (
        <section class="box" aria-label="Still open">
          <h3>
            {open && !row.is_shipped ? `${plural(open, "task")} before it can ship` : "Still open"}
          </h3>
          {open ? <TaskRows tasks={blockers} total={open} /> : <p class="muted">{allClear}</p>}
        </section>
      )}
      {features.length > 0 && (
        <section class="box" aria-label="Features">
          <h3>Features</h3>
          <FeatureRows features={features} />
        </section>
      )}
      <section class="box" aria-label="Release notes">
        <h3 class="row">
          <span class="spacer">Release notes{row.is_shipped ? "" : " so far"}</span>
          <button type="button" class="button small" onClick={() => copy(detail.notes)}>
            <Copy />
            Copy Markdown
          </button>
        </h3>
        {detail.notes_html ? (
          <Markdown html={detail.notes_html} />
        ) : (
          <p class="muted">They are made from its completed tasks and changelog entries.</p>
        )}
      </section>
      {row.done > 0 && (
        <details class="box">
          <summary>
            Completed <span class="count">{row.done}</span>
          </summary>
          <TaskRows tasks={completed} total={row.done} />
        </details>
      )}
    </>
  );
}

export function Version({ row, versions }: { row: VersionRow; versions: VersionRow[] }) {
  const { reply: detail, error } = useCall("releases/show", { version: row.version });
  const actions = (
    <>
      {!row.is_shipped && (
        <button type="button" class="button primary" onClick={() => shipVersion(row, versions)}>
          <Rocket />
          Release…
        </button>
      )}
      <IconButton
        label="Version actions"
        icon={<Ellipsis />}
        {...opens(() => <VersionMenu row={row} />)}
      />
    </>
  );
  return (
    <Sheet
      title={row.version}
      summary={row.summary && <Brief text={row.summary} />}
      actions={actions}
    >
      <div class="row version-facts">
        <Badge kind={row.is_active ? "active" : row.status} />
        {row.breaking && <Badge kind="breaking" />}
        <span class="muted spacer">
          {row.is_shipped && dayLabel(row.date, today.value)}
          {row.is_active && "New tasks go into this version."}
          {row.status === "unlisted" && "Only tasks name this version."}
        </span>
        {row.total > 0 && <Progress {...row} />}
      </div>
      {error ? <Refused error={error} /> : detail && <Detail detail={detail} />}
    </Sheet>
  );
}

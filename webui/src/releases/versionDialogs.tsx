import "./releases.css";
import { useSignal } from "@preact/signals";
import { call } from "../api/client";
import type { VersionRow } from "../api/types";
import { perform } from "../app/history";
import { go } from "../app/route";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Segments } from "../ui/Segments";

type Values = (name: string) => string;

async function saveAndShow(...[label, write]: Parameters<typeof perform<string>>): Promise<void> {
  go("releases", { version: await perform(label, write, { announce: true }) });
}

export function Breaking({ initial }: { initial: boolean }) {
  return (
    <label class="row">
      <input type="checkbox" name="breaking" defaultChecked={initial} />
      Breaking: users must act on it
    </label>
  );
}

export function startVersion(): void {
  const add = (value: Values) =>
    saveAndShow(`Planned ${value("name")}`, () =>
      call("releases/add", { version: value("name"), summary: value("summary") }),
    );
  openDialog(() => (
    <FormDialog title="Plan a version" submit="Plan version" onSubmit={add}>
      <Field first required label="Name" name="name" placeholder="v1.2" />
      <Field label="Summary" name="summary" placeholder="What it is for, in a line" />
    </FormDialog>
  ));
}

export function editVersion(row: VersionRow): void {
  const save = (value: Values) => {
    // An input drops line breaks, which a text that was left alone must keep.
    const changed = (name: string, old: string) =>
      value(name) === old.replace(/[\r\n]/g, "").trim() ? null : value(name);
    const breaking = Boolean(value("breaking"));
    return saveAndShow(`Changed ${row.version}`, () =>
      call("releases/set", {
        version: row.version,
        name: changed("name", row.version),
        summary: changed("summary", row.summary),
        date: row.is_shipped ? changed("date", row.date) : null,
        breaking: breaking === row.breaking ? null : breaking,
      }),
    );
  };
  openDialog(() => (
    <FormDialog title={`Edit ${row.version}`} submit="Save" onSubmit={save}>
      <Field
        first
        required
        label="Name"
        name="name"
        initial={row.version}
        help="A new name is also written to its tasks, features and views."
      />
      <Field label="Summary" name="summary" initial={row.summary} />
      {row.is_shipped && <Field label="Released on" name="date" initial={row.date} />}
      <Breaking initial={row.breaking} />
    </FormDialog>
  ));
}

function Ship({ row: { version, total, done }, next }: { row: VersionRow; next?: string }) {
  const fate = useSignal<"move" | "leave">("move");
  const ship = (value: Values) =>
    saveAndShow(`Released ${version}`, () =>
      call("releases/ship", { version, move_to: value("next"), anyway: fate.value === "leave" }),
    );
  return (
    <FormDialog title={`Release ${version}`} submit="Release" onSubmit={ship}>
      <p class="muted">
        This records today’s date, its {plural(done, "completed task")} and its changelog entries.
      </p>
      {total > done && (
        <Segments
          label={`${plural(total - done, "task")} still open`}
          value={fate.value}
          choices={{ move: "Move to a later version", leave: `Leave in ${version}` }}
          onChange={(choice) => {
            fate.value = choice;
          }}
        />
      )}
      {total > done && fate.value === "move" && (
        <Field
          first
          required
          label="Later version"
          name="next"
          initial={next}
          help="A new name plans that version."
        />
      )}
    </FormDialog>
  );
}

export function shipVersion(row: VersionRow, versions: VersionRow[]): void {
  const names = versions.filter((it) => !it.is_shipped).map((it) => it.version);
  const later = names.slice(names.indexOf(row.version) + 1);
  openDialog(() => <Ship row={row} next={later[0]} />);
}

import { useSignal } from "@preact/signals";
import { call } from "../api/client";
import type { View } from "../api/types";
import { perform } from "../app/history";
import { activate } from "../board/store";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { Segments } from "../ui/Segments";
import { attempt } from "../ui/toasts";
import { discard, forgetSaved, unsaved } from "./drafts";

type Scope = View["scope"];

const ANNOUNCED = { announce: true };

export function saveView(view: View, scope: Scope): void {
  const label = `Saved “${view.name}” for ${scope === "shared" ? "everyone" : "you"}`;
  const request = { view: view.id, scope, changes: unsaved(view.id) };
  attempt(async () => {
    await perform(label, () => call("views/save", request), ANNOUNCED);
    forgetSaved(view.id);
  });
}

export function resetView(view: View): void {
  discard(view.id);
  attempt(() =>
    perform(
      `Reset “${view.name}” to the team’s`,
      () => call("views/reset", { view: view.id }),
      ANNOUNCED,
    ),
  );
}

export function deleteView(view: View): void {
  const label = `Deleted “${view.name}”${view.scope === "shared" ? " for everyone" : ""}`;
  attempt(() => perform(label, () => call("views/delete", { view: view.id }), ANNOUNCED));
}

export function moveView(view: View, target: View): void {
  attempt(() =>
    perform(`Moved “${view.name}”`, () => call("views/move", { view: view.id, target: target.id })),
  );
}

export function renameView(view: View): void {
  const rename = (name: string) =>
    perform(`Renamed “${view.name}”`, () => call("views/rename", { view: view.id, name }));
  openDialog(() => (
    <FormDialog title="Rename view" submit="Rename" onSubmit={(value) => rename(value("name"))}>
      <Field
        first
        required
        label="Name"
        name="name"
        initial={view.name}
        help={view.scope === "shared" ? "The name changes for everyone." : undefined}
      />
    </FormDialog>
  ));
}

function NewView({ source, name }: { source?: View; name: string }) {
  const scope = useSignal<Scope>("personal");
  const create = async (name: string) => {
    const request = {
      source: source?.id ?? null,
      name,
      scope: scope.value,
      changes: source ? unsaved(source.id) : {},
    };
    activate(await perform(`Created “${name}”`, () => call("views/create", request)));
    if (source) discard(source.id);
  };
  return (
    <FormDialog title="New view" submit="Create view" onSubmit={(value) => create(value("name"))}>
      <Field
        first
        required
        label="Name"
        name="name"
        initial={name}
        help={source && `Starts as “${source.name}” looks now.`}
      />
      <Segments
        label="Who sees it"
        value={scope.value}
        choices={{ personal: "Only me", shared: "Everyone" }}
        onChange={(chosen) => {
          scope.value = chosen;
        }}
      />
      <p class="muted">
        {scope.value === "shared"
          ? "Kept in a file that your team gets through git."
          : "Kept in a file that git ignores."}
      </p>
    </FormDialog>
  );
}

export function newView(source?: View, name = ""): void {
  openDialog(() => <NewView source={source} name={name} />);
}

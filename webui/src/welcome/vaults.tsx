import { call } from "../api/client";
import type { App } from "../api/types";
import { app, changeVault, showsWelcome } from "../app/session";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { attempt } from "../ui/toasts";

async function enter(change: () => Promise<App>): Promise<void> {
  await changeVault(change);
  showsWelcome.value = false;
}

const open = (path: string) => enter(() => call("vault/open", { path }));

export const openVault = (path: string) => attempt(() => open(path));
export const openSample = () => attempt(() => enter(() => call("vault/sample", {})));
export const forgetVault = (path: string) =>
  attempt(() => changeVault(() => call("vault/forget", { path })));

/** Only the window has a native dialog; a browser tab asks for the path. */
export function chooseVault(): void {
  if (app.value?.has_window) {
    attempt(async () => {
      const path = await call("app/choose-folder", {});
      if (path) await open(path);
    });
    return;
  }
  openDialog(() => (
    <FormDialog title="Open folder" submit="Open" onSubmit={(value) => open(value("path"))}>
      <Field
        first
        required
        label="Path"
        name="path"
        placeholder="~/projects/garden"
        help="A code project, an Obsidian vault or any folder of Markdown."
      />
    </FormDialog>
  ));
}

export function newVault(): void {
  const browse = async () => {
    const path = await call("app/choose-folder", {});
    const input = document.querySelector<HTMLInputElement>("dialog [name=parent]");
    if (path && input) input.value = path;
  };
  const create = (parent: string, name: string) =>
    enter(() => call("vault/create", { parent, name }));
  openDialog(() => (
    <FormDialog
      title="New vault"
      submit="Create vault"
      onSubmit={(value) => create(value("parent"), value("name"))}
    >
      <Field first required label="Name" name="name" />
      <div class="location">
        <Field required label="In the folder" name="parent" initial={app.value?.documents} />
        {app.value?.has_window && (
          <button type="button" class="button" onClick={() => attempt(browse)}>
            Browse…
          </button>
        )}
      </div>
    </FormDialog>
  ));
}

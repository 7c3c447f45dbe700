import { call } from "../api/client";
import type { VaultSettings } from "../api/types";
import { perform } from "../app/history";
import { app, setLook } from "../app/session";
import { labelOf } from "../board/marks";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { Segments } from "../ui/Segments";
import { attempt } from "../ui/toasts";

function SettingsDialog({ current }: { current: VaultSettings }) {
  const notes = current.notes?.join(", ") ?? "";
  const save = async (value: (name: string) => string) => {
    const [me, folders] = [
      value("me") || null,
      value("notes")
        .split(/\s*,\s*/)
        .filter(Boolean),
    ];
    if (me !== current.me) await perform("Changed who you are", () => call("settings/me", { me }));
    if (value("notes") === notes) return;
    await perform("Changed the note folders", () =>
      call("settings/notes", { notes: folders.length ? folders : null }),
    );
  };
  const known = current.recognised_as && !current.me;
  return (
    <FormDialog title="Settings" submit="Save" onSubmit={save}>
      <Segments
        label="Theme"
        value={app.value?.theme ?? "system"}
        choices={{ system: "System", light: "Light", dark: "Dark" }}
        onChange={(theme) => setLook({ theme })}
      />
      <Field
        label="Who you are"
        name="me"
        initial={current.me ?? ""}
        placeholder={known ? labelOf("assignee", current.recognised_as ?? "") : "Your name"}
        help="Who “Me” means in this vault’s filters. Left empty, it is your git identity."
      />
      <Field
        label="Note folders"
        name="notes"
        initial={notes}
        placeholder="Automatic"
        help={`Read besides ${current.home}/, for the whole team. Separate them with commas; a dot means the whole vault.`}
      />
    </FormDialog>
  );
}

export function showSettings(): void {
  attempt(async () => {
    const current = await call("settings", {});
    openDialog(() => <SettingsDialog current={current} />);
  });
}

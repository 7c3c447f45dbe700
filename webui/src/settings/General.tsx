import { call } from "../api/client";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { app, setLook } from "../app/session";
import { labelOf } from "../board/marks";
import { Segments } from "../ui/Segments";
import { SettingField } from "./SettingField";

export default function General() {
  const { reply: current, reload } = useCall("settings", {});
  if (!current) return null;
  const known = current.recognised_as && !current.me;
  const saveFolders = (text: string) => {
    const folders = text.split(/\s*,\s*/).filter(Boolean);
    return perform("Changed the note folders", () =>
      call("settings/notes", { notes: folders.length ? folders : null }),
    );
  };
  return (
    <>
      <Segments
        label="Theme"
        value={app.value?.theme ?? "system"}
        choices={{ system: "System", light: "Light", dark: "Dark" }}
        onChange={(theme) => setLook({ theme })}
      />
      <SettingField
        label="Who you are"
        value={current.me ?? ""}
        placeholder={known ? labelOf("assignee", current.recognised_as ?? "") : "Your name"}
        help="Who “Me” means in this vault’s filters. Left empty, it is your git identity."
        save={(me) => perform("Changed who you are", () => call("settings/me", { me: me || null }))}
        reload={reload}
      />
      <SettingField
        label="Note folders"
        value={current.notes?.join(", ") ?? ""}
        placeholder="Automatic"
        help={`Read besides ${current.home}/, for the whole team. Separate them with commas; a dot means the whole vault.`}
        save={saveFolders}
        reload={reload}
      />
    </>
  );
}

import "./packs.css";
import { useSignal } from "@preact/signals";
import { FolderPlus, TriangleAlert } from "lucide-preact";
import { call } from "../api/client";
import type { Pack } from "../api/types";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { app } from "../app/session";
import { Checkbox } from "../ui/Checkbox";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { attempt } from "../ui/toasts";

function facts(pack: Pack): string {
  const needs = pack.needs.length ? ` · needs ${pack.needs.join(", ")}` : "";
  return `${plural(pack.sub_skills.length, "sub-skill")}${needs}`;
}

export default function Packs() {
  const {
    reply: packs,
    error,
    reload,
  } = useCall("packs", {}, (path) => path.endsWith("installed.json"));
  const notices = useSignal<string[]>([]);
  const change = async (verb: "Installed" | "Updated" | "Removed", pack: string) => {
    const write = () => call(verb === "Removed" ? "packs/remove" : "packs/add", { pack });
    try {
      notices.value = await perform(`${verb} the pack ${pack}`, write, { announce: true });
    } finally {
      await reload();
    }
  };
  const addFolder = async () => {
    if (app.value?.has_window) {
      const path = await call("app/choose-folder", {});
      return path && change("Installed", path);
    }
    openDialog(() => (
      <FormDialog
        title="Add a pack"
        submit="Install"
        onSubmit={(value) => change("Installed", value("path"))}
      >
        <Field
          first
          required
          name="path"
          label="Folder"
          help="The full path of a folder with a SKILL.md."
        />
      </FormDialog>
    ));
  };
  return (
    <>
      <p class="muted">
        Skills for Claude Code, copied into <code>.claude/skills/</code> as plain Markdown. Updating
        or removing a pack keeps your edits.
      </p>
      {error && <p class="error">{error}</p>}
      <ul class="packs">
        {packs?.map((pack) => (
          <li key={pack.name}>
            <label>
              <Checkbox
                label={pack.name}
                checked={pack.installed}
                save={(on) => change(on ? "Installed" : "Removed", pack.name)}
              />
              <span class="row">
                <b>{pack.name}</b>
                <span class="count spacer" title={pack.sub_skills.join(", ")}>
                  {facts(pack)}
                </span>
                {pack.installed && <span class="count">Installed</span>}
              </span>
              <span class="muted">{pack.description}</span>
            </label>
            {pack.warning && (
              <p class="row" role="status">
                <TriangleAlert /> {pack.warning}
              </p>
            )}
            {pack.outdated && (
              <button
                type="button"
                class="button small"
                onClick={() => attempt(() => change("Updated", pack.name))}
              >
                Update {pack.name}
              </button>
            )}
          </li>
        ))}
      </ul>
      {notices.value.map((notice) => (
        <p key={notice} role="status">
          {notice}
        </p>
      ))}
      <div>
        <button type="button" class="button" onClick={() => attempt(addFolder)}>
          <FolderPlus /> Add from a folder…
        </button>
      </div>
    </>
  );
}

import "./context.css";
import { Plus, Trash2 } from "lucide-preact";
import { call } from "../api/client";
import type { StatusCommand } from "../api/types";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { NumberField } from "../settings/NumberField";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { attempt } from "../ui/toasts";
import { useChoice } from "../ui/useChoice";

const saveSize = (name: "context_budget" | "context_cap") => (value: number | null) =>
  call("context/save-size", { name, value });

const saveCommand = (name: string, line: string | null) =>
  perform(
    `${line === null ? "Removed" : "Added"} the status command ${name}`,
    () => call("context/save-command", { name, line }),
    { announce: line === null },
  );

function addCommand(): void {
  openDialog(() => (
    <FormDialog
      title="New status command"
      submit="Add"
      onSubmit={(value) => saveCommand(value("name"), value("line"))}
    >
      <Field label="Name" name="name" placeholder="Pull requests" first required />
      <Field
        label="Command"
        name="line"
        placeholder="gh pr list --limit 5"
        help="It is saved for the whole team, and runs only for those who allow it."
        required
      />
    </FormDialog>
  ));
}

function Command({ command, reload }: { command: StatusCommand; reload: () => void }) {
  const { name, words, line, approved } = command;
  const allow = (allowed: boolean) =>
    attempt(() => call("context/approve", { words, allowed })).then(reload);
  return (
    <li class="row">
      <span class="spacer">
        {name} <code class="muted">{line}</code>
      </span>
      <button
        type="button"
        class={approved ? "button small" : "button small primary"}
        onClick={() => allow(!approved)}
      >
        {approved ? "Stop running" : "Allow to run"}
      </button>
      <IconButton
        label={`Remove ${name}`}
        icon={<Trash2 />}
        onClick={() => attempt(() => saveCommand(name, null))}
      />
    </li>
  );
}

export default function Settings() {
  const { reply: current, reload } = useCall("context/settings", {});
  const [chosen, choose] = useChoice(current?.context_view ?? "", (view) =>
    perform("Changed the agent’s tasks", () =>
      call("context/save-view", { view: view || null }),
    ).then(reload),
  );
  if (!current) return null;
  const views = { ...(chosen && { [chosen]: chosen }), ...current.views };
  return (
    <>
      <label class="field">
        <span>Tasks in the pulse</span>
        <select
          class="input"
          value={chosen}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">Open tasks, overdue and mine first</option>
          {Object.entries(views).map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <NumberField
        label="Context budget, in KB"
        value={current.context_budget}
        unit={1000}
        placeholder="40"
        help="The pulse stays under a quarter of it, and says what it left out."
        save={saveSize("context_budget")}
        reload={reload}
      />
      <NumberField
        label="Soft cap, in KB"
        value={current.context_cap}
        unit={1000}
        placeholder="100"
        help="A larger snapshot is still given, with a warning."
        save={saveSize("context_cap")}
        reload={reload}
      />
      <fieldset class="field status-commands">
        <legend>Status commands</legend>
        <ul>
          {current.commands.map((it) => (
            <Command key={it.name} command={it} reload={reload} />
          ))}
        </ul>
        <small>
          Build or pull-request state for the pulse. They run in the background, at most every five
          minutes.
        </small>
        <button type="button" class="button" onClick={addCommand}>
          <Plus />
          Add a command
        </button>
      </fieldset>
    </>
  );
}

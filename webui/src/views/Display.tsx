import { ArrowDownWideNarrow, ArrowUpNarrowWide } from "lucide-preact";
import { call } from "../api/client";
import { perform } from "../app/history";
import { LAYOUTS, layoutNamed } from "../board/layouts";
import { board, options, type Settings, settings } from "../board/store";
import { IconButton } from "../ui/IconButton";
import { attempt } from "../ui/toasts";
import { changeView, sortedBy } from "./drafts";

const SORTS = {
  manual: "Manual",
  priority: "Priority",
  urgency: "Urgency",
  due: "Due date",
  rice: "RICE score",
  updated: "Updated",
  created: "Created",
  name: "Title",
};
const CARD_PROPS = {
  description: "Description",
  priority: "Priority",
  urgency: "Urgency",
  assignee: "Assignees",
  due: "Due date",
  tags: "Tags",
  checklist: "Checklist",
  version: "Version",
  rice: "RICE",
  subtasks: "Sub-tasks",
  feature: "Feature",
  custom: "Custom fields",
  source: "Source",
};

interface ChoiceProps {
  label: string;
  name: string;
  choices: Record<string, string>;
  also?: (value: string) => Settings;
}

function Choice({ label, name, choices, also }: ChoiceProps) {
  const value = String(settings.value[name]);
  return (
    <label class="choice">
      {label}
      <select
        class="input"
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) =>
          changeView({ [name]: currentTarget.value, ...also?.(currentTarget.value) })
        }
      >
        {Object.entries({ ...choices, [value]: choices[value] ?? value }).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function CardProperties() {
  const shown = board.value?.card_props ?? {};
  const save = (label: string, scope: "shared" | "personal", changes: Record<string, boolean>) =>
    attempt(() =>
      perform(label, () => call("views/card-props", { scope, changes }), {
        announce: scope === "shared",
      }),
    );
  return (
    <fieldset class="field card-props">
      <legend>Card properties</legend>
      <div>
        {Object.entries(CARD_PROPS).map(([name, label]) => (
          <button
            key={name}
            type="button"
            class="button small"
            aria-pressed={!!shown[name]}
            onClick={() =>
              save("Changed the card properties", "personal", { [name]: !shown[name] })
            }
          >
            {label}
          </button>
        ))}
      </div>
      {board.value?.card_props_scope === "personal" ? (
        <>
          <small>Saved for you, in every view.</small>
          <div>
            <button
              type="button"
              class="button small"
              onClick={() => save("Saved the card properties for everyone", "shared", shown)}
            >
              Save for everyone
            </button>
            <button
              type="button"
              class="button small"
              onClick={() => save("Reset the card properties", "shared", {})}
            >
              Reset to the team’s
            </button>
          </div>
        </>
      ) : (
        <small>These apply to every view. A change here is only for you.</small>
      )}
    </fieldset>
  );
}

export function Display() {
  const groupings = Object.fromEntries(
    options.value.filter((it) => it.groups).map((it) => [it.name, it.label]),
  );
  const { layout, groupBy, subGroupBy, sortBy, sortDir } = settings.value;
  const { [String(groupBy)]: _, ...laneFields } = groupings;
  const { groups } = layoutNamed(layout);
  const ascends = sortDir === "asc";
  return (
    <div class="form display">
      <Choice
        label="Layout"
        name="layout"
        choices={Object.fromEntries(Object.entries(LAYOUTS).map(([name, it]) => [name, it.label]))}
      />
      {groups && (
        <>
          <Choice
            label={groups[0]}
            name="groupBy"
            choices={groupings}
            also={(value): Settings => (value === subGroupBy ? { subGroupBy: "none" } : {})}
          />
          <Choice label={groups[1]} name="subGroupBy" choices={{ none: "None", ...laneFields }} />
        </>
      )}
      <div class="row">
        <Choice label="Sort" name="sortBy" choices={SORTS} also={sortedBy} />
        {sortBy !== "manual" && (
          <IconButton
            label={ascends ? "Ascending; reverse" : "Descending; reverse"}
            icon={ascends ? <ArrowUpNarrowWide /> : <ArrowDownWideNarrow />}
            onClick={() => changeView({ sortDir: ascends ? "desc" : "asc" })}
          />
        )}
      </div>
      <CardProperties />
    </div>
  );
}

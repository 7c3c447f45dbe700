import type { Task } from "../api/types";
import { editTask } from "../board/actions";
import { labelOf, ValueMark } from "../board/marks";
import { valuesOf } from "../board/pending";
import { today } from "../board/store";
import { shortDay } from "../ui/days";
import { LiveText } from "../ui/LiveText";
import { opens } from "../ui/Popover";
import { FieldPicker } from "./pickers";

const FIELDS = {
  status: "Status",
  version: "Version",
  priority: "Priority",
  urgency: "Urgency",
  start: "Start",
  due: "Due",
  parent: "Parent",
  feature: "Feature",
  assignee: "Assignees",
  tags: "Tags",
};
const RICE = { reach: "1–10", impact: "1–5", confidence: "%", effort: "weeks" } as const;

function Property({ task, field, label }: { task: Task; field: string; label: string }) {
  const values = valuesOf(task, field);
  const text = (value: string) =>
    field === "start" || field === "due" ? shortDay(value, today.value) : labelOf(field, value);
  return (
    <div class="property" data-field={field}>
      <span class="muted">{label}</span>
      <button
        type="button"
        aria-label={`${label}: ${values.map(text).join(", ") || "none"}`}
        {...opens(() => <FieldPicker taskKey={task.key} field={field} />)}
      >
        {values.map((value) => (
          <span key={value} class="row">
            <ValueMark field={field} value={value} />
            <span class="clipped">{text(value)}</span>
          </span>
        ))}
        {!values.length && <span class="muted">–</span>}
      </button>
    </div>
  );
}

function Rice({ task }: { task: Task }) {
  return (
    <div class="property" data-field="rice">
      <span class="muted" title="Reach × impact × confidence ÷ effort">
        RICE {task.rice !== null && <b>{task.rice}</b>}
      </span>
      <div class="rice">
        {Object.entries(RICE).map(([name, unit]) => (
          <div key={name}>
            <small>{name}</small>
            <LiveText
              label={name}
              placeholder={unit}
              value={String(task[name as keyof typeof RICE] ?? "")}
              onCommit={(text) => editTask(task.key, { [name]: text })}
            />
          </div>
        ))}
      </div>
    </div>
  );
}

export function Properties({ task }: { task: Task }) {
  return (
    <div class="properties">
      {Object.entries(FIELDS).map(([field, label]) => (
        <Property key={field} task={task} field={field} label={label} />
      ))}
      <Rice task={task} />
    </div>
  );
}

import { ArrowUpRight } from "lucide-preact";
import type { Task } from "../api/types";
import { go } from "../app/route";
import { parentOf } from "../board/family";
import { valuesOf } from "../board/pending";
import { customFields, holds, showTask, sourceOf } from "../board/store";
import { IconButton } from "../ui/IconButton";
import { FieldButton } from "./FieldButton";
import { RiceInputs } from "./Rice";

const FIELDS = {
  status: "Status",
  version: "Version",
  priority: "Priority",
  urgency: "Urgency",
  start: "Start",
  due: "Due",
  parent: "Parent",
  feature: "Feature",
};
const LISTS = { assignee: "Assignees", tags: "Tags" };

/** The way to what a field points at. */
function follower(task: Task, field: string): (() => void) | undefined {
  const parent = field === "parent" && parentOf(task);
  if (parent) return () => showTask(parent.key);
  const feature = field === "feature" && task.feature;
  if (feature) return () => go("memory", { feature });
}

function Property({ task, field, label }: { task: Task; field: string; label: string }) {
  const follow = follower(task, field);
  return (
    <div class="property" data-field={field}>
      <span class="clipped muted" title={label}>
        {label}
      </span>
      <FieldButton task={task} field={field} label={label} />
      {follow && (
        <IconButton small label={`Open the ${field}`} icon={<ArrowUpRight />} onClick={follow} />
      )}
    </div>
  );
}

export function Properties({ task }: { task: Task }) {
  const fields = [
    ...Object.entries(FIELDS),
    ...customFields.value.map(({ name, label }) => [name, label] as const),
    ...Object.entries(LISTS),
  ];
  const isShown = ([field = ""]: readonly string[]) =>
    holds(task, field) || valuesOf(task, field).length > 0;
  const lacking = [...fields, ["rice", "RICE"]].filter((it) => !isShown(it));
  return (
    <div class="properties">
      {fields.filter(isShown).map(([field, label]) => (
        <Property key={field} task={task} field={field} label={label} />
      ))}
      {holds(task, "rice") && (
        <div class="property" data-field="rice">
          <span class="muted" title="Reach × impact × confidence ÷ effort">
            RICE {task.rice !== null && <b>{task.rice}</b>}
          </span>
          <RiceInputs tasks={[task]} />
        </div>
      )}
      {lacking.length > 0 && (
        <p class="count">
          {sourceOf(task)?.label} tasks have no place for:{" "}
          {lacking.map(([, label]) => label).join(", ")}.
        </p>
      )}
    </div>
  );
}

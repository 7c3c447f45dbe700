import type { Task } from "../api/types";
import { labelOf, lateness, ValueMark } from "../board/marks";
import { valuesOf } from "../board/pending";
import { holds, sourceOf, today } from "../board/store";
import { shortDay } from "../ui/days";
import { opens } from "../ui/Popover";
import { FieldPicker, isDay } from "./pickers";

interface Props {
  task: Task;
  field: string;
  label: string;
  inTable?: boolean;
  /** The tasks to change, if not just this one. */
  targets?: (key: string) => string[];
}

/** A field's value, which opens its picker. */
export function FieldButton({ task, field, label, inTable, targets }: Props) {
  const values = valuesOf(task, field);
  const text = (value: string) =>
    isDay(field) ? shortDay(value, today.value) : labelOf(field, value);
  const isCrowded = inTable && field === "assignee" && values.length > 1;
  const marked = (value: string) => [
    <ValueMark key="mark" field={field} value={value} />,
    " ",
    !isCrowded && (
      <span key="text" class="clipped">
        {text(value)}
      </span>
    ),
  ];
  const isHeld = holds(task, field);
  const lack = `${sourceOf(task)?.label} tasks cannot hold this field`;
  return (
    <button
      type="button"
      class={`field-button ${field === "due" ? lateness(task) : ""}`}
      aria-label={`${label}: ${values.map(text).join(", ") || (isHeld ? "none" : `n/a. ${lack}`)}`}
      title={isHeld ? undefined : lack}
      data-unheld={!isHeld || undefined}
      {...(inTable && { tabIndex: -1, "data-part": field })}
      {...opens(() => <FieldPicker keys={targets?.(task.key) ?? [task.key]} field={field} />)}
    >
      {inTable && values.length === 1 && field !== "tags"
        ? values.map(marked) // A table's drawing time grows with its elements.
        : values.map((value) => (
            <span key={value} class="row">
              {marked(value)}
            </span>
          ))}
      {!values.length && <span class="muted">{isHeld ? "–" : "n/a"}</span>}
    </button>
  );
}

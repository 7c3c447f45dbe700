import type { Task } from "../api/types";
import { editTask } from "../board/actions";
import { labelOf, ValueMark } from "../board/marks";
import { NONE, taskField, valuesOf } from "../board/pending";
import { allTasks, options, taskOf, today } from "../board/store";
import { DayPicker } from "../ui/DayPicker";
import { fold } from "../ui/format";
import { type Item, Menu } from "../ui/Menu";
import { openPopover } from "../ui/Popover";

const LISTS = ["assignee", "tags"];
const REQUIRED = ["status", "priority", "urgency"];

function choicesFor(task: Task, field: string): { value: string; label: string }[] {
  if (field === "parent") {
    const others = allTasks().filter((other) => other.key !== task.key);
    return others.map((other) => ({ value: other.id, label: other.title }));
  }
  const known =
    options.value.find((it) => it.name === field)?.values.filter((it) => it.value !== NONE) ?? [];
  const fresh = valuesOf(task, field).filter(
    (value) => !known.some((it) => fold(it.value) === fold(value)),
  );
  return [...known, ...fresh.map((value) => ({ value, label: labelOf(field, value) }))];
}

function ValueMenu({ task, field }: { task: Task; field: string }) {
  const [name, isList] = [taskField(field), LISTS.includes(field)];
  const label = options.value.find((it) => it.name === field)?.label ?? field;
  const current = valuesOf(task, field).map(fold);
  const item = (value: string, text: string): Item => {
    const checked = current.includes(fold(value));
    const changes = isList ? { [name + (checked ? "-" : "+")]: [value] } : { [name]: value };
    const icon = <ValueMark field={field} value={value} />;
    return {
      id: value,
      label: text,
      icon,
      checked,
      staysOpen: isList,
      run: () => editTask(task.key, changes),
    };
  };
  const items = choicesFor(task, field).map((it) => item(it.value, it.label));
  const isClosed = REQUIRED.includes(field);
  if (!isList && !isClosed && current.length) {
    items.unshift({
      label: `No ${label.toLowerCase()}`,
      run: () => editTask(task.key, { [name]: null }),
    });
  }
  const create =
    isClosed || field === "parent" ? undefined : (text: string) => item(text, `Add “${text}”`);
  return <Menu label={label} search={`${label}…`} items={items} create={create} />;
}

export function FieldPicker({ taskKey, field }: { taskKey: string; field: string }) {
  const task = taskOf(taskKey);
  if (!task) return null;
  if (field !== "due" && field !== "start") return <ValueMenu task={task} field={field} />;
  return (
    <DayPicker
      value={task[field]}
      today={today.value}
      onPick={(day) => editTask(taskKey, { [field]: day })}
    />
  );
}

export function openFieldPicker(anchor: HTMLElement, taskKey: string, field: string): void {
  openPopover(anchor, () => <FieldPicker taskKey={taskKey} field={field} />);
}

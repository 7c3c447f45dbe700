import type { Task } from "../api/types";
import { editTasks } from "../board/actions";
import { FIELD_KEYS } from "../board/keys";
import { labelOf, ValueMark } from "../board/marks";
import { type Changes, NONE, taskField, valuesOf } from "../board/pending";
import { allTasks, customFields, holds, optionsFor, sourceOf, taskOf, today } from "../board/store";
import { DayPicker } from "../ui/DayPicker";
import { fold, plural } from "../ui/format";
import { type Item, Menu } from "../ui/Menu";
import { continueWith, openPopover } from "../ui/Popover";
import { RiceInputs } from "./Rice";

const LISTS = ["assignee", "tags"];
const CLOSED = ["status", "priority", "urgency", "parent"];

interface Props {
  tasks: Task[];
  field: string;
  set: (changes: Changes) => void;
}

export const isDay = (field: string): boolean =>
  field === "due" || field === "start" || optionsFor(field)?.kind === "date";

function choicesFor(tasks: Task[], field: string): { value: string; label: string }[] {
  if (field === "parent") {
    const keys = new Set(tasks.map((task) => task.key));
    const others = allTasks().filter((other) => !keys.has(other.key) && !other.line);
    return others.map((other) => ({ value: other.id, label: other.title }));
  }
  const known = optionsFor(field)?.values.filter((it) => it.value !== NONE) ?? [];
  const listed = new Set(known.map((it) => fold(it.value)));
  const used = new Set(tasks.flatMap((task) => valuesOf(task, field)));
  const fresh = [...used].filter((value) => !listed.has(fold(value)));
  return [...known, ...fresh.map((value) => ({ value, label: labelOf(field, value) }))];
}

function ValueMenu({ tasks, field, set }: Props) {
  const [name, isList] = [taskField(field), LISTS.includes(field)];
  const label = optionsFor(field)?.label ?? field;
  const holders = new Map<string, number>();
  for (const task of tasks) {
    for (const value of new Set(valuesOf(task, field).map(fold))) {
      holders.set(value, (holders.get(value) ?? 0) + 1);
    }
  }
  const item = (value: string, text: string): Item => {
    const count = holders.get(fold(value));
    const checked = count === tasks.length;
    return {
      id: value,
      label: text,
      icon: <ValueMark field={field} value={value} />,
      hint: count && !checked ? `${count} of ${tasks.length}` : undefined,
      checked,
      staysOpen: isList,
      run: () => set(isList ? { [name + (checked ? "-" : "+")]: [value] } : { [name]: value }),
    };
  };
  const items = choicesFor(tasks, field).map((it) => item(it.value, it.label));
  const isRequired = tasks.some((task) => sourceOf(task)?.required.includes(name));
  if (!isList && !isRequired && holders.size) {
    items.unshift({ label: `No ${label.toLowerCase()}`, run: () => set({ [name]: null }) });
  }
  const isClosed = CLOSED.includes(field) || optionsFor(field)?.kind === "select";
  const create = isClosed ? undefined : (text: string) => item(text, `Add “${text}”`);
  return <Menu label={label} search={`${label}…`} items={items} create={create} />;
}

function Editor({ tasks, field, set }: Props) {
  if (field === "rice") {
    return (
      <div class="form rice-form">
        <RiceInputs tasks={tasks} />
      </div>
    );
  }
  if (!isDay(field)) return <ValueMenu tasks={tasks} field={field} set={set} />;
  const [day = null, another] = new Set(tasks.map((task) => valuesOf(task, field)[0] ?? null));
  return (
    <DayPicker
      value={another === undefined ? day : null}
      today={today.value}
      onPick={(picked) => set({ [field]: picked })}
    />
  );
}

/** Sets one field of one task or of many. It names those whose format has no such field. */
export function FieldPicker({ keys, field }: { keys: string[]; field: string }) {
  const all = keys.flatMap((key) => taskOf(key) ?? []);
  const [tasks, others] = [
    all.filter((it) => holds(it, field)),
    all.filter((it) => !holds(it, field)),
  ];
  const formats = [...new Set(others.map((task) => sourceOf(task)?.label))].join(" and ");
  const set = (changes: Changes) =>
    editTasks(
      tasks.map((task) => task.key),
      () => changes,
    );
  return (
    <>
      {tasks.length > 0 && <Editor tasks={tasks} field={field} set={set} />}
      {others.length > 0 && (
        <p class="menu-note" role="note">
          {formats} tasks cannot hold this field
          {tasks.length ? `, so ${plural(others.length, "task")} will not change.` : "."}
        </p>
      )}
    </>
  );
}

export function openFieldPicker(anchor: HTMLElement, keys: string[], field: string): void {
  openPopover(anchor, () => <FieldPicker keys={keys} field={field} />);
}

/** A menu's rows that lead on to the pickers: for the fields that have a key, or for all. */
export function fieldItems(keys: string[], offersAll = false): Item[] {
  const item = (field: string, label: string, key?: string): Item => ({
    id: field,
    label: `${label}…`,
    hint: key && <kbd>{key.toUpperCase()}</kbd>,
    staysOpen: true,
    run: () => continueWith(() => <FieldPicker keys={keys} field={field} />),
  });
  const rarer = [
    item("parent", "Parent"),
    item("feature", "Feature"),
    ...customFields.value.map(({ name, label }) => item(name, label)),
  ];
  return [
    ...Object.entries(FIELD_KEYS).map(([key, [field, label]]) => item(field, label, key)),
    ...(offersAll ? rarer : []),
  ];
}

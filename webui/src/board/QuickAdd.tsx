import { signal } from "@preact/signals";
import { Plus } from "lucide-preact";
import { IconButton } from "../ui/IconButton";
import { LineField } from "../ui/LineField";
import { createTask } from "./actions";
import { cursor } from "./cursor";
import { type Cell, cellName, stage } from "./stage";

export const adding = signal<Cell | null>(null);

/** The cell of the card that has the keyboard, else the one where a plain new task belongs. */
export function startAdding(): void {
  const grid = stage.current?.grid;
  const usual = (groups: { value: string; also: string[] }[] = []) =>
    Math.max(
      0,
      groups.findIndex(({ value, also }) =>
        [value, ...also].some((it) => ["todo", "medium", "none"].includes(it)),
      ),
    );
  adding.value = cursor.value ?? { column: usual(grid?.columns), lane: usual(grid?.lanes) };
}

export function AddButton({ cell, ...rest }: { cell: Cell; tabIndex?: number }) {
  const start = () => {
    adding.value = cell;
  };
  return (
    <IconButton
      small
      label={`Add a task to ${cellName(cell)}`}
      icon={<Plus />}
      onClick={start}
      {...rest}
    />
  );
}

export function QuickAdd({ cell }: { cell: Cell | null }) {
  return (
    <LineField
      class="input quick-add"
      aria-label="Title of the new task"
      placeholder="Title, then Enter"
      add={(title) => createTask(title, cell)}
      place={adding.value}
      stop={() => {
        adding.value = null;
      }}
    />
  );
}

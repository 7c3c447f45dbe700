import { signal } from "@preact/signals";
import { Plus } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/IconButton";
import { type Cell, createTask } from "./actions";
import { cellName } from "./CellCards";
import { cursor } from "./cursor";
import { grid } from "./store";

export const adding = signal<Cell | null>(null);

/** The cell of the card that has the keyboard, else the one where a plain new task belongs. */
export function startAdding(): void {
  const usual = (groups: { value: string }[] = []) =>
    Math.max(
      0,
      groups.findIndex((group) => ["todo", "medium", "none"].includes(group.value)),
    );
  adding.value = cursor.value ?? {
    column: usual(grid.value?.columns),
    lane: usual(grid.value?.lanes),
  };
}

export function AddButton({ cell }: { cell: Cell }) {
  const start = () => {
    adding.value = cell;
  };
  return (
    <IconButton small label={`Add a task to ${cellName(cell)}`} icon={<Plus />} onClick={start} />
  );
}

export function QuickAdd({ cell }: { cell: Cell | null }) {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => ref.current?.focus(), [adding.value]);
  const stop = () => {
    adding.value = null;
  };
  const add = async (input: HTMLInputElement) => {
    const title = input.value.trim();
    if (!title) return stop();
    input.value = "";
    if (!(await createTask(title, cell))) input.value ||= title;
  };
  return (
    <input
      ref={ref}
      class="input quick-add"
      aria-label="Title of the new task"
      placeholder="Title, then Enter"
      onBlur={(event) =>
        event.currentTarget.value ||
        !event.currentTarget.isConnected ||
        !document.hasFocus() ||
        stop()
      }
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.isComposing) add(event.currentTarget);
        if (event.key === "Escape") stop();
      }}
    />
  );
}

import { signal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/IconButton";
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

type TitleProps = Pick<ComponentProps<"input">, "class" | "placeholder" | "aria-label"> & {
  create: (title: string) => Promise<boolean>;
  /** Given for a field that appears when it is wanted: it takes the focus, and goes when it is left. */
  stop?: () => void;
};

/** Enter makes a task and leaves the field ready for the next. A refused title stays. */
export function TitleField({ create, stop, ...rest }: TitleProps) {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => stop && ref.current?.focus(), [adding.value]);
  const add = async (input: HTMLInputElement) => {
    const title = input.value.trim();
    if (!title) return stop?.();
    input.value = "";
    if (!(await create(title))) input.value ||= title;
  };
  return (
    <input
      ref={ref}
      {...rest}
      onBlur={({ currentTarget }) =>
        currentTarget.value || !currentTarget.isConnected || !document.hasFocus() || stop?.()
      }
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.isComposing) add(event.currentTarget);
        if (event.key === "Escape") stop?.();
      }}
    />
  );
}

export function QuickAdd({ cell }: { cell: Cell | null }) {
  return (
    <TitleField
      class="input quick-add"
      aria-label="Title of the new task"
      placeholder="Title, then Enter"
      create={(title) => createTask(title, cell)}
      stop={() => {
        adding.value = null;
      }}
    />
  );
}

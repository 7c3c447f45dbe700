import { signal } from "@preact/signals";
import { PanelRight, Trash2 } from "lucide-preact";
import { FieldPicker } from "../task/pickers";
import { Menu } from "../ui/Menu";
import { continueWith, openPopover } from "../ui/Popover";
import { type Cell, moveTask } from "./actions";
import { cursor, onCardKey, type Place, removeCard, sameCell } from "./cursor";
import { openTask } from "./store";

const dragged = signal<Place | null>(null);
export const dropTarget = signal<Cell | null>(null);

const MENU_FIELDS = {
  status: "Status",
  priority: "Priority",
  urgency: "Urgency",
  assignee: "Assignees",
  tags: "Tags",
  version: "Version",
  due: "Due date",
};

function CardMenu({ place }: { place: Place }) {
  const open = () => {
    openTask.value = place.key;
  };
  return (
    <Menu
      label="Task"
      items={[
        { label: "Open", icon: <PanelRight />, run: open },
        ...Object.entries(MENU_FIELDS).map(([field, label], number) => ({
          label: `${label}…`,
          hint: <kbd>{label[0]}</kbd>,
          divides: number === 0,
          staysOpen: true,
          run: () => continueWith(() => <FieldPicker taskKey={place.key} field={field} />),
        })),
        {
          label: "Delete",
          icon: <Trash2 />,
          danger: true,
          divides: true,
          run: () => removeCard(place),
        },
      ]}
    />
  );
}

function endDrag(): void {
  dragged.value = dropTarget.value = null;
}

/** What makes an element a task's card: click, keys, menu and dragging. */
export function cardProps(place: Place, isTabStop: boolean) {
  return {
    "data-task": place.key,
    tabIndex: isTabStop ? 0 : -1,
    draggable: true,
    onFocus() {
      if (cursor.value?.key !== place.key || !sameCell(cursor.value, place)) cursor.value = place;
    },
    onClick() {
      openTask.value = place.key;
    },
    onKeyDown: (event: KeyboardEvent) => onCardKey(event, place),
    onContextMenu(event: MouseEvent) {
      event.preventDefault();
      openPopover(event.currentTarget as HTMLElement, () => <CardMenu place={place} />, event);
    },
    onDragStart(event: DragEvent) {
      event.dataTransfer?.setData("application/x-reverie-task", place.key);
      if (event.dataTransfer) event.dataTransfer.effectAllowed = "move";
      dragged.value = cursor.value = place;
    },
    onDragEnd: endDrag,
  };
}

/** What makes an element a place where cards can be dropped. */
export function dropProps(cell: Cell) {
  const onDragOver = (event: DragEvent) => {
    if (!dragged.value) return;
    event.preventDefault();
    if (!sameCell(dropTarget.value, cell)) dropTarget.value = cell;
  };
  return {
    "data-cell": `${cell.lane} ${cell.column}`,
    "data-dropping":
      (sameCell(dropTarget.value, cell) && !sameCell(dragged.value, cell)) || undefined,
    onDragEnter: onDragOver,
    onDragOver,
    onDrop(event: DragEvent) {
      const from = dragged.value;
      event.preventDefault();
      endDrag();
      if (from) moveTask(from.key, from, cell);
    },
  };
}

import { ArrowDownToLine, ArrowUpToLine, FileText, PanelRight, Trash2 } from "lucide-preact";
import { fieldItems } from "../task/pickers";
import { plural } from "../ui/format";
import { type Item, Menu } from "../ui/Menu";
import { openPopover } from "../ui/Popover";
import { openNoteOf } from "./actions";
import { cursor } from "./cursor";
import { dragProps } from "./dragging";
import { onCardKey, removeCard, reorder } from "./keys";
import { selected, selectUpTo, targetsOf, toggleSelected } from "./selection";
import { type Place, sameCell, stage } from "./stage";
import { isManual, openTask } from "./store";

function CardMenu({ place }: { place: Place }) {
  const keys = targetsOf(place.key);
  const open = () => {
    openTask.value = place.key;
  };
  const ordering: Item[] = [
    {
      label: "Move to the top",
      icon: <ArrowUpToLine />,
      divides: true,
      run: () => reorder(place, -1, true),
    },
    { label: "Move to the bottom", icon: <ArrowDownToLine />, run: () => reorder(place, 1, true) },
  ];
  return (
    <Menu
      label="Task"
      note={keys.length > 1 ? `Changes apply to ${plural(keys.length, "task")}.` : undefined}
      items={[
        { label: "Open", icon: <PanelRight />, run: open },
        {
          label: "Open its note",
          icon: <FileText />,
          hint: <kbd>O</kbd>,
          run: () => openNoteOf(place.key),
        },
        ...fieldItems(keys).map((item, number) => ({ ...item, divides: number === 0 })),
        ...(stage.current?.isOrderable && isManual.value ? ordering : []),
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

/** What makes an element a task's card: click, keys, menu and dragging. */
export function cardProps(place: Place, isTabStop: boolean) {
  return {
    "data-task": place.key,
    "data-selected": selected.value.has(place.key) || undefined,
    "aria-description": selected.value.has(place.key) ? "Selected" : undefined,
    "aria-current": openTask.value === place.key || undefined,
    tabIndex: isTabStop ? 0 : -1,
    onFocusIn() {
      if (cursor.value?.key !== place.key || !sameCell(cursor.value, place)) cursor.value = place;
    },
    onClick(event: MouseEvent) {
      if (event.shiftKey) selectUpTo(place);
      else if (event.ctrlKey || event.metaKey) toggleSelected(place);
      else openTask.value = place.key;
    },
    onKeyDown: (event: KeyboardEvent) => onCardKey(event, place),
    onContextMenu(event: MouseEvent) {
      event.preventDefault();
      openPopover(event.currentTarget as HTMLElement, () => <CardMenu place={place} />, event);
    },
    ...dragProps(place),
  };
}

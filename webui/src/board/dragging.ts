import { signal } from "@preact/signals";
import { moveTasks, offerManualOrder } from "./actions";
import { cursor } from "./cursor";
import type { Spot } from "./pending";
import { targetsOf } from "./selection";
import { type Cell, keysAt, type Place, sameCell, stage } from "./stage";
import { isManual } from "./store";

const dragged = signal<Place | null>(null);
const dropTarget = signal<Cell | null>(null);
// The line between two cards. Set by hand, as it moves with every pixel of a drag.
let marked: HTMLElement | undefined;

function mark(row?: HTMLElement, side = ""): void {
  if (marked !== row) delete marked?.dataset.drop;
  marked = row;
  if (row) row.dataset.drop = side;
}

function endDrag(): void {
  dragged.value = dropTarget.value = null;
  mark();
}

/** Where in the cell's order a drop would land. Nowhere special if it is on another cell's edge. */
function spotAt(event: DragEvent, cell: Cell): Spot | undefined {
  if (!stage.current?.isOrderable || !isManual.value) return;
  const rows = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("[data-key]")];
  const row =
    (event.target as Element).closest<HTMLElement>("[data-key]") ??
    (sameCell(dragged.value, cell)
      ? (rows.find((it) => it.getBoundingClientRect().bottom > event.clientY) ?? rows.at(-1))
      : undefined);
  if (!row) {
    mark();
    return;
  }
  const box = row.getBoundingClientRect();
  const isBelow = event.clientY > box.top + box.height / 2;
  mark(row, isBelow ? "after" : "before");
  const keys = keysAt(cell) ?? [];
  return { before: keys[keys.indexOf(row.dataset.key ?? "") + Number(isBelow)] ?? null };
}

export function dragProps(place: Place) {
  return {
    draggable: true,
    onDragStart(event: DragEvent) {
      event.dataTransfer?.setData("application/x-reverie-task", place.key);
      if (event.dataTransfer) event.dataTransfer.effectAllowed = "move";
      dragged.value = cursor.value = place;
    },
    onDragEnd: endDrag,
  };
}

/** What makes an element a cell, where cards can be dropped. */
export function dropProps(cell: Cell) {
  const onDragOver = (event: DragEvent) => {
    if (!dragged.value) return;
    event.preventDefault();
    spotAt(event, cell);
    if (!sameCell(dropTarget.value, cell)) dropTarget.value = cell;
  };
  return {
    "data-cell": `${cell.lane} ${cell.column}`,
    "data-dropping":
      (sameCell(dropTarget.value, cell) && !sameCell(dragged.value, cell)) || undefined,
    onDragEnter: onDragOver,
    onDragOver,
    onDrop(event: DragEvent) {
      const [from, spot] = [dragged.value, spotAt(event, cell)];
      event.preventDefault();
      endDrag();
      if (!from) return;
      const row = (event.target as Element).closest<HTMLElement>("[data-key]");
      const triedToOrder = sameCell(from, cell) && row && row.dataset.key !== from.key;
      if (triedToOrder && stage.current?.isOrderable && !isManual.value) offerManualOrder();
      else moveTasks(targetsOf(from.key), from, cell, spot);
    },
  };
}

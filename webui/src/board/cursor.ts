import { signal } from "@preact/signals";
import { openFieldPicker } from "../task/pickers";
import { isTyping } from "../ui/keys";
import { type Cell, deleteTask, moveTask } from "./actions";
import { grid, openTask } from "./store";

export interface Place extends Cell {
  key: string;
}

/** The card that the keyboard is on. A task with two assignees has two cards, hence the cell. */
export const cursor = signal<Place | null>(null);

export const sameCell = (a: Cell | null, b: Cell): boolean =>
  a?.lane === b.lane && a.column === b.column;

const PICKERS: Record<string, string> = {
  s: "status",
  p: "priority",
  u: "urgency",
  a: "assignee",
  t: "tags",
  v: "version",
  d: "due",
};
const STEPS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const keysAt = (cell: Cell) => grid.value?.cells[cell.lane]?.[cell.column];

function elementAt(place: Place): HTMLElement | null {
  const card = `[data-task="${CSS.escape(place.key)}"]`;
  const inCell = document.querySelector<HTMLElement>(
    `[data-cell="${place.lane} ${place.column}"] ${card}`,
  );
  return inCell ?? document.querySelector(card);
}

/** Give the keyboard to a card, once it has been drawn. */
export function focusCard(place: Place): void {
  cursor.value = place;
  queueMicrotask(() => elementAt(place)?.focus());
}

/** After an edit has moved the focused card to another cell, the focus goes with it. */
export function followFocus(): void {
  const place = cursor.peek();
  if (!place || document.activeElement !== document.body) return;
  const cells = grid
    .peek()
    ?.cells.flatMap((row, lane) => row.map((keys, column) => ({ keys, lane, column })));
  const holding = cells?.filter((cell) => cell.keys.includes(place.key));
  const cell = holding?.find((it) => sameCell(place, it)) ?? holding?.[0];
  if (!cell || sameCell(place, cell)) elementAt(place)?.focus({ preventScroll: true });
  else focusCard({ key: place.key, lane: cell.lane, column: cell.column });
}

/** The next card that way. In a list, groups follow each other downwards. */
function neighbour(from: Place, across: number, down: number, isList: boolean): Place | undefined {
  const row = keysAt(from)?.indexOf(from.key) ?? 0;
  const below = down ? keysAt(from)?.[row + down] : undefined;
  if (below) return { ...from, key: below };
  const [lanes, columns] = [grid.value?.cells.length ?? 0, grid.value?.columns.length ?? 0];
  for (let step = 1; step < lanes * columns; step++) {
    const order = from.column * lanes + from.lane + step * down;
    const cell = isList
      ? { column: Math.floor(order / lanes), lane: order % lanes }
      : { column: from.column + step * across, lane: from.lane + step * down };
    const keys = keysAt(cell);
    if (!keys || (isList && across)) return;
    const key = keys.at(across ? Math.min(row, keys.length - 1) : down > 0 ? 0 : -1);
    if (key && document.querySelector(`[data-cell="${cell.lane} ${cell.column}"]`))
      return { ...cell, key };
  }
}

export function removeCard(place: Place): void {
  const next = neighbour(place, 0, 1, false) ?? neighbour(place, 0, -1, false);
  deleteTask(place.key);
  if (next) focusCard(next);
}

export function onCardKey(event: KeyboardEvent, place: Place): void {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  const card = event.currentTarget as HTMLElement;
  const [step, picker] = [STEPS[event.key], PICKERS[event.key.toLowerCase()]];
  const isList = card.closest(".list") !== null;
  if (step && event.shiftKey) {
    const [across, down] = isList ? [step[1], step[0]] : step;
    const to = { column: place.column + across, lane: place.lane + down };
    if (keysAt(to)) {
      moveTask(place.key, place, to);
      focusCard({ ...to, key: place.key });
    }
  } else if (step) {
    const next = neighbour(place, ...step, isList);
    if (next) focusCard(next);
    if (next && openTask.value) openTask.value = next.key;
  } else if (picker) openFieldPicker(card, place.key, picker);
  else if (event.key === "Delete" || event.key === "Backspace") removeCard(place);
  else if ((event.key === "Enter" || event.key === " ") && event.target === card) {
    openTask.value = place.key;
    queueMicrotask(() => document.querySelector<HTMLElement>(".panel")?.focus());
  } else return;
  event.preventDefault();
}

// A click elsewhere ends the cursor's claim on the focus.
document.addEventListener("pointerdown", ({ target }) => {
  if (!(target as Element).closest("[data-task], .popover")) cursor.value = null;
});

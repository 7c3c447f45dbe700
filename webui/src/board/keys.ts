import { openFieldPicker } from "../task/pickers";
import { isTyping } from "../ui/keys";
import { deleteTasks, moveTasks, offerManualOrder, openNoteOf } from "./actions";
import { focusCard, neighbour } from "./cursor";
import { selected, selectUpTo, targetsOf, toggleSelected } from "./selection";
import { keysAt, type Place, stage, stepFrom } from "./stage";
import { isManual, openTask } from "./store";

/** The fields that have a key of their own. */
export const FIELD_KEYS: Record<string, [field: string, label: string]> = {
  s: ["status", "Status"],
  p: ["priority", "Priority"],
  u: ["urgency", "Urgency"],
  a: ["assignee", "Assignees"],
  t: ["tags", "Tags"],
  v: ["version", "Version"],
  d: ["due", "Due date"],
  b: ["start", "Start date"],
  r: ["rice", "RICE"],
};
export const STEPS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function removeCard(place: Place): void {
  const gone = new Set(targetsOf(place.key));
  const keys = keysAt(place) ?? [];
  const row = keys.indexOf(place.key);
  const stays = (key: string) => !gone.has(key);
  const key = keys.slice(row).find(stays) ?? keys.findLast(stays);
  const next = key ? { ...place, key } : (neighbour(place, 0, 1) ?? neighbour(place, 0, -1));
  deleteTasks([...gone]);
  if (next) focusCard(next);
}

/** Up or down within its cell: by one card, or all the way. */
export function reorder(place: Place, down: number, toEnd: boolean): void {
  if (!isManual.value) {
    offerManualOrder();
    return;
  }
  const keys = keysAt(place) ?? [];
  const moving = new Set(targetsOf(place.key));
  const others = keys.filter((key) => !moving.has(key));
  const above = keys.slice(0, keys.indexOf(place.key)).filter((key) => !moving.has(key)).length;
  const row = toEnd ? (down > 0 ? others.length : 0) : Math.max(0, above + down);
  const inCell = keys.filter((key) => moving.has(key));
  moveTasks(inCell, place, place, { before: others[row] ?? null });
  focusCard(place);
}

function arrowAction(event: KeyboardEvent, place: Place, across: number, down: number) {
  const part = (event.target as HTMLElement).dataset.part;
  if (event.altKey) {
    return down && stage.current?.isOrderable ? () => reorder(place, down, event.shiftKey) : null;
  }
  if (event.shiftKey) {
    return () => {
      const to = stepFrom(place, across, down);
      if (to && moveTasks(targetsOf(place.key), place, to)) focusCard({ ...to, key: place.key });
    };
  }
  return () => {
    const next = neighbour(place, across, down);
    if (next) focusCard(next, part);
    if (next && openTask.value) openTask.value = next.key;
  };
}

function actionFor(event: KeyboardEvent, place: Place): (() => void) | null | undefined {
  if (event.ctrlKey || event.metaKey) return;
  const step = STEPS[event.key];
  if (step) return arrowAction(event, place, ...step);
  if (event.altKey) return;
  const [card, key] = [event.currentTarget as HTMLElement, event.key.toLowerCase()];
  const [field] = FIELD_KEYS[key] ?? [];
  if (field) return () => openFieldPicker(card, targetsOf(place.key), field);
  const open = () => {
    openTask.value = place.key;
    queueMicrotask(() => document.querySelector<HTMLElement>(".panel")?.focus());
  };
  const jump = (row: number) => () => focusCard({ ...place, key: keysAt(place)?.at(row) ?? "" });
  const toggle = () => (event.shiftKey ? selectUpTo : toggleSelected)(place);
  return {
    x: toggle,
    o: () => openNoteOf(place.key),
    home: jump(0),
    end: jump(-1),
    delete: () => removeCard(place),
    backspace: () => removeCard(place),
    ...(event.target === card && { enter: open, " ": selected.value.size ? toggle : open }),
  }[key];
}

export function onCardKey(event: KeyboardEvent, place: Place): void {
  if (isTyping(event)) return;
  if (!stage.current?.onKey?.(event, place)) {
    const action = actionFor(event, place);
    if (!action) return;
    action();
  }
  event.preventDefault();
}

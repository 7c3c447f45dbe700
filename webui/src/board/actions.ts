import { call } from "../api/client";
import type { Task } from "../api/types";
import { perform } from "../app/history";
import { showNote } from "../app/route";
import { addDays, daysBetween } from "../ui/days";
import { plural } from "../ui/format";
import { attempt, toast } from "../ui/toasts";
import { changeView } from "../views/drafts";
import { cursor } from "./cursor";
import { belongs, type Changes, type Edit, NONE, type Spot, taskField } from "./pending";
import { followSelection } from "./selection";
import { type Cell, keysAt, stage, valuesAt } from "./stage";
import {
  activeTab,
  board,
  draft,
  grid,
  holds,
  latestKey,
  noteSuccessor,
  openTask,
  optionsFor,
  pending,
  sourceOf,
  taskOf,
} from "./store";

/** Show `edits` at once. They roll back by themselves if `write` is refused. */
async function optimistically(edits: Edit[], write: () => Promise<unknown>): Promise<boolean> {
  pending.value = [...pending.value, ...edits];
  try {
    return await attempt(write);
  } finally {
    const done = new Set(edits);
    pending.value = pending.value.filter((edit) => !done.has(edit));
  }
}

const isShown = (key: string) =>
  grid.value?.cells.some((row) => row.some((keys) => keys.includes(key)));

const nameOf = (keys: string[]) =>
  keys.length === 1 ? `“${taskOf(keys[0] ?? "")?.title}”` : plural(keys.length, "task");

function offerToOpen(key: string, text: string): void {
  const run = () => {
    openTask.value = key;
  };
  toast(text, { action: { label: "Open", run } });
}

export function offerManualOrder(): void {
  const run = () => changeView({ sortBy: "manual" });
  toast("This view sorts its cards by itself.", { action: { label: "Sort by hand", run } });
}

export function openNoteOf(key: string): void {
  const task = taskOf(key);
  if (task) showNote(task.path, { line: task.line ?? undefined });
}

/** The panel, the cursor and the selection stay with a task whose key has changed. */
function followKeys(): void {
  const place = cursor.value;
  if (openTask.value) openTask.value = latestKey(openTask.value);
  if (place && latestKey(place.key) !== place.key)
    cursor.value = { ...place, key: latestKey(place.key) };
  followSelection();
}

// Undo and redo swap a renamed line's two keys, and tell nobody.
let renames: [from: string, to: string][] = [];
board.subscribe((shown) => {
  if (!shown) renames = [];
  const swapped = renames.filter(([from, to]) => !taskOf(from) && taskOf(to)?.key === to);
  for (const [from, to] of swapped) noteSuccessor(from, to);
  if (swapped.length) followKeys();
});

/** Sends `changes` under the keys that their tasks have once the writes before it are done. */
async function setMany(changes: Record<string, Changes>) {
  const entries = Object.entries(changes).map(([key, its]) => [latestKey(key), its] as const);
  const saved = await call("tasks/set-many", { changes: Object.fromEntries(entries) });
  for (const [place, [old]] of entries.entries()) {
    const key = saved.result[place] ?? old;
    noteSuccessor(old, key);
    if (key !== old) renames.push([old, key], [key, old]);
  }
  return saved;
}

function changesByKey(keys: string[], changesFor: (task: Task) => Changes) {
  const tasks = keys.flatMap((key) => taskOf(key) ?? []);
  const entries = tasks.map((task) => [task.key, changesFor(task)] as const);
  return Object.fromEntries(entries.filter(([, changes]) => Object.keys(changes).length));
}

/** Change several tasks as one step, which is undone as one. */
export async function editTasks(
  keys: string[],
  changesFor: (task: Task) => Changes,
): Promise<boolean> {
  const changes = changesByKey(keys, changesFor);
  const [key, another] = Object.keys(changes);
  if (!key) return true;
  const [name, wasShown] = [nameOf(Object.keys(changes)), isShown(key)];
  return optimistically(
    Object.entries(changes).map(([key, changes]) => ({ key, changes })),
    async () => {
      const now = await perform(`Changed ${name}`, () => setMany(changes), { announce: !!another });
      followKeys();
      const [first = key] = now;
      if (!another && wasShown && !isShown(first) && openTask.value !== first) {
        offerToOpen(first, `${name} no longer fits this view.`);
      }
    },
  );
}

export const editTask = (key: string, changes: Changes): Promise<boolean> =>
  editTasks([key], () => changes);

export function deleteTasks(keys: string[]): void {
  const label = `Deleted ${nameOf(keys)}`;
  if (keys.includes(openTask.value ?? "")) openTask.value = null;
  optimistically(
    keys.map((key) => ({ key, changes: null })),
    () => perform(label, () => call("tasks/delete-many", { tasks: keys }), { announce: true }),
  );
}

/** A start that would fall after the new due date moves along, so that the task keeps its length. */
export function rescheduled({ start, due }: Task, day: string): Changes {
  if (day === due) return {};
  if (!start || start <= day) return { due: day };
  return { due: day, start: addDays(day, due && due > start ? daysBetween(due, start) : 0) };
}

function changesForMove(task: Task, from: Cell, to: Cell): Changes {
  const at = stage.current?.grid;
  const [before, after] = [valuesAt(from), valuesAt(to)];
  const changes: Changes = {};
  for (const [field, value] of Object.entries(after)) {
    const old = before[field] ?? NONE;
    const group = field === at?.column_field ? at.columns[to.column] : at?.lanes[to.lane];
    if (value === old || (field !== "assignee" && belongs(task, field, group))) continue;
    if (value === NONE) changes[taskField(field)] = field === "assignee" ? [] : null;
    else if (field === "due") Object.assign(changes, rescheduled(task, value));
    else if (field !== "assignee") changes[taskField(field)] = value;
    // The card's other assignees stay.
    else Object.assign(changes, { "assignees-": old === NONE ? [] : [old], "assignees+": [value] });
  }
  return changes;
}

function placeTasks(keys: string[], changes: Record<string, Changes>, to: Cell, spot: Spot): void {
  const [now, moving] = [keysAt(to) ?? [], new Set(keys)];
  const below = spot.before === null ? [] : now.slice(now.indexOf(spot.before));
  const before = below.find((key) => !moving.has(key)) ?? null;
  const column = now.filter((key) => !moving.has(key));
  const row = before === null ? column.length : column.indexOf(before);
  const after = column[row - 1] ?? null;
  column.splice(row, 0, ...keys);
  if (!Object.keys(changes).length && column.join("\n") === now.join("\n")) return;
  const every = Object.fromEntries(keys.map((key) => [key, changes[key] ?? {}]));
  optimistically(
    keys.map((key) => ({ key, changes: changes[key] ?? {}, spot: { before } })),
    async () => {
      const write = () => call("tasks/move", { changes: every, after, before });
      const moved = await perform(`Moved ${nameOf(keys)}`, write);
      if (moved.notice) toast(moved.notice);
    },
  );
}

/** Give tasks the values of another cell, and perhaps a spot in it. False if that cannot be done. */
export function moveTasks(keys: string[], from: Cell, to: Cell, spot?: Spot): boolean {
  const before = valuesAt(from);
  const fixed = Object.entries(valuesAt(to))
    .map(([field, value]) => value !== before[field] && optionsFor(field))
    .find((field) => field && !field.edits);
  if (fixed) {
    toast(`A task’s ${fixed.label.toLowerCase()} comes from its file, and cannot be changed here.`);
    return false;
  }
  const lacks = new Set<string>();
  const changes = changesByKey(keys, (task) => {
    const held = Object.entries(changesForMove(task, from, to)).filter(([name]) => {
      const field = name.replace(/[+-]$/, "");
      if (holds(task, field)) return true;
      const label = optionsFor(field)?.label.toLowerCase() ?? field;
      lacks.add(`${sourceOf(task)?.label} tasks have no place for ${label}, so that was not set.`);
      return false;
    });
    return Object.fromEntries(held);
  });
  for (const lack of lacks) toast(lack);
  if (spot && !lacks.size) placeTasks(keys, changes, to, spot);
  else editTasks(keys, (task) => changes[task.key] ?? {});
  return true;
}

export function createTask(title: string, cell: Cell | null): Promise<boolean> {
  const view = activeTab.value?.view.id ?? "";
  const request = { title, view, draft: draft.value, cell: cell ? valuesAt(cell) : {} };
  return attempt(async () => {
    const key = await perform(`Created “${title}”`, () => call("tasks/create", request));
    const card = document.querySelector(`[data-task="${CSS.escape(key)}"]`);
    const isInSight = card && card.getBoundingClientRect().bottom < innerHeight;
    if (!isInSight)
      offerToOpen(key, `Created “${title}”${isShown(key) ? "." : ", which this view hides."}`);
  });
}

export const createSubTask = (title: string, parent: string): Promise<boolean> =>
  attempt(() => perform(`Created “${title}”`, () => call("board/sub-task", { title, parent })));

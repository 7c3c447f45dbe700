import { call } from "../api/client";
import type { Grid } from "../api/types";
import { perform } from "../app/history";
import { attempt, toast } from "../ui/toasts";
import { type Changes, type Edit, NONE, taskField } from "./pending";
import { activeTab, draft, grid, openTask, pending, taskOf } from "./store";

export interface Cell {
  lane: number;
  column: number;
}

/** Show `edit` at once. It rolls back by itself if `write` is refused. */
async function optimistically(edit: Edit, write: () => Promise<unknown>): Promise<boolean> {
  pending.value = [...pending.value, edit];
  try {
    return await attempt(write);
  } finally {
    pending.value = pending.value.filter((other) => other !== edit);
  }
}

const isShown = (key: string) =>
  grid.value?.cells.some((row) => row.some((keys) => keys.includes(key)));

function offerToOpen(key: string, text: string): void {
  const run = () => {
    openTask.value = key;
  };
  toast(text, { action: { label: "Open", run } });
}

export async function editTask(key: string, changes: Changes): Promise<boolean> {
  const [title, wasShown] = [taskOf(key)?.title, isShown(key)];
  const saved = await optimistically({ key, changes }, () =>
    perform(`Changed “${title}”`, () => call("tasks/set", { task: key, changes })),
  );
  if (saved && wasShown && !isShown(key) && openTask.value !== key) {
    offerToOpen(key, `“${title}” no longer fits this view.`);
  }
  return saved;
}

export function deleteTask(key: string): void {
  const label = `Deleted “${taskOf(key)?.title}”`;
  if (openTask.value === key) openTask.value = null;
  optimistically({ key, changes: null }, () =>
    perform(label, () => call("tasks/delete", { task: key }), { announce: true }),
  );
}

/** Each grouping field with its value in this cell. */
function valuesAt(at: Grid, cell: Cell): Record<string, string> {
  const [column, lane] = [at.columns[cell.column], at.lanes[cell.lane]];
  return {
    ...(column && { [at.column_field]: column.value }),
    ...(lane && at.lane_field && { [at.lane_field]: lane.value }),
  };
}

export function moveTask(key: string, from: Cell, to: Cell): void {
  if (!grid.value) return;
  const before = valuesAt(grid.value, from);
  const changes: Changes = {};
  for (const [field, value] of Object.entries(valuesAt(grid.value, to))) {
    const old = before[field] ?? NONE;
    if (value === old) continue;
    if (field !== "assignee") changes[taskField(field)] = value === NONE ? null : value;
    else if (value === NONE) changes.assignees = [];
    // The card's other assignees stay.
    else Object.assign(changes, { "assignees-": old === NONE ? [] : [old], "assignees+": [value] });
  }
  if (Object.keys(changes).length) editTask(key, changes);
}

export function createTask(title: string, cell: Cell | null): Promise<boolean> {
  const view = activeTab.value?.view.id ?? "";
  const request = {
    title,
    view,
    draft: draft.value,
    cell: cell && grid.value ? valuesAt(grid.value, cell) : {},
  };
  return attempt(async () => {
    const key = await perform(`Created “${title}”`, () => call("tasks/create", request));
    const card = document.querySelector(`[data-task="${CSS.escape(key)}"]`);
    const isInSight = card && card.getBoundingClientRect().bottom < innerHeight;
    if (!isInSight)
      offerToOpen(key, `Created “${title}”${isShown(key) ? "." : ", which this view hides."}`);
  });
}

import type { Calls, Grid, Group, Task } from "../api/types";
import { fold } from "../ui/format";

export type Changes = Calls["tasks/set"]["request"]["changes"];

/** A place in a cell's order: above this card, or at the end. */
export interface Spot {
  before: string | null;
}

export interface Edit {
  key: string;
  /** Null for a deletion. */
  changes: Changes | null;
  spot?: Spot;
}

export const NONE = "none";
export const CUSTOM = "custom.";

/** The task field behind a view's field. */
export const taskField = (field: string): string => (field === "assignee" ? "assignees" : field);

export function valuesOf(task: Task, field: string): string[] {
  const value = field.startsWith(CUSTOM)
    ? task.custom?.[field.slice(CUSTOM.length)]
    : task[taskField(field) as keyof Task];
  return (value ?? "") === "" ? [] : Array.isArray(value) ? value : [String(value)];
}

function patched(task: Task, changes: Changes): Task {
  const result = { ...task };
  for (const [name, value] of Object.entries(changes)) {
    const [, field, sign] = /^(\w+)([+-])$/.exec(name) ?? [];
    const given = [value ?? []].flat();
    if (field) {
      const others = valuesOf(result, field).filter((item) => !given.includes(item));
      Object.assign(result, { [field]: sign === "+" ? [...others, ...given] : others });
    } else if (name.startsWith(CUSTOM)) {
      result.custom = { ...result.custom, [name.slice(CUSTOM.length)]: given.join() };
    } else if (
      !/^(start|due)$/.test(name) ||
      value === null ||
      /^\d{4}-\d\d-\d\d$/.test(String(value))
    ) {
      Object.assign(result, { [name]: value }); // A date as typed waits for the backend to read it.
    }
  }
  return result;
}

export function belongs(task: Task | undefined, field: string | null, group?: Group): boolean {
  if (!task || !field || !group) return task !== undefined;
  const [values, held] = [valuesOf(task, field), [group.value, ...group.also].map(fold)];
  return (values.length ? values : [NONE]).some((own) => held.includes(fold(own)));
}

function reordered(keys: string[], edits: Edit[]): string[] {
  const order = [...keys];
  for (const { key, spot } of edits) {
    const [from, target] = [order.indexOf(key), spot?.before ?? ""];
    if (from < 0 || (target && !order.includes(target))) continue;
    order.splice(from, 1);
    order.splice(target ? order.indexOf(target) : order.length, 0, key);
  }
  return order;
}

/** The grid and tasks as they should be once `edits` are saved. Filters and sorts wait for the backend. */
export function withEdits(grid: Grid, known: Map<string, Task>, edits: Edit[]) {
  const edited = new Map<string, Task | undefined>();
  for (const { key, changes } of edits) {
    const task = edited.get(key) ?? known.get(key);
    edited.set(key, task && changes ? patched(task, changes) : undefined);
  }
  if (!edited.size) return { grid, edited };
  const onBoard = new Set(grid.cells.flat(2).filter((key) => edited.has(key)));
  const placed = edits.filter((edit) => edit.spot);
  const cells = grid.cells.map((row, lane) =>
    row.map((keys, column) => {
      const fits = (key: string) =>
        belongs(edited.get(key), grid.column_field, grid.columns[column]) &&
        belongs(edited.get(key), grid.lane_field, grid.lanes[lane]);
      const staying = keys.filter((key) => !onBoard.has(key) || fits(key));
      const present = new Set(staying);
      const coming = [...onBoard].filter((key) => fits(key) && !present.has(key));
      return reordered([...coming, ...staying], placed);
    }),
  );
  return { grid: { ...grid, cells }, edited };
}

import type { Calls, Grid, Task } from "../api/types";
import { fold } from "../ui/format";

export type Changes = Calls["tasks/set"]["request"]["changes"];

export interface Edit {
  key: string;
  /** Null for a deletion. */
  changes: Changes | null;
}

export const NONE = "none";

/** The task field behind a view's field. */
export const taskField = (field: string): string => (field === "assignee" ? "assignees" : field);

export function valuesOf(task: Task, field: string): string[] {
  const value = task[taskField(field) as keyof Task];
  return value === null ? [] : Array.isArray(value) ? value : [String(value)];
}

function patched(task: Task, changes: Changes): Task {
  const result = { ...task };
  for (const [name, value] of Object.entries(changes)) {
    const [, field, sign] = /^(\w+)([+-])$/.exec(name) ?? [];
    const given = [value ?? []].flat();
    if (field) {
      const others = valuesOf(result, field).filter((item) => !given.includes(item));
      Object.assign(result, { [field]: sign === "+" ? [...others, ...given] : others });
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

function belongs(task: Task | undefined, field: string | null, value = NONE): boolean {
  if (!task || !field) return task !== undefined;
  const values = valuesOf(task, field);
  return values.length ? values.some((own) => fold(own) === fold(value)) : value === NONE;
}

/** The grid and tasks as they should be once `edits` are saved. Filters and order wait for the backend. */
export function withEdits(grid: Grid, known: Map<string, Task>, edits: Edit[]) {
  const edited = new Map<string, Task | undefined>();
  for (const { key, changes } of edits) {
    const task = edited.get(key) ?? known.get(key);
    edited.set(key, task && changes ? patched(task, changes) : undefined);
  }
  if (!edited.size) return { grid, edited };
  const onBoard = new Set(grid.cells.flat(2).filter((key) => edited.has(key)));
  const cells = grid.cells.map((row, lane) =>
    row.map((keys, column) => {
      const fits = (key: string) =>
        belongs(edited.get(key), grid.column_field, grid.columns[column]?.value) &&
        belongs(edited.get(key), grid.lane_field, grid.lanes[lane]?.value);
      const staying = keys.filter((key) => !onBoard.has(key) || fits(key));
      const present = new Set(staying);
      return [...[...onBoard].filter((key) => fits(key) && !present.has(key)), ...staying];
    }),
  );
  return { grid: { ...grid, cells }, edited };
}

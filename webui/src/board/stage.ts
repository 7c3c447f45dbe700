import type { Grid } from "../api/types";

export interface Cell {
  lane: number;
  column: number;
}

export interface Place extends Cell {
  key: string;
}

/** What the cursor, dragging and quick-add need to know about the layout on screen. */
export interface Stage {
  grid: Grid;
  /** The cell that lies that way, if the layout is not plain columns and lanes. */
  step?: (cell: Cell, across: number, down: number) => Cell | undefined;
  /** Cards can be put in order by hand. */
  isOrderable?: boolean;
  /** Gets a card's keys first, and says whether it took one. */
  onKey?: (event: KeyboardEvent, place: Place) => boolean;
}

export const stage: { current: Stage | null } = { current: null };

export const sameCell = (a: Cell | null, b: Cell): boolean =>
  a?.lane === b.lane && a.column === b.column;

export const keysAt = (cell: Cell): string[] | undefined =>
  stage.current?.grid.cells[cell.lane]?.[cell.column];

export function cellName(cell: Cell): string {
  const grid = stage.current?.grid;
  const groups = [grid?.columns[cell.column], grid?.lanes[cell.lane]];
  return groups.flatMap((group) => group?.label ?? []).join(", ");
}

/** Each grouping field with its value in this cell. */
export function valuesAt(cell: Cell): Record<string, string> {
  const grid = stage.current?.grid;
  const [column, lane] = [grid?.columns[cell.column], grid?.lanes[cell.lane]];
  return {
    ...(column && grid?.column_field && { [grid.column_field]: column.value }),
    ...(lane && grid?.lane_field && { [grid.lane_field]: lane.value }),
  };
}

export function stepFrom(cell: Cell, across: number, down: number): Cell | undefined {
  const next = stage.current?.step
    ? stage.current.step(cell, across, down)
    : { column: cell.column + across, lane: cell.lane + down };
  return next && keysAt(next) && next;
}

/** For a layout whose groups follow each other downwards. */
export function stepInList(cell: Cell, across: number, down: number): Cell | undefined {
  const lanes = stage.current?.grid.cells.length ?? 1;
  const order = cell.column * lanes + cell.lane + down;
  return across ? undefined : { column: Math.floor(order / lanes), lane: order % lanes };
}

/** Every card, group by group. */
export function allPlaces(): Place[] {
  const grid = stage.current?.grid;
  return (grid?.columns ?? []).flatMap((_, column) =>
    (grid?.cells ?? []).flatMap((row, lane) =>
      (row[column] ?? []).map((key) => ({ key, lane, column })),
    ),
  );
}

/** The task's card: in the `preferred` cell if it has one there. */
export function placeOf(key: string, preferred: Cell): Place | undefined {
  if (keysAt(preferred)?.includes(key)) return { ...preferred, key };
  for (const [lane, row] of stage.current?.grid.cells.entries() ?? []) {
    const column = row.findIndex((keys) => keys.includes(key));
    if (column >= 0) return { key, lane, column };
  }
}

import type { ForeignKey, Schema, SchemaTable } from "../api/types";

export const ROW = 22;
export const HEAD = 30;
const LETTER = 7;
const GAP_X = 64;
const GAP_Y = 24;
const MARGIN = 30;

export interface Box {
  table: SchemaTable;
  x: number;
  y: number;
  width: number;
  height: number;
}

function boxOf(table: SchemaTable): Box {
  const letters = table.columns.map((it) => it.name.length + it.type.length + 5);
  const width = Math.max(table.name.length + 2, 14, ...letters) * LETTER + 20;
  return { table, x: 0, y: 0, width, height: HEAD + table.columns.length * ROW };
}

/** A table stands right of those that it refers to. A cycle is cut where it closes. */
function ranks({ tables, keys }: Schema): Map<string, number> {
  const found = new Map<string, number>();
  const rank = (name: string): number => {
    if (!found.has(name)) {
      found.set(name, -1);
      const before = keys.filter((key) => key.table === name).map((key) => rank(key.to_table));
      found.set(name, Math.max(-1, ...before) + 1);
    }
    return found.get(name) ?? 0;
  };
  for (const table of tables) rank(table.name);
  // Then as near as it can be to those that refer to it, so that fewer curves cross a table.
  for (const [name, own] of [...found].sort((a, b) => b[1] - a[1])) {
    const after = keys.filter((key) => key.to_table === name).map((key) => rank(key.table));
    const nearest = Math.min(...after.filter((it) => it > own));
    if (nearest < Infinity) found.set(name, nearest - 1);
  }
  return found;
}

export function layOut(schema: Schema) {
  const boxes = new Map(schema.tables.map((table) => [table.name, boxOf(table)]));
  const rankOf = ranks(schema);
  const area = [...boxes.values()].reduce((sum, it) => sum + it.width * it.height, 0);
  const tallest = Math.max(520, Math.sqrt(area) * 1.3);
  const pull = (box: Box): number => {
    const keys = schema.keys.filter((key) => key.table === box.table.name);
    const sum = keys.reduce((total, key) => total + (boxes.get(key.to_table)?.y ?? 0), 0);
    return keys.length ? sum / keys.length : Number.MAX_SAFE_INTEGER;
  };
  let [left, right, bottom] = [MARGIN, 0, 0];
  for (const rank of [...new Set(rankOf.values())].sort((a, b) => a - b)) {
    const members = [...boxes.values()].filter((box) => rankOf.get(box.table.name) === rank);
    let top = 8;
    for (const box of members.sort((a, b) => pull(a) - pull(b))) {
      if (top > 8 && top + box.height > tallest) [left, top] = [right + GAP_X, 8];
      [box.x, box.y] = [left, top];
      top += box.height + GAP_Y;
      right = Math.max(right, left + box.width);
      bottom = Math.max(bottom, box.y + box.height);
    }
    left = right + GAP_X;
  }
  return { boxes, width: right + MARGIN, height: bottom + 8 };
}

function heightOf(box: Box, column: string): number {
  const row = box.table.columns.findIndex((it) => it.name === column);
  return box.y + (row < 0 ? HEAD / 2 : HEAD + (row + 0.5) * ROW);
}

/** From the referring column to the one that it refers to. */
export function curve(key: ForeignKey, from: Box, to: Box): string {
  const [y1, y2] = [heightOf(from, key.column), heightOf(to, key.to_column)];
  if (from.x === to.x)
    return `M${from.x} ${y1}C${from.x - 36} ${y1} ${to.x - 36} ${y2} ${to.x} ${y2}`;
  const [x1, x2] = from.x > to.x ? [from.x, to.x + to.width] : [from.x + from.width, to.x];
  return `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
}

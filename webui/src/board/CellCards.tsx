import type { ComponentType } from "preact";
import { VirtualList } from "../ui/VirtualList";
import type { Cell } from "./actions";
import type { CardProps } from "./Card";
import { cursor, sameCell } from "./cursor";
import { adding, QuickAdd } from "./QuickAdd";
import { grid, taskOf } from "./store";

interface Props {
  cell: Cell;
  card: ComponentType<CardProps>;
  estimate: number;
}

export function cellName(cell: Cell): string {
  const groups = [grid.value?.columns[cell.column], grid.value?.lanes[cell.lane]];
  return groups.flatMap((group) => group?.label ?? []).join(", ");
}

/** One cell's tasks. Tab stops once in each, and the arrow keys do the rest. */
export function CellCards({ cell, card: Card, estimate }: Props) {
  const keys = grid.value?.cells[cell.lane]?.[cell.column] ?? [];
  const focused = sameCell(cursor.value, cell) ? cursor.value?.key : undefined;
  const tabStop = focused && keys.includes(focused) ? focused : keys[0];
  const row = (key: string) => {
    const task = taskOf(key);
    return task && <Card task={task} place={{ ...cell, key }} isTabStop={key === tabStop} />;
  };
  return (
    <>
      {sameCell(adding.value, cell) && <QuickAdd cell={cell} />}
      {keys.length > 0 && (
        <VirtualList
          keys={keys}
          estimate={estimate}
          pinned={focused}
          label={cellName(cell)}
          row={row}
        />
      )}
    </>
  );
}

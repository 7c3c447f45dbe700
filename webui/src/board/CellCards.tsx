import type { ComponentType } from "preact";
import { VirtualList } from "../ui/VirtualList";
import type { CardProps } from "./Card";
import { cursor } from "./cursor";
import { adding, QuickAdd } from "./QuickAdd";
import { type Cell, cellName, keysAt, sameCell } from "./stage";
import { taskOf } from "./store";

interface Props {
  cell: Cell;
  card: ComponentType<CardProps>;
  estimate: number;
  inTable?: boolean;
}

/** One cell's tasks. Tab stops once in each, and the arrow keys do the rest. */
export function CellCards({ cell, card: Card, estimate, inTable }: Props) {
  const keys = keysAt(cell) ?? [];
  const focused = sameCell(cursor.value, cell) ? cursor.value?.key : undefined;
  const tabStop = focused && keys.includes(focused) ? focused : keys[0];
  const row = (key: string) => {
    const task = taskOf(key);
    if (!task) return <div style={{ height: `${estimate}px` }} />; // It is on its way.
    return <Card task={task} place={{ ...cell, key }} isTabStop={key === tabStop} />;
  };
  return (
    <>
      {!inTable && sameCell(adding.value, cell) && <QuickAdd cell={cell} />}
      {keys.length > 0 && (
        <VirtualList
          keys={keys}
          estimate={estimate}
          pinned={focused}
          label={inTable ? undefined : cellName(cell)}
          row={row}
        />
      )}
    </>
  );
}

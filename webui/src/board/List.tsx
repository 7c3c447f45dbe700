import type { Grid } from "../api/types";
import type { Cell } from "./actions";
import { type CardProps, Facts } from "./Card";
import { CellCards, cellName } from "./CellCards";
import { GroupName } from "./Columns";
import { sameCell } from "./cursor";
import { cardProps, dropProps } from "./interactions";
import { Avatars, labelOf, PriorityMark, ValueMark } from "./marks";
import { AddButton, adding } from "./QuickAdd";
import { board, openTask } from "./store";

const ROW_HEIGHT = 34;

function Row({ task, place, isTabStop }: CardProps) {
  const shows = board.value?.card_props ?? {};
  return (
    <article
      class="list-row"
      aria-label={task.title}
      aria-current={openTask.value === task.key || undefined}
      {...cardProps(place, isTabStop)}
    >
      {shows.priority && <PriorityMark level={task.priority} />}
      <span class="row" title={labelOf("status", task.status)}>
        <ValueMark field="status" value={task.status} />
      </span>
      <h3 class="clipped">{task.title}</h3>
      <p class="clipped muted spacer">{shows.description && task.description}</p>
      <Facts task={task} />
      {shows.assignee && <Avatars people={task.assignees} />}
    </article>
  );
}

function Section({ grid, cell }: { grid: Grid; cell: Cell }) {
  const [column, lane] = [grid.columns[cell.column], grid.lanes[cell.lane]];
  const count = grid.cells[cell.lane]?.[cell.column]?.length ?? 0;
  if (!column || (lane && !count && !sameCell(adding.value, cell))) return null;
  return (
    <section aria-label={cellName(cell)} {...dropProps(cell)}>
      <header class="list-head">
        <h2 class="row">
          <GroupName
            field={grid.column_field}
            group={{ ...column, label: cellName(cell), count }}
          />
        </h2>
        <AddButton cell={cell} />
      </header>
      <CellCards cell={cell} card={Row} estimate={ROW_HEIGHT} />
    </section>
  );
}

export function List({ grid }: { grid: Grid }) {
  return (
    <div class="list">
      {grid.columns.map((group, column) =>
        grid.cells.map((_, lane) => (
          <Section
            key={group.value + grid.lanes[lane]?.value}
            grid={grid}
            cell={{ lane, column }}
          />
        )),
      )}
    </div>
  );
}

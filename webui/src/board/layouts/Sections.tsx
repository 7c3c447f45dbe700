// biome-ignore-all lint/a11y/useSemanticElements: a CSS grid cannot be made of table elements
// biome-ignore-all lint/a11y/useFocusableInteractive: the arrow keys move one tab stop
import "./sections.css";
import { useSignal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Grid } from "../../api/types";
import type { CardProps } from "../Card";
import { CellCards } from "../CellCards";
import { FoldButton } from "../Columns";
import { dropProps } from "../dragging";
import { AddButton, adding, QuickAdd } from "../QuickAdd";
import { type Cell, cellName, sameCell } from "../stage";

interface Props {
  grid: Grid;
  row: ComponentType<CardProps>;
  /** How many cells a row has. */
  span: number;
}

const ROW_HEIGHT = 34;

function Section({ grid, cell, row, span }: Props & { cell: Cell }) {
  const isFolded = useSignal(false);
  const [column, lane] = [grid.columns[cell.column], grid.lanes[cell.lane]];
  const count = grid.cells[cell.lane]?.[cell.column]?.length ?? 0;
  const isAdding = sameCell(adding.value, cell);
  if (!column || (lane && !count && !isAdding)) return null;
  const label = cellName(cell);
  return (
    <div role="rowgroup" aria-label={label} {...dropProps(cell)}>
      <div role="row" class="section-head">
        <div role="rowheader" aria-colspan={span} class="row">
          <FoldButton
            field={grid.column_field}
            group={{ ...column, label, count }}
            isFolded={isFolded}
          />
          <AddButton cell={cell} />
        </div>
      </div>
      {isAdding && (
        <div role="row">
          <div role="gridcell" aria-colspan={span} class="section-add">
            <QuickAdd cell={cell} />
          </div>
        </div>
      )}
      {!isFolded.value && <CellCards inTable cell={cell} card={row} estimate={ROW_HEIGHT} />}
    </div>
  );
}

/** A table's rows, group under group. */
export function Sections(props: Props) {
  const { columns, lanes, cells } = props.grid;
  return (
    <>
      {columns.map((group, column) =>
        cells.map((_, lane) => (
          <Section key={group.value + lanes[lane]?.value} {...props} cell={{ lane, column }} />
        )),
      )}
    </>
  );
}

import { type Signal, useSignal } from "@preact/signals";
import { ChevronDown, ChevronRight } from "lucide-preact";
import type { Grid, Group } from "../api/types";
import { CARD_HEIGHT, Card } from "./Card";
import { CellCards } from "./CellCards";
import { useStage } from "./cursor";
import { dropProps } from "./dragging";
import { ValueMark } from "./marks";
import { AddButton, adding } from "./QuickAdd";
import { type Cell, cellName } from "./stage";

interface NameProps {
  field: string;
  group: Group;
}

function GroupName({ field, group }: NameProps) {
  return (
    <>
      <ValueMark field={field} value={group.value} />
      <span class="clipped group-name">{group.label}</span>
      <span class="count">{group.count}</span>
    </>
  );
}

export function FoldButton({ isFolded, ...name }: NameProps & { isFolded: Signal<boolean> }) {
  const toggle = () => {
    isFolded.value = !isFolded.value;
  };
  return (
    <button type="button" class="row fold-button" aria-expanded={!isFolded.value} onClick={toggle}>
      {isFolded.value ? <ChevronRight /> : <ChevronDown />}
      <GroupName {...name} />
    </button>
  );
}

function Column({ grid, group, cell }: { grid: Grid; group: Group; cell: Cell }) {
  return (
    <section class="column well" aria-label={group.label} {...dropProps(cell)}>
      <header class="column-head">
        <h2 class="row spacer">
          <GroupName field={grid.column_field} group={group} />
        </h2>
        <AddButton cell={cell} />
      </header>
      <div class="column-cards" tabIndex={-1}>
        <CellCards cell={cell} card={Card} estimate={CARD_HEIGHT} />
      </div>
    </section>
  );
}

function LaneCell({ cell }: { cell: Cell }) {
  return (
    <section class="lane-cell well" aria-label={cellName(cell)} {...dropProps(cell)}>
      <CellCards cell={cell} card={Card} estimate={CARD_HEIGHT} />
      <AddButton cell={cell} />
    </section>
  );
}

function Lane({ grid, group, lane }: { grid: Grid; group: Group; lane: number }) {
  const isFolded = useSignal(false);
  const isOpen = !isFolded.value || adding.value?.lane === lane;
  return (
    <>
      <h2 class="lane-head">
        <FoldButton field={grid.lane_field ?? ""} group={group} isFolded={isFolded} />
      </h2>
      {isOpen &&
        grid.columns.map(({ value }, column) => <LaneCell key={value} cell={{ lane, column }} />)}
    </>
  );
}

export function Columns({ grid }: { grid: Grid }) {
  useStage({ grid, isOrderable: true });
  const style = { "--columns": grid.columns.length };
  if (!grid.lane_field) {
    return (
      <div class="columns" style={style}>
        {grid.columns.map((group, column) => (
          <Column key={group.value} grid={grid} group={group} cell={{ lane: 0, column }} />
        ))}
      </div>
    );
  }
  return (
    <div class="columns lanes" style={style}>
      <div class="lanes-head">
        {grid.columns.map((group) => (
          <h2 key={group.value} class="column-head">
            <GroupName field={grid.column_field} group={group} />
          </h2>
        ))}
      </div>
      {grid.lanes.map((group, lane) => (
        <Lane key={group.value} grid={grid} group={group} lane={lane} />
      ))}
    </div>
  );
}

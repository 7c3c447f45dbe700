import "./matrix.css";
import type { Grid } from "../../api/types";
import { CARD_HEIGHT, Card } from "../Card";
import { CellCards } from "../CellCards";
import { useStage } from "../cursor";
import { dropProps } from "../dragging";
import { AddButton } from "../QuickAdd";
import { cellName } from "../stage";

const ADVICE = [
  ["Do now", "Schedule"],
  ["Delegate", "Leave for later"],
];

export default function Matrix({ grid }: { grid: Grid }) {
  useStage({ grid, isOrderable: true });
  return (
    <div class="matrix">
      {ADVICE.map((row, lane) =>
        row.map((advice, column) => {
          const cell = { lane, column };
          return (
            <section key={advice} class="column well" aria-label={advice} {...dropProps(cell)}>
              <header class="column-head">
                <h2 class="row">
                  <span class="matrix-mark" />
                  <span class="clipped group-name">{advice}</span>
                  <span class="count">{grid.cells[lane]?.[column]?.length}</span>
                </h2>
                <span class="clipped muted spacer matrix-meaning">
                  {cellName(cell).toLowerCase()}
                </span>
                <AddButton cell={cell} />
              </header>
              <div class="column-cards" tabIndex={-1}>
                <CellCards cell={cell} card={Card} estimate={CARD_HEIGHT} />
              </div>
            </section>
          );
        }),
      )}
    </div>
  );
}

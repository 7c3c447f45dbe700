import type { ComponentChildren, ComponentType } from "preact";
import { CARD_HEIGHT, Card, type CardProps } from "../Card";
import { CellCards } from "../CellCards";
import { dropProps } from "../dragging";
import { type Cell, cellName, keysAt } from "../stage";

interface Props {
  cell: Cell;
  card?: ComponentType<CardProps>;
  /** What to say when it is empty. */
  note: string;
  /** Controls for its heading. */
  children?: ComponentChildren;
}

/** One cell's cards, beside a chart or a calendar. */
export function SideList({ cell, card = Card, note, children }: Props) {
  const [name, count] = [cellName(cell), keysAt(cell)?.length ?? 0];
  return (
    <section class="column well side-list" aria-label={`List: ${name}`} {...dropProps(cell)}>
      <header class="column-head">
        <h2 class="row spacer">
          <span class="clipped group-name">{name}</span>
          <span class="count">{count}</span>
        </h2>
        {children}
      </header>
      <div key={name} class="column-cards" tabIndex={-1}>
        <CellCards cell={cell} card={card} estimate={CARD_HEIGHT} />
        {!count && <p class="side-note">{note}</p>}
      </div>
    </section>
  );
}

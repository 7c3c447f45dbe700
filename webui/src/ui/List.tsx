import "./list.css";
import { useSignal } from "@preact/signals";
import type { ComponentChild } from "preact";

interface Props<T> {
  title: string;
  items: T[];
  /** Gives an `li`. */
  row: (item: T) => ComponentChild;
  empty?: ComponentChild;
  action?: ComponentChild;
}

const AT_FIRST = 6;
const MORE = 50;

export function List<T>({ title, items, row, empty, action }: Props<T>) {
  const shown = useSignal(AT_FIRST);
  const rest = items.length - shown.value;
  return (
    <section class="box list-box" aria-label={title}>
      <h3 class="row">
        {title}
        {items.length > 0 && <span class="count">{items.length}</span>}
        <span class="spacer" />
        {action}
      </h3>
      {items.length ? (
        <ul>{items.slice(0, shown.value).map(row)}</ul>
      ) : (
        <p class="muted">{empty}</p>
      )}
      {rest > 0 && (
        <button
          type="button"
          class="button quiet small"
          onClick={() => {
            shown.value += MORE;
          }}
        >
          Show {Math.min(rest, MORE)} more
        </button>
      )}
    </section>
  );
}

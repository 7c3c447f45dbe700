import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { keysAt, type Place, placeOf, type Stage, sameCell, stage, stepFrom } from "./stage";

/** The card that the keyboard is on. A task with two assignees has two cards, hence the cell. */
export const cursor = signal<Place | null>(null);

const cellSelector = (place: Place) => `[data-cell="${place.lane} ${place.column}"]`;

function elementAt(place: Place): HTMLElement | null {
  const card = `[data-task="${CSS.escape(place.key)}"]`;
  const inCell = document.querySelector<HTMLElement>(`${cellSelector(place)} ${card}`);
  return inCell ?? document.querySelector(card);
}

/** Give the keyboard to a card, or to one `part` of it, once it has been drawn. */
export function focusCard(place: Place, part?: string): void {
  cursor.value = place;
  queueMicrotask(() => {
    const card = elementAt(place);
    const inner = part && card?.querySelector<HTMLElement>(`[data-part="${CSS.escape(part)}"]`);
    (inner || card)?.focus();
    card?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

/** After an edit has moved the focused card to another cell, the focus goes with it. */
function followFocus(): void {
  const place = cursor.peek();
  if (!place || document.activeElement !== document.body) return;
  const now = placeOf(place.key, place);
  if (!now || sameCell(place, now)) elementAt(place)?.focus({ preventScroll: true });
  else focusCard(now);
}

/** Every layout calls this before it draws a card. */
export function useStage(shown: Stage): void {
  stage.current = shown;
  useLayoutEffect(followFocus, [shown.grid]);
  useLayoutEffect(
    () => () => {
      if (stage.current === shown) stage.current = null;
    },
    [shown],
  );
}

/** The next card that way. */
export function neighbour(from: Place, across: number, down: number): Place | undefined {
  const row = keysAt(from)?.indexOf(from.key) ?? 0;
  const below = down ? keysAt(from)?.[row + down] : undefined;
  if (below) return { ...from, key: below };
  for (let cell = stepFrom(from, across, down); cell; cell = stepFrom(cell, across, down)) {
    const keys = keysAt(cell) ?? [];
    const key = keys.at(across ? Math.min(row, keys.length - 1) : down > 0 ? 0 : -1);
    // A folded group is not drawn.
    if (key && document.querySelector(cellSelector({ ...cell, key }))) return { ...cell, key };
  }
}

// A click elsewhere ends the cursor's claim on the focus.
document.addEventListener("pointerdown", ({ target }) => {
  if (!(target as Element).closest("[data-task], .popover")) cursor.value = null;
});

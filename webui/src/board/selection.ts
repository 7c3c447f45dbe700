import { computed, signal } from "@preact/signals";
import { allPlaces, type Place, sameCell } from "./stage";
import { grid, latestKey } from "./store";

const ticked = signal<ReadonlySet<string>>(new Set());
let anchor: Place | null = null;

/** Only tasks that the view still shows, so that a bulk edit never reaches a hidden one. */
export const selected = computed<ReadonlySet<string>>(() => {
  const keys = ticked.value;
  return keys.size ? new Set(grid.value?.cells.flat(2).filter((key) => keys.has(key))) : keys;
});

/** What an action on this card applies to: the selection, if the card is part of it. */
export const targetsOf = (key: string): string[] =>
  selected.value.has(key) ? [...selected.value] : [key];

function setSelected(keys: string[], isSelected: boolean): void {
  const next = new Set(selected.value);
  for (const key of keys) next[isSelected ? "add" : "delete"](key);
  ticked.value = next;
}

export function followSelection(): void {
  const keys = [...ticked.value];
  if (keys.length) ticked.value = new Set(keys.map(latestKey));
}

export function toggleSelected(place: Place): void {
  anchor = place;
  setSelected([place.key], !selected.value.has(place.key));
}

function selectPlaces(places: Place[]): void {
  setSelected(
    places.map((place) => place.key),
    true,
  );
}

/** Add every card from the one that was last toggled to this one. */
export function selectUpTo(place: Place): void {
  const places = allPlaces();
  const numberOf = (it: Place | null) =>
    places.findIndex((other) => other.key === it?.key && sameCell(it, other));
  const [from, to] = [numberOf(anchor), numberOf(place)];
  if (from < 0) toggleSelected(place);
  else selectPlaces(places.slice(Math.min(from, to), Math.max(from, to) + 1));
}

export const selectAll = (): void => selectPlaces(allPlaces());

export function clearSelection(): void {
  anchor = null;
  if (ticked.peek().size) ticked.value = new Set();
}

import { computed } from "@preact/signals";
import type { Selection } from "../api/types";
import { go } from "../app/route";
import { activate, activeTab, board, drafts, type Settings, settings, sync } from "../board/store";

type Setting = Settings[string];

export const FILTER = "filters.";

function isUnset(value: Setting | undefined): boolean {
  return Array.isArray(value) ? !value[0].length && !value[1].length : !value || value === "all";
}

function same(a: Setting | undefined, b: Setting | undefined): boolean {
  const form = (value?: Setting) =>
    JSON.stringify(Array.isArray(value) ? value.map((side) => side.toSorted()) : value);
  return form(a) === form(b) || (!a && isUnset(b)) || (!b && isUnset(a));
}

/** The part of a view's draft that still differs from what is saved. */
export function unsaved(viewId: string): Settings {
  const saved = board.value?.tabs.find((tab) => tab.view.id === viewId)?.view.settings ?? {};
  const entries = Object.entries(drafts.value[viewId] ?? {});
  return Object.fromEntries(entries.filter(([name, value]) => !same(value, saved[name])));
}

export const hasUnsaved = (viewId: string): boolean => Object.keys(unsaved(viewId)).length > 0;

export function changeView(changes: Settings): void {
  const id = activeTab.value?.view.id;
  if (!id) return;
  drafts.value = { ...drafts.value, [id]: { ...drafts.value[id], ...changes } };
  forgetSaved(id);
  sync();
}

/** Left in the draft, a setting would hide a teammate's later change to it. */
export function forgetSaved(viewId: string): void {
  drafts.value = { ...drafts.value, [viewId]: unsaved(viewId) };
}

export function discard(viewId: string): void {
  drafts.value = { ...drafts.value, [viewId]: {} };
  sync();
}

/** A sort, in the direction that people usually mean. */
export const sortedBy = (sortBy: string): Settings => ({
  sortBy,
  sortDir: ["due", "name"].includes(sortBy) ? "asc" : "desc",
});

export function selectionOf(field: string): Selection {
  const value = settings.value[FILTER + field];
  return Array.isArray(value) ? value : [[], []];
}

/** The names of the filters that narrow the view. */
export const activeFilters = computed(() =>
  Object.keys(settings.value).filter(
    (name) => name.startsWith(FILTER) && !isUnset(settings.value[name]),
  ),
);
export const hasFilters = computed(() => activeFilters.value.length > 0 || !!settings.value.search);

export function cleared(name: string): Settings {
  const value = settings.value[name];
  const empty = typeof value === "number" ? 0 : name === "filters.due" ? "all" : "";
  return { [name]: Array.isArray(value) ? [[], []] : empty };
}

export function clearFilters(): void {
  changeView(Object.assign({ search: "" }, ...activeFilters.value.map(cleared)));
}

/** Show the board's main view with only these values, such as one version's tasks. */
export function showFiltered(values: Record<string, string>): void {
  activate(board.value?.tabs[0]?.view.id ?? "");
  clearFilters();
  for (const [field, value] of Object.entries(values))
    changeView({ [FILTER + field]: [[value], []] });
  go("board");
}

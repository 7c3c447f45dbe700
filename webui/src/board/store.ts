import { batch, computed, signal } from "@preact/signals";
import { call, connected, vaultId } from "../api/client";
import type { Board, FieldOptions, Grid, SourceInfo, Task, View } from "../api/types";
import { go } from "../app/route";
import { painted } from "../ui/painted";
import { attempt, refusal } from "../ui/toasts";
import { CUSTOM, type Edit, taskField, withEdits } from "./pending";

export type Settings = View["settings"];

export const board = signal<Board | null>(null);
export const failure = signal<string | null>(null);
export const options = signal<FieldOptions[]>([]);
/** Unsaved changes to each view: only the settings that the user touched. */
export const drafts = signal<Record<string, Settings>>({});
/** Edits that show already, though the backend has not confirmed them. */
export const pending = signal<Edit[]>([]);
export const openTask = signal<string | null>(null);

export const OWN_SOURCE = "reverie";

const sources = signal<Record<string, SourceInfo>>({});
const chosenView = signal<string | null>(null);
// Filled in place: copying thousands of entries would delay every change. `board` announces it.
const known = new Map<string, Task>();
// A known task has its title as a reader sees it. These are the ones that differ in their file.
const writtenTitles = new WeakMap<Task, string>();
const keysInFile = new Map<string, string[]>();
// The views seen since a file last changed, so that going back to one need not wait for the backend.
const recentGrids = new Map<string, Grid>();
const arrivals = signal(0);

export const activeTab = computed(() => {
  const tabs = board.value?.tabs;
  const find = (id?: string | null) => tabs?.find((tab) => tab.view.id === id);
  return find(chosenView.value) ?? find(board.value?.active);
});
export const draft = computed(() => drafts.value[activeTab.value?.view.id ?? ""] ?? {});
export const settings = computed(() => ({ ...activeTab.value?.view.settings, ...draft.value }));
export const today = computed(() => board.value?.today ?? "");
export const shows = computed(() => board.value?.card_props ?? {});
export const isManual = computed(() => settings.value.sortBy === "manual");
export const customFields = computed(() =>
  options.value.filter((it) => it.name.startsWith(CUSTOM)),
);

export const optionsFor = (field: string): FieldOptions | undefined =>
  options.value.find((it) => it.name === field);

export const sourceOf = (task: Task) => sources.value[task.source];

/** Whether the format of the task's file has a place for this field. */
export function holds(task: Task, field: string): boolean {
  const name = field.startsWith(CUSTOM) ? "custom" : field === "rice" ? "reach" : taskField(field);
  return sourceOf(task)?.fields.includes(name) ?? true;
}

const shown = computed(() => board.value && withEdits(board.value.grid, known, pending.value));
export const grid = computed(() => shown.value?.grid);

/** A task that is a line of a note gets a new key with a new title. This leads from the old one. */
const successors = new Map<string, string>();

export function noteSuccessor(old: string, key: string): void {
  successors.delete(key);
  if (old !== key) successors.set(old, key);
}

export function latestKey(key: string): string {
  const successor = successors.get(key);
  return successor ? latestKey(successor) : key;
}

export function taskOf(given: string): Task | undefined {
  const key = known.has(given) ? given : latestKey(given);
  const edited = shown.value?.edited;
  return edited?.has(key) ? edited.get(key) : known.get(key);
}

export function writtenTitle({ key, title }: Task): string {
  const saved = known.get(key);
  return (saved?.title === title && writtenTitles.get(saved)) || title;
}

export function allTasks(): Task[] {
  return arrivals.value ? [...known.values()] : [];
}

export function resetBoard(): void {
  known.clear();
  keysInFile.clear();
  successors.clear();
  recentGrids.clear();
  board.value = failure.value = openTask.value = chosenView.value = null;
  arrivals.value = 0;
  drafts.value = {};
  pending.value = [];
  options.value = [];
}

function withChosenView(shown: Board): Board {
  const active = chosenView.value ?? shown.active;
  const recent = recentGrids.get(active);
  return recent ? { ...shown, active, grid: recent } : shown;
}

function accept(next: Board): void {
  for (const path of next.changed ?? [...keysInFile.keys()]) {
    for (const key of keysInFile.get(path) ?? []) known.delete(key);
    keysInFile.delete(path);
  }
  for (const task of next.tasks) {
    const plain = next.plain_titles[task.key];
    if (plain) {
      writtenTitles.set(task, task.title);
      task.title = plain;
    }
    known.set(task.key, task);
    successors.delete(task.key); // An undo brings an old key back.
    const keys = keysInFile.get(task.path);
    if (keys) keys.push(task.key);
    else keysInFile.set(task.path, [task.key]);
  }
  const isNewer = next.revision !== board.value?.revision;
  if (isNewer) recentGrids.clear();
  if (!next.is_partial && (isNewer || board.value?.is_partial)) loadOptionsSoon();
  recentGrids.set(next.active, next.grid);
  batch(() => {
    chosenView.value ??= next.active;
    failure.value = null;
    if (next.changed?.length !== 0) arrivals.value++;
    board.value = withChosenView(next);
  });
}

let optionsTimer: number | undefined;

/** Only menus need them, so the cards go first. */
function loadOptionsSoon(): void {
  clearTimeout(optionsTimer);
  const vault = vaultId.value;
  const load = async () => {
    await painted;
    const loaded = vault === vaultId.value && (await call("board/options", {}));
    if (!loaded || vault !== vaultId.value) return;
    batch(() => {
      options.value = loaded.fields;
      sources.value = loaded.sources;
    });
  };
  optionsTimer = setTimeout(() => attempt(load), options.value.length ? 120 : 0);
}

async function fetchBoard(): Promise<void> {
  const vault = vaultId.value;
  const [view, shown] = [chosenView.value, board.value];
  const since = shown?.is_partial ? 0 : shown?.revision;
  try {
    const next = await (shown
      ? call("board", { view, since, drafts: drafts.value })
      : call("board/first", {}));
    if (vault === vaultId.value) accept(next);
    // The frame with the first cards must not share the processor with the rest.
    if (next.is_partial) painted.then(() => requestAnimationFrame(() => setTimeout(sync)));
  } catch (error) {
    const message = refusal(error);
    if (vault === vaultId.value && (connected.value || !shown)) failure.value = message;
  }
}

let running: Promise<void> | null = null;
let next: Promise<void> | null = null;

/** Resolves once the board is at least as new as this call. Calls that pile up share one request. */
export function sync(): Promise<void> {
  if (running) {
    next ??= running.then(() => {
      next = null;
      return sync();
    });
    return next;
  }
  running = fetchBoard().finally(() => {
    running = null;
  });
  return running;
}

/** Like `sync`, unless the request that is under way brings that revision. */
export async function syncTo(revision: number): Promise<void> {
  await running;
  if (board.value?.revision !== revision) await sync();
}

/** Open a task's panel on the board, from any page. */
export function showTask(key: string): void {
  openTask.value = key;
  go("board");
}

export function activate(view: string): void {
  batch(() => {
    chosenView.value = view;
    if (board.value) board.value = withChosenView(board.value);
  });
  sync().then(() => attempt(() => call("views/activate", { view: chosenView.value ?? view })));
}

import { ListChecks, ListFilter, Lock, Plus, SquareKanban, Users } from "lucide-preact";
import type { Command, Feature } from "../app/feature";
import { go, route } from "../app/route";
import { isTyping } from "../ui/keys";
import { changeView, clearFilters, discard, hasFilters, hasUnsaved } from "../views/drafts";
import { newView, saveView } from "../views/saving";
import { BoardPage } from "./BoardPage";
import { FIELD_KEYS } from "./keys";
import { LAYOUTS } from "./layouts";
import { startAdding } from "./QuickAdd";
import { clearSelection, selectAll, selected } from "./selection";
import { activate, activeTab, board, openTask } from "./store";

const element = (selector: string) => document.querySelector<HTMLElement>(selector);
const press = (selector: string) => () => element(selector)?.click();

function dismiss(): void {
  if (selected.value.size) clearSelection();
  else openTask.value = null;
}

function onKey(event: KeyboardEvent): (() => void) | undefined {
  if (route.value.page !== "board" || isTyping(event) || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    const isInText = (event.target as Element).closest("aside");
    return key === "a" && !isInText ? selectAll : undefined;
  }
  const tab = board.value?.tabs[Number.parseInt(key, 10) - 1];
  if (tab) return () => activate(tab.view.id);
  const focusFirstCard = () => element("[data-task]")?.focus();
  return {
    n: startAdding,
    "/": () => element(".search input")?.focus(),
    f: press(".filter-button"),
    l: press(".layout-button"),
    escape: dismiss,
    ...(event.target === document.body && {
      arrowdown: focusFirstCard,
      arrowright: focusFirstCard,
    }),
  }[key];
}

function commands(): Command[] {
  const view = activeTab.value?.view;
  if (!view) return [];
  const listed: Command[] = [
    { label: "New task", icon: <Plus />, keys: "N", run: startAdding },
    ...(board.value?.tabs ?? []).map(({ view }, place) => ({
      label: `View: ${view.name}`,
      icon: view.scope === "shared" ? <Users /> : <Lock />,
      keys: place < 9 ? String(place + 1) : undefined,
      run: () => activate(view.id),
    })),
    ...Object.entries(LAYOUTS).map(([layout, { label, icon }]) => ({
      label: `Layout: ${label}`,
      icon,
      run: () => changeView({ layout }),
    })),
    { label: "Filter the board…", icon: <ListFilter />, keys: "F", run: press(".filter-button") },
    {
      label: "Select every task in this view",
      icon: <ListChecks />,
      keys: "Ctrl A",
      run: selectAll,
    },
    { label: "New view…", icon: <Plus />, run: () => newView(view) },
  ];
  if (hasFilters.value) listed.push({ label: "Clear the filters", run: clearFilters });
  if (hasUnsaved(view.id)) {
    listed.push(
      { label: "Save this view for me", icon: <Lock />, run: () => saveView(view, "personal") },
      {
        label: "Save this view for everyone",
        icon: <Users />,
        run: () => saveView(view, "shared"),
      },
      { label: "Discard the changes to this view", run: () => discard(view.id) },
    );
  }
  return listed.map((command) => ({
    ...command,
    run() {
      go("board");
      setTimeout(command.run); // Once the board is drawn, and the palette has given up the focus.
    },
  }));
}

export default {
  pages: [
    {
      name: "board",
      label: "Board",
      icon: <SquareKanban />,
      order: 10,
      opensEarly: true,
      load: async () => ({ default: BoardPage }),
    },
  ],
  commands,
  onKey,
  keys: {
    Board: [
      ["N", "New task"],
      ["/", "Search"],
      ["F", "Filter"],
      ["L", "Layout"],
      ["1…9", "Switch view"],
      ["X", "Select the card"],
      ["Shift X", "Select up to the card"],
      ["Ctrl A", "Select all"],
      ["Esc", "Clear the selection"],
    ],
    Card: [
      ["← ↑ ↓ →", "Go to another card"],
      ["Shift ← ↑ ↓ →", "Move to the next group"],
      ["Alt ↑ ↓", "Move up or down"],
      ["Alt Shift ↑ ↓", "Move to the top or bottom"],
      ["Enter", "Open"],
      ["O", "Open its note"],
      ["Delete", "Delete"],
    ],
    "Change a card, or the selection": Object.entries(FIELD_KEYS).map(([key, [, label]]) => [
      key.toUpperCase(),
      label,
    ]),
    "List, calendar and timeline": [
      ["← →", "List: go to another field"],
      ["F2", "List: rename"],
      ["Shift ← →", "A day earlier or later"],
      ["Shift ↑ ↓", "Calendar: a week"],
      ["Ctrl Shift ← →", "Timeline: the start"],
      ["Alt Shift ← →", "Timeline: the due date"],
      ["PgUp PgDn", "Earlier or later dates"],
    ],
  },
} satisfies Feature;

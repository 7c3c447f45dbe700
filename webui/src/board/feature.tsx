import { SquareKanban } from "lucide-preact";
import type { Feature } from "../app/feature";
import { route } from "../app/route";
import { isTyping } from "../ui/keys";
import { BoardPage } from "./BoardPage";
import { startAdding } from "./QuickAdd";
import { activate, board, openTask } from "./store";

function onKey(event: KeyboardEvent): (() => void) | undefined {
  if (route.value.page !== "board" || isTyping(event)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const element = (selector: string) => document.querySelector<HTMLElement>(selector);
  const tab = board.value?.tabs[Number.parseInt(key, 10) - 1];
  if (tab) return () => activate(tab.view.id);
  const focusFirstCard = () => element("[data-task]")?.focus();
  return {
    n: () => startAdding(),
    "/": () => element(".search input")?.focus(),
    f: () => element(".filter-button")?.click(),
    escape: () => {
      openTask.value = null;
    },
    ...(event.target === document.body && {
      arrowdown: focusFirstCard,
      arrowright: focusFirstCard,
    }),
  }[key];
}

export default {
  pages: [
    {
      name: "board",
      label: "Board",
      icon: <SquareKanban />,
      order: 10,
      load: async () => ({ default: BoardPage }),
    },
  ],
  onKey,
  keys: {
    Board: [
      ["N", "New task"],
      ["/", "Search"],
      ["F", "Filter"],
      ["1…9", "Switch view"],
    ],
    Card: [
      ["← ↑ ↓ →", "Go to another card"],
      ["Shift ← →", "Move to the next column"],
      ["Shift ↑ ↓", "Move to the next lane"],
      ["Enter", "Open"],
      ["S", "Status"],
      ["P", "Priority"],
      ["U", "Urgency"],
      ["A", "Assignees"],
      ["T", "Tags"],
      ["V", "Version"],
      ["D", "Due date"],
      ["Delete", "Delete"],
    ],
  },
} satisfies Feature;

import { startAdding } from "../board/QuickAdd";
import { activate, board, openTask } from "../board/store";
import { Dialog, openDialog } from "../ui/Dialog";
import { redo, undo } from "./history";
import { app, setLook } from "./session";

const HELP: Record<string, [keys: string, effect: string][]> = {
  Board: [
    ["N", "New task"],
    ["/", "Search"],
    ["F", "Filter"],
    ["1…9", "Switch view"],
    ["Ctrl Z", "Undo"],
    ["Ctrl Shift Z", "Redo"],
    ["Ctrl +", "Zoom in"],
    ["Ctrl −", "Zoom out"],
    ["?", "This sheet"],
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
};

export function showShortcuts(): void {
  openDialog(() => (
    <Dialog title="Keyboard shortcuts" wide>
      <div class="shortcuts">
        {Object.entries(HELP).map(([group, rows]) => (
          <section key={group}>
            <h3>{group}</h3>
            {rows.map(([keys, effect]) => (
              <p key={keys}>
                {effect}
                <span>
                  {keys.split(" ").map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </span>
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  ));
}

export function isTyping(event: Event): boolean {
  const fields = "input:not([type=checkbox]), textarea, select, [contenteditable]";
  return event.target instanceof Element && event.target.closest(fields) !== null;
}

function zoomAction(key: string): (() => void) | undefined {
  const current = app.value;
  const step = { "+": 0.1, "=": 0.1, "-": -0.1, "0": 0 }[key];
  // A browser has its own zoom.
  if (!current?.has_window || step === undefined) return;
  const zoom = step ? Math.min(2, Math.max(0.7, Math.round((current.zoom + step) * 10) / 10)) : 1;
  return () => setLook({ zoom });
}

function boardAction(event: KeyboardEvent): (() => void) | undefined {
  const key = event.key.toLowerCase();
  const element = (selector: string) => document.querySelector<HTMLElement>(selector);
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? redo : () => undo(), y: redo }[key];
  }
  const tab = board.value?.tabs[Number.parseInt(key, 10) - 1];
  if (tab) return () => activate(tab.view.id);
  const focusFirstCard = () => element("[data-task]")?.focus();
  return {
    n: () => startAdding(),
    "/": () => element(".search input")?.focus(),
    f: () => element(".filter-button")?.click(),
    "?": showShortcuts,
    escape: () => {
      openTask.value = null;
    },
    ...(event.target === document.body && {
      arrowdown: focusFirstCard,
      arrowright: focusFirstCard,
    }),
  }[key];
}

export function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey) return;
  const isBusy = isTyping(event) || document.querySelector("dialog[open], .popover, .welcome");
  const zoom = event.ctrlKey || event.metaKey ? zoomAction(event.key) : undefined;
  const action = zoom ?? (isBusy ? undefined : boardAction(event));
  if (!action) return;
  event.preventDefault();
  action();
}

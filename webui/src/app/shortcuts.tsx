import { Dialog, openDialog } from "../ui/Dialog";
import { isTyping } from "../ui/keys";
import type { Feature } from "./feature";
import { features } from "./features";
import { redo, undo } from "./history";
import { app, setLook } from "./session";

const HELP: Feature["keys"] = {
  Everywhere: [
    ["Ctrl K", "Search, or run a command"],
    ["Ctrl Z", "Undo"],
    ["Ctrl Shift Z", "Redo"],
    ["Alt ← →", "Back and forward"],
    ["Ctrl +", "Zoom in"],
    ["Ctrl −", "Zoom out"],
    ["?", "This sheet"],
  ],
};

export function showShortcuts(): void {
  openDialog(() => (
    <Dialog title="Keyboard shortcuts" wide>
      <div class="shortcuts">
        {[HELP, ...features().map((it) => it.keys)]
          .flatMap((keys) => Object.entries(keys ?? {}))
          .map(([group, rows]) => (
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

function zoomAction(key: string): (() => void) | undefined {
  const current = app.value;
  const step = { "+": 0.1, "=": 0.1, "-": -0.1, "0": 0 }[key];
  // A browser has its own zoom.
  if (!current?.has_window || step === undefined) return;
  const zoom = step ? Math.min(2, Math.max(0.7, Math.round((current.zoom + step) * 10) / 10)) : 1;
  return () => setLook({ zoom });
}

function generalAction(event: KeyboardEvent): (() => void) | undefined {
  if (isTyping(event)) return;
  if (event.altKey) {
    return { ArrowLeft: () => history.back(), ArrowRight: () => history.forward() }[event.key];
  }
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? redo : () => undo(), y: redo }[event.key.toLowerCase()];
  }
  return event.key === "?" ? showShortcuts : undefined;
}

export function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented) return;
  let action = event.ctrlKey || event.metaKey ? zoomAction(event.key) : undefined;
  if (!document.querySelector("dialog[open], .popover, .welcome")) {
    for (const feature of features()) action ??= feature.onKey?.(event);
    action ??= generalAction(event);
  }
  if (!action) return;
  event.preventDefault();
  action();
}

import "./overlays.css";
import { signal } from "@preact/signals";
import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { rectOf, viewport, zoom } from "./geometry";

interface Open {
  anchor: HTMLElement;
  beside: DOMRect;
  content: () => ComponentChild;
}

const open = signal<Open | null>(null);
const MARGIN = 8;

/** `content` runs on each render, so the signals that it reads keep it current. */
export function openPopover(anchor: HTMLElement, content: Open["content"], at?: MouseEvent): void {
  const point = at?.clientX && new DOMRect(at.clientX / zoom.peek(), at.clientY / zoom.peek());
  open.value = { anchor, content, beside: point || rectOf(anchor) };
}

/** Show something else in the popover that is open. */
export function continueWith(content: Open["content"]): void {
  if (open.value) open.value = { ...open.value, content };
}

export function closePopover(): void {
  open.value?.anchor.focus({ preventScroll: true });
  open.value = null;
}

/** The props of a button that toggles a popover. */
export function opens(content: Open["content"]) {
  return {
    "aria-haspopup": true,
    onClick(event: MouseEvent) {
      const anchor = event.currentTarget as HTMLElement;
      event.stopPropagation();
      if (open.value?.anchor === anchor) closePopover();
      else openPopover(anchor, content);
    },
  };
}

function place(box: HTMLElement, beside: DOMRect): void {
  const { width, height } = viewport();
  const within = (start: number, size: number, room: number) =>
    `${Math.max(MARGIN, Math.min(start, room - size - MARGIN))}px`;
  box.style.maxHeight = `${height - 2 * MARGIN}px`;
  const above = beside.top - box.offsetHeight - 4;
  const flips = beside.bottom + box.offsetHeight + MARGIN > height && above > MARGIN;
  box.style.left = within(beside.left, box.offsetWidth, width);
  box.style.top = within(flips ? above : beside.bottom + 4, box.offsetHeight, height);
}

function Popover({ shown }: { shown: Open }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    place(box, shown.beside);
    (
      box.querySelector<HTMLElement>("input:not([type=radio]), :checked, select, button:enabled") ??
      box
    ).focus();
    const resizes = new ResizeObserver(() => place(box, shown.beside));
    resizes.observe(box);
    const closeFromOutside = ({ target }: Event) => {
      const isToggle = shown.anchor.ariaHasPopup && shown.anchor.contains(target as Node);
      if (!box.contains(target as Node) && !isToggle) open.value = null;
    };
    const closeOnEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      closePopover();
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    document.addEventListener("pointerdown", closeFromOutside, options);
    document.addEventListener("keydown", closeOnEscape, options);
    return () => {
      resizes.disconnect();
      listening.abort();
    };
  }, [shown]);
  return (
    <div
      ref={ref}
      class="popover"
      role="dialog"
      aria-label={shown.anchor.ariaLabel ?? "Options"}
      tabIndex={-1}
      onKeyDown={(event) => {
        const stops = [
          ...event.currentTarget.querySelectorAll(
            "input, select, button:enabled:not([tabindex='-1'])",
          ),
        ];
        const edge = event.shiftKey ? stops[0] : stops.at(-1);
        const isInMenu = (event.target as Element).closest(".menu");
        if (event.key !== "Tab" || (event.target !== edge && !isInMenu)) return;
        event.preventDefault();
        closePopover();
      }}
    >
      {shown.content()}
    </div>
  );
}

export function PopoverHost() {
  return open.value && <Popover key={open.value.content} shown={open.value} />;
}

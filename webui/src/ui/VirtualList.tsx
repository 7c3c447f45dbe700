import type { ComponentChild } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { rectOf, viewport } from "./geometry";
import { painted } from "./painted";

interface Props {
  keys: string[];
  /** The height to assume for a row that has never been drawn. */
  estimate: number;
  /** Stays drawn off screen too, because it has the focus or is being dragged. */
  pinned?: string;
  /** Without one it is no list to a screen reader: its rows bring their own roles. */
  label?: string;
  row: (key: string, place: number) => ComponentChild;
}

const OVERSCAN = 160;
const OVERSCAN_AFTER_MS = 150;
const NO_ROLE = { role: "none" } as const;
const checks = new Set<() => void>();
let isScheduled = false;

// One list's rows move the lists below it, so all look again together.
function checkAll(): void {
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    for (const check of checks) check();
  });
}
document.addEventListener("scroll", checkAll, { capture: true, passive: true });
new ResizeObserver(checkAll).observe(document.documentElement);

/** Draws only the rows that are on screen, whichever ancestor does the scrolling. */
export function VirtualList({ keys, estimate, pinned, label, row }: Props) {
  const ref = useRef<HTMLUListElement>(null);
  const heights = useRef(new Map<string, number>()).current;
  const range = useRef({ first: 0, end: 0, firstKey: "" });
  const [, redraw] = useState({});
  const heightOf = (key: string) => heights.get(key) ?? estimate;
  // The rows below the screen wait, so that those on it are drawn sooner.
  const below = useRef(0);
  useEffect(() => {
    const timer = setTimeout(async () => {
      await painted;
      below.current = OVERSCAN;
      checkAll();
    }, OVERSCAN_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    const check = () => {
      for (const item of list.querySelectorAll<HTMLElement>(":scope > [data-key]")) {
        heights.set(item.dataset.key ?? "", rectOf(item).height);
      }
      const [box, screen] = [rectOf(list), viewport()];
      let [first, end, y] = [0, 0, box.top];
      if (box.right > -OVERSCAN && box.left < screen.width + OVERSCAN) {
        for (; end < keys.length && y < screen.height + below.current; end++) {
          y += heightOf(keys[end] ?? "");
          if (y < -OVERSCAN) first = end + 1;
        }
      }
      if (first === end) [first, end] = [0, 0];
      const moved = first !== range.current.first || end !== range.current.end;
      range.current = { first, end, firstKey: first ? (keys[first] ?? "") : "" };
      if (moved) redraw({});
    };
    checks.add(check);
    checkAll();
    return () => checks.delete(check);
  });

  // When rows come or go above the screen, keep drawing the same ones: the browser then holds them still.
  const shift = range.current.firstKey ? keys.indexOf(range.current.firstKey) : -1;
  if (shift >= 0)
    range.current = {
      ...range.current,
      first: shift,
      end: range.current.end + shift - range.current.first,
    };

  const { first, end } = range.current;
  const children: ComponentChild[] = [];
  let [gap, gaps] = [0, 0];
  const closeGap = () => {
    if (gap)
      children.push(
        <li
          key={`gap ${gaps++}`}
          aria-hidden
          style={{ height: `${gap}px`, overflowAnchor: "none" }}
        />,
      );
    gap = 0;
  };
  keys.forEach((key, place) => {
    if ((place < first || place >= end) && key !== pinned) {
      gap += heightOf(key);
      return;
    }
    closeGap();
    children.push(
      <li
        key={key}
        data-key={key}
        {...(label ? { "aria-posinset": place + 1, "aria-setsize": keys.length } : NO_ROLE)}
      >
        {row(key, place)}
      </li>,
    );
  });
  closeGap();
  return (
    <ul ref={ref} class="virtual" {...(label ? { "aria-label": label } : NO_ROLE)}>
      {children}
    </ul>
  );
}
